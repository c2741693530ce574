/** The sheets of an Excel file: the sizes of their rows and columns, and any block of their cells. */

import {
  type LoadOptions,
  type Worksheet,
  type XlsxTextRunInfo,
  XlsxWorkbook,
} from "@silurus/ooxml/xlsx";
import type {
  CellBlock,
  LayoutSettings,
  RecordedLink,
  Recording,
  SheetGrid,
} from "../python_types";
import { fitCellText } from "./cell_text";
import type { Context } from "./fonts";
import { type Edges, overlap } from "./paths";
import { EMU_PER_POINT, type Printer, Recorder } from "./recorder";
import { HEADINGS, POINTS_PER_PIXEL, surveySheet } from "./sheet_survey";

const PIXEL_RATIO = 2;
/** In CSS pixels: room for the outer half of the last borders. */
const OVERHANG = 2;
const HEADING_LINE = "#c8ccd0";

export async function open(
  file: ArrayBuffer,
  options: LoadOptions,
  settings: LayoutSettings,
): Promise<Printer> {
  const book = await XlsxWorkbook.load(file, options);
  /** Without what only a screen shows. */
  async function forPrint(index: number): Promise<Worksheet> {
    const showGridlines = settings.sheets_with_gridlines.includes(index);
    const printed = { showGridlines, autoFilter: null, commentRefs: [], comments: [] };
    return Object.assign(await book.getWorksheet(index), printed);
  }

  const shown = [...Array(book.sheetCount).keys()].filter((index) => !book.isHidden(index));
  const sheets: SheetGrid[] = [];
  for (const index of shown) {
    const sheet = await forPrint(index);
    if (!sheet.parseError && !sheet.isDialogSheet)
      sheets.push(await surveySheet(book, index, sheet));
  }
  if (book.partFailures.some(({ kind }) => kind === "workbook"))
    throw new Error("The workbook's shared parts cannot be read");
  const unreadable = shown.length - sheets.length;
  return {
    layout: { pages: [], sheets, unreadable },
    draw: async (index, cells) => drawCells(book, index, await forPrint(index), cells as CellBlock),
  };
}

function isHeadingLine({ strokeStyle, lineWidth }: Context): boolean {
  return strokeStyle === HEADING_LINE && lineWidth < 1;
}

/** As Excel prints it, whatever size it has on the screen. */
function fillWithChart({ charts }: Worksheet, { width, height }: CellBlock): void {
  const corner = { fromCol: 0, fromColOff: 0, fromRow: 0, fromRowOff: 0, toCol: 0, toRow: 0 };
  const size = { toColOff: width * EMU_PER_POINT, toRowOff: height * EMU_PER_POINT };
  Object.assign(charts[0] ?? {}, corner, size);
}

async function drawCells(
  book: XlsxWorkbook,
  index: number,
  sheet: Worksheet,
  cells: CellBlock,
): Promise<Recording> {
  const [width, height] = [cells.width / POINTS_PER_PIXEL, cells.height / POINTS_PER_PIXEL];
  const around = sheet.isChartSheet ? { width: 0, height: 0 } : HEADINGS;
  const [left, top] = [sheet.rightToLeft ? OVERHANG : around.width, around.height];
  const whole = { width: width + around.width + OVERHANG, height: height + top + OVERHANG };
  const recorder = new Recorder();
  // The library draws a very large block at a smaller scale.
  const area = (): Edges => {
    const scale = recorder.canvas.width / whole.width;
    return [left * scale, top * scale, (left + width) * scale, (top + height) * scale];
  };
  recorder.keeps = (edges) => overlap(edges, area()) !== null && !isHeadingLine(recorder.context);
  const drawTurnedText = fitCellText(recorder);
  if (sheet.isChartSheet) fillWithChart(sheet, cells);
  const runs: XlsxTextRunInfo[] = [];
  const viewport = { row: cells.row, col: cells.column, rows: cells.rows, cols: cells.columns };
  await book.renderViewport(recorder.canvas, index, viewport, {
    ...whole,
    dpr: PIXEL_RATIO,
    onTextRun: (run) => runs.push(run),
  });
  recorder.marks.shift(); // The white behind the cells.
  recorder.keeps = () => true;
  drawTurnedText();
  const addresses = new Map(
    sheet.hyperlinks?.map((it) => [
      `${it.row} ${it.col}`,
      it.url ?? (it.location && `#${it.location}`),
    ]),
  );
  const links = runs.flatMap((run): RecordedLink[] => {
    const target = addresses.get(`${run.row} ${run.col}`);
    const [x, y] = [run.x - left, run.y - top];
    const edges = [x, y, x + run.width, y + run.height].map((it) => it * POINTS_PER_PIXEL) as Edges;
    return target ? [{ edges, target }] : [];
  });
  return { ...recorder.recording(cells.width, cells.height, area()), links };
}
