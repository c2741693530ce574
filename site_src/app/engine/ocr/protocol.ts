/** What the `ocr` service and its workers say to each other. */

import type { Bitmap, Bytes } from "../imaging/bitmap";
import type { Recognised, ScannedLine } from "../python_types";

export interface Engine {
  scriptUrl: string;
  wasm: Bytes;
  /** By language, the main one first. */
  models: [string, Bytes][];
}

export type Request = { engine: Engine } | { scan: Bitmap; dpi: number };
export type Reply = { error: string } | { value: Recognised | null };

/** Left, top, right and bottom. */
export type Edges = ScannedLine["baseline"];
export type Line = ScannedLine;
