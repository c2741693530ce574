/**
 * Which way up a scan is. A few small patches of it are read at each turn until one makes sense,
 * which costs a fraction of a page and needs no orientation model.
 */

import type { Bitmap } from "../imaging/bitmap";
import type { Line } from "./protocol";

const PATCH = 520;
const MOST_PATCHES = 4;
const SHARP_EDGE = 48;
const CONFIDENT = 75;
const LETTERS_TO_BE_SURE = 12;
/** Another turn must read this many times better than the page as it lies. */
const BENEFIT_OF_THE_DOUBT = 1.5;

/** The clockwise quarter turns that make it upright. */
export function uprightingTurns(scan: Bitmap, read: (patch: Bitmap) => Line[]): number {
  const scores = [2, 0, 0, 0];
  for (const patch of busiestPatches(scan)) {
    for (const turns of linesRunDown(patch) ? [1, 3, 0, 2] : [0, 1, 3, 2]) {
      const { sure, all } = lettersIn(read(turned(patch, turns)));
      if (sure >= LETTERS_TO_BE_SURE && sure >= 0.6 * all) return turns;
      scores[turns] = (scores[turns] ?? 0) + sure * (turns ? 1 : BENEFIT_OF_THE_DOUBT);
    }
  }
  return scores.indexOf(Math.max(...scores));
}

export function turned(scan: Bitmap, quarterTurns: number): Bitmap {
  if (quarterTurns === 0) return scan;
  if (quarterTurns === 2) return { ...scan, pixels: scan.pixels.toReversed() };
  const { width, height } = scan;
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      pixels[(x + 1) * height - 1 - y] = scan.pixels[y * width + x] ?? 0;
  }
  return turned({ ...scan, width: height, height: width, pixels }, quarterTurns - 1);
}

/** Across lines of text, ink and paper alternate. It only picks the turns to try first. */
function linesRunDown({ width, height, pixels }: Bitmap): boolean {
  const [rows, columns] = [new Float64Array(height), new Float64Array(width)];
  pixels.forEach((grey, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    rows[y] = (rows[y] ?? 0) + grey / width;
    columns[x] = (columns[x] ?? 0) + grey / height;
  });
  return variance(columns) > 2 * variance(rows);
}

function variance(values: Float64Array): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
}

/** Single Latin letters and digits read well at any turn, so they count for nothing. */
function lettersIn(lines: Line[]): { sure: number; all: number } {
  const words = lines.flatMap((line) => line.words);
  const telling = words.filter(({ text }) => /[\p{L}\p{N}]{3}|\p{Lo}/u.test(text));
  const count = (some: typeof words) => some.reduce((sum, { text }) => sum + text.length, 0);
  return { sure: count(telling.filter((word) => word.confidence >= CONFIDENT)), all: count(words) };
}

function busiestPatches(scan: Bitmap): Bitmap[] {
  const width = Math.min(PATCH, scan.width);
  const height = Math.min(PATCH, scan.height);
  const starts = (side: number, size: number) =>
    Array.from({ length: Math.ceil(side / size) }, (_, at) => Math.min(at * size, side - size));
  return starts(scan.height, height)
    .flatMap((top) => starts(scan.width, width).map((left) => crop(scan, left, top, width, height)))
    .map((patch) => ({ patch, edges: textLikeEdges(patch) }))
    .filter(({ edges }) => edges > 0)
    .sort((one, other) => other.edges - one.edges)
    .slice(0, MOST_PATCHES)
    .map(({ patch }) => patch);
}

/** Print has sharp edges on plain paper. A photograph or a halftone has little that is plain. */
function textLikeEdges({ pixels }: Bitmap): number {
  let [edges, plain] = [0, 0];
  for (let at = 3; at < pixels.length; at += 3) {
    const step = Math.abs((pixels[at] ?? 0) - (pixels[at - 3] ?? 0));
    if (step > SHARP_EDGE) edges++;
    else if (step < SHARP_EDGE / 4) plain++;
  }
  return edges * (plain / (pixels.length / 3)) ** 4;
}

function crop(scan: Bitmap, left: number, top: number, width: number, height: number): Bitmap {
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const start = (top + y) * scan.width + left;
    pixels.set(scan.pixels.subarray(start, start + width), y * width);
  }
  return { ...scan, width, height, pixels };
}
