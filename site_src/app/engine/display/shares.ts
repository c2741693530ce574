import type { PDFPageProxy } from "pdfjs-dist";
import type { Box } from "../python_types";

/** A PDF rectangle in shares of the page, as it is shown after a further clockwise `turn`. */
export function boxOn(page: PDFPageProxy, turn: number, rect: number[]): Box {
  const viewport = page.getViewport({ scale: 1, rotation: page.rotate + turn });
  const [left = 0, bottom = 0, right = 0, top = 0] = rect;
  const [x1, y1] = viewport.convertToViewportPoint(left, bottom);
  const [x2, y2] = viewport.convertToViewportPoint(right, top);
  return {
    left: Math.min(x1, x2) / viewport.width,
    top: Math.min(y1, y2) / viewport.height,
    width: Math.abs(x2 - x1) / viewport.width,
    height: Math.abs(y2 - y1) / viewport.height,
  };
}
