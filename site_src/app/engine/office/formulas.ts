/** Calculates the formulas that Python has chosen, rewritten and ordered, with IronCalc. */

import start, { columnNameFromNumber, Model } from "@ironcalc/wasm";
import type { Calculation, CellValue } from "../python_types";

/** By IronCalc's number for a cell's type. */
const KINDS: Record<number, string> = { 1: "n", 2: "str", 4: "b", 16: "e" };
/**
 * A sheet before the workbook's own, which joins each result to text. Only so does IronCalc tell
 * all of a number's digits, and it calculates the formulas in the order of these rows.
 */
const ECHOES = 0;

export async function calculate(
  { sheets, values, formulas }: Calculation,
  wasmUrl: string,
): Promise<(CellValue | null)[]> {
  await start({ module_or_path: wasmUrl });
  const model = new Model("", "en", Intl.DateTimeFormat().resolvedOptions().timeZone, "en");
  model.pauseEvaluation();
  for (let added = 0; added < sheets; added++) model.newSheet();
  model.moveSheet(sheets, ECHOES);
  for (const { sheet, row, column, text } of [...values, ...formulas])
    model.setUserInput(sheet + 1, row, column, text);
  for (const [at, { sheet, row, column }] of formulas.entries()) {
    const cell = `Sheet${sheet + 1}!${columnNameFromNumber(column)}${row}`;
    model.setUserInput(ECHOES, at + 1, 1, `=${cell}&""`);
  }
  model.evaluate();
  return formulas.map(({ sheet, row, column }, at) => {
    const kind = KINDS[model.getCellType(sheet + 1, row, column)];
    const text = model.getFormattedCellValue(ECHOES, at + 1, 1);
    if (kind === "b") return { kind, text: text === "TRUE" ? "1" : "0" };
    // The 0 of a formula that gives an empty cell is echoed as no text.
    return kind ? { kind, text: kind === "n" ? text || "0" : text } : null;
  });
}
