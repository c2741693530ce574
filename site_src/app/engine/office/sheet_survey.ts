/** The library keeps a sheet's fitted row heights to itself, so they are read off its headings. */

import type { Worksheet, XlsxWorkbook } from "@silurus/ooxml/xlsx";
import type { SheetGrid } from "../python_types";
import { Recorder } from "./recorder";

/** In CSS pixels: the numbers and letters that the library draws around the cells. */
export const HEADINGS = { width: 50, height: 22 };
export const POINTS_PER_PIXEL = 0.75;
const BORDER = 4;
const HEADING_FILL = "#f8f9fa";
/** Within these the library draws at full scale. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_000, 16_000_000];
const [LAST_ROW, LAST_COLUMN] = [1_048_576, 16_384];
/** Past the last cell: room for text that spills over, and for a print area. */
const [SPARE_ROWS, SPARE_COLUMNS] = [200, 40];

export async function surveySheet(
  book: XlsxWorkbook,
  index: number,
  sheet: Worksheet,
): Promise<SheetGrid> {
  const used = usedRange(sheet);
  const styled = styledRange(sheet);
  const [columns, rows] = [new Map<number, number>(), new Map<number, number>()];
  const [ink, ruled] = [{ right: 0 }, { right: 0, bottom: 0 }];

  /** Draws from a cell on, noting the sizes of the rows and columns, and how far text and lines reach. */
  async function look(row: number, col: number, width: number, height: number, last: typeof used) {
    const recorder = new Recorder();
    const { context } = recorder;
    const { fillText } = context;
    let heading: [y: number, width: number, height: number] | null = null;
    context.fillRect = (_x, y, across, down) => {
      heading = context.fillStyle === HEADING_FILL ? [y, across, down] : null;
    };
    context.drawImage = () => {};
    context.fillText = (text, ...place) => {
      if (heading?.[0] === 0) columns.set(columnNumber(text), heading[1]);
      else if (heading?.[1] === HEADINGS.width) rows.set(Number(text), heading[2]);
      else fillText(text, ...place);
    };
    const viewport = { row, col, rows: last.row - row + 1, cols: last.column - col + 1 };
    await book.renderViewport(recorder.canvas, index, viewport, { width, height, dpr: 1 });
    return recorder.marks;
  }

  const lastColumn = Math.min(used.column + SPARE_COLUMNS, LAST_COLUMN);
  const lastRow = Math.min(used.row + SPARE_ROWS, LAST_ROW);
  if (!sheet.isChartSheet) {
    const last = { row: lastRow, column: lastColumn };
    for (let column = 1; column <= lastColumn; column = nextAfter(columns, column))
      await look(1, column, LONGEST_SIDE, HEADINGS.height, last);
    const width = Math.min(HEADINGS.width + sum(columns.values()), LONGEST_SIDE);
    const height = Math.min(Math.floor(MOST_PIXELS / width), LONGEST_SIDE);
    for (let row = 1; row <= lastRow; row = nextAfter(rows, row)) {
      const top = sum(rows.values()) - HEADINGS.height;
      for (const { mark, edges } of await look(row, 1, width, height, last)) {
        const right = (sheet.rightToLeft ? width - edges[0] : edges[2]) - HEADINGS.width;
        const isBorder = mark.type === "shape" && mark.pen !== null;
        const isAmongCells = right > BORDER && edges[3] > HEADINGS.height + BORDER;
        if (mark.type === "text") ink.right = Math.max(ink.right, right);
        if (!isBorder || !isAmongCells) continue;
        ruled.right = Math.max(ruled.right, right - BORDER);
        ruled.bottom = Math.max(ruled.bottom, top + edges[3] - BORDER);
      }
    }
  }
  const ruledRows = Math.min(lastWithin(rows, ruled.bottom), styled.row);
  const ruledColumns = Math.min(lastWithin(columns, ruled.right), styled.column);
  const inPoints = (sizes: Map<number, number>, length: number) =>
    Array.from({ length }, (_, at) => (sizes.get(at + 1) ?? 0) * POINTS_PER_PIXEL);
  return {
    index,
    name: sheet.name,
    column_widths: inPoints(columns, lastColumn),
    row_heights: inPoints(rows, lastRow),
    used_rows: Math.max(used.row, ruledRows),
    used_columns: Math.max(used.column, ruledColumns, lastWithin(columns, ink.right)),
    is_chart: Boolean(sheet.isChartSheet),
    is_right_to_left: Boolean(sheet.rightToLeft),
  };
}

function usedRange(sheet: Worksheet): { row: number; column: number } {
  const used = { row: 0, column: 0 };
  const reach = (row: number, column: number) => {
    used.row = Math.max(used.row, row);
    used.column = Math.max(used.column, column);
  };
  for (const { cells } of sheet.rows)
    for (const { row, col, value } of cells) if (value.type !== "empty") reach(row, col);
  for (const merged of sheet.mergeCells.filter(
    (it) => it.top <= used.row && it.left <= used.column,
  ))
    reach(merged.bottom, merged.right);
  for (const { toRow, toCol } of [...sheet.images, ...sheet.charts, ...(sheet.shapeGroups ?? [])])
    reach(toRow + 1, toCol + 1);
  return used;
}

/** With the empty cells, which in a form have borders. */
function styledRange({ rows }: Worksheet): { row: number; column: number } {
  const column = rows.reduce((most, { cells }) => Math.max(most, cells.at(-1)?.col ?? 0), 0);
  return { row: rows.findLast(({ cells }) => cells.length)?.index ?? 0, column };
}

/** The last row or column that starts within a distance. */
function lastWithin(sizes: Map<number, number>, distance: number): number {
  let [last, start] = [0, 0];
  for (const [number, size] of sizes) {
    if (start >= distance) break;
    [last, start] = [number, start + size];
  }
  return last;
}

/** The first row or column that has not been seen, or Infinity once no more show up. */
function nextAfter(sizes: Map<number, number>, first: number): number {
  const last = [...sizes.keys()].at(-1) ?? 0;
  return last >= first ? last + 1 : Infinity;
}

function sum(sizes: Iterable<number>): number {
  return [...sizes].reduce((total, size) => total + size, 0);
}

function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
}
