/** What the `ocr` service and its workers say to each other. */

import type { Bitmap, Bytes } from "../imaging/bitmap";
import type { ScannedLine } from "../python_types";

export interface Engine {
  scriptUrl: string;
  wasm: Bytes;
  /** By language, the main one first. */
  models: [string, Bytes][];
}

export type Layout = "page" | "block";
export type Request = { engine: Engine } | { scan: Bitmap; dpi: number; layout: Layout };
export type Reply = { error: string } | { value: Line[] };

/** Left, top, right and bottom. */
export type Edges = ScannedLine["baseline"];
export type Line = ScannedLine;
