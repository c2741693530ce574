/** Where a link or a bookmark leads. */

import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { EngineFile } from "../engine";
import { withDocument } from "./documents";
import type { Size } from "./drawing";
import { boxOn } from "./shares";

export type Destination = string | unknown[] | null;

export interface Target {
  /** From 0. */
  page: number;
  /** In shares of the page as it is shown. A destination may leave either open. */
  left?: number;
  top?: number;
  /** Of an area that is to be seen whole, in points. */
  area?: Size;
}

/** Null for a destination that leads nowhere. */
export function targetOf(file: EngineFile, dest: Destination, turn: number) {
  const find = async (pdf: PDFDocumentProxy): Promise<Target> => {
    const [to, fit, ...numbers] =
      (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
    const page = typeof to === "number" ? to : await pdf.getPageIndex(to);
    return { page, ...spotOn(await pdf.getPage(page + 1), turn, fit?.name, numbers) };
  };
  return withDocument(file, find).catch(() => null);
}

function spotOn(page: PDFPageProxy, turn: number, fit: string, numbers: (number | null)[]) {
  const rotation = page.rotate + turn;
  if (fit === "FitR") {
    const { left, top, width, height } = boxOn(page, turn, numbers.map(Number));
    const whole = page.getViewport({ scale: 1, rotation });
    const area = { width: width * whole.width, height: height * whole.height };
    return width > 0 && height > 0 ? { left, top, area } : { left, top };
  }
  const [first] = numbers;
  const [across, down] = [[first], [null, first]];
  const [x, y] = { XYZ: numbers, FitH: down, FitBH: down, FitV: across, FitBV: across }[fit] ?? [];
  const { left, top } = boxOn(
    page,
    turn,
    [x, y, x, y].map((it) => it ?? 0),
  );
  const [forLeft, forTop] = rotation % 180 ? [y, x] : [x, y];
  const onPage = (given: unknown, share: number) =>
    typeof given === "number" ? Math.max(0, Math.min(share, 1)) : undefined;
  return { left: onPage(forLeft, left), top: onPage(forTop, top) };
}
