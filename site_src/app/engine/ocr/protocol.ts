/** What the `ocr` service and its workers say to each other. */

import type { Bitmap, Bytes } from "../imaging/bitmap";

export interface Engine {
  scriptUrl: string;
  wasm: Bytes;
  /** By language, the main one first. */
  models: [string, Bytes][];
}

export type Request = { engine: Engine } | { scan: Bitmap; dpi: number };
export type Reply = { error: string } | { value: Recognised | null };

/** Left, top, right and bottom. */
export type Edges = [number, number, number, number];

export interface Line {
  /** From its start to its end. */
  baseline: Edges;
  height: number;
  words: { text: string; rectangle: Edges; confidence: number }[];
}

/** As `Recognised` in `tools/convert/recognition/text_layer.py`. */
export interface Recognised {
  quarter_turns: number;
  width: number;
  height: number;
  lines: Line[];
}
