/** Calculates the formulas that Python has chosen and rewritten, with IronCalc. */

import start, { columnNameFromNumber, Model } from "@ironcalc/wasm";
import type { Calculation, CellInput, CellValue } from "../python_types";

/** By IronCalc's number for a cell's type. */
const KINDS: Record<number, string> = { 1: "n", 2: "str", 4: "b", 16: "e" };

export async function calculate(
  { sheets, values, formulas }: Calculation,
  wasmUrl: string,
): Promise<(CellValue | null)[]> {
  await start({ module_or_path: wasmUrl });
  const model = new Model("", "en", Intl.DateTimeFormat().resolvedOptions().timeZone, "en");
  model.pauseEvaluation();
  // Only by joining a number to text does IronCalc tell all its digits, so one more sheet does that.
  for (let added = 0; added < sheets; added++) model.newSheet();
  const echo = (at: number) => [sheets, at + 1, 1] as const;
  for (const { sheet, row, column, text } of [...values, ...formulas])
    model.setUserInput(sheet, row, column, text);
  for (const [at, cell] of formulas.entries())
    model.setUserInput(...echo(at), `=${nameOf(cell)}&""`);
  model.evaluate();
  // Excel would take one cell of a range where IronCalc spills it all, into cells that others read.
  const spilling = formulas.filter((cell) => spills(model, cell));
  for (const { sheet, row, column } of spilling) model.setUserInput(sheet, row, column, "#VALUE!");
  if (spilling.length) model.evaluate();
  return formulas.map(({ sheet, row, column }, at) => {
    const kind = KINDS[model.getCellType(sheet, row, column)];
    const text = model.getFormattedCellValue(...echo(at));
    return kind ? { kind, text: kind === "b" ? String(Number(text === "TRUE")) : text } : null;
  });
}

function nameOf({ sheet, row, column }: CellInput): string {
  return `Sheet${sheet + 1}!${columnNameFromNumber(column)}${row}`;
}

function spills(model: Model, { sheet, row, column }: CellInput): boolean {
  const extent = model.getCellArrayStructure(sheet, row, column);
  return (
    typeof extent === "object" && "DynamicAnchor" in extent && Math.max(...extent.DynamicAnchor) > 1
  );
}
