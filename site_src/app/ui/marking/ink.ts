/** Tells ink from paper in a photo, however unevenly the paper is lit. */

import { clamp } from "../viewer/numbers";

/** As shares of the paper's brightness: anything darker is all ink, anything lighter all paper. */
const INK = 0.45;
const PAPER = 0.78;
/** Of the picture's longer side. A dark patch that is over twice as wide is shade, not a stroke. */
const REACH = 0.035;
/** In deep shade the camera's noise would pass for ink. */
const LEAST_CONTRAST = 22;

type Pixels = Pick<ImageData, "data" | "width" | "height">;

/** Makes the paper transparent, with any shadow on it. */
export function clearPaper({ data, width, height }: Pixels): void {
  const at = (index: number) => data[index] as number;
  const brightness = Uint8Array.from({ length: width * height }, (_unused, pixel) => {
    const [red, green, blue] = [at(4 * pixel), at(4 * pixel + 1), at(4 * pixel + 2)];
    return 255 - ((255 - (0.3 * red + 0.6 * green + 0.1 * blue)) * at(4 * pixel + 3)) / 255;
  });
  const paper = withoutStrokes(brightness, width, height);
  brightness.forEach((value, pixel) => {
    const around = paper[pixel] as number;
    const ink = clamp((PAPER - value / around) / (PAPER - INK), 0, 1);
    if (around - value < LEAST_CONTRAST || ink === 0) data.fill(0, 4 * pixel, 4 * pixel + 4);
    else data[4 * pixel + 3] = Math.min(at(4 * pixel + 3), 255 * ink);
  });
}

/** A morphological closing, which unlike a blur leaves a shadow's sharp edge where it is. */
function withoutStrokes(brightness: Uint8Array, width: number, height: number): Uint8Array {
  const closed = brightness.slice();
  const reach = Math.ceil(REACH * Math.max(width, height));
  for (const sign of [1, -1]) {
    for (let y = 0; y < height; y++) spread(closed, y * width, 1, width, reach, sign);
    for (let x = 0; x < width; x++) spread(closed, x, width, height, reach, sign);
  }
  return closed;
}

/** Along a row or a column, each value becomes the largest within reach, or with -1 the least. */
function spread(
  values: Uint8Array,
  start: number,
  stride: number,
  length: number,
  reach: number,
  sign: number,
): void {
  const line = new Int16Array(length);
  for (let at = 0; at < length; at++) line[at] = sign * (values[start + at * stride] as number);
  const leaders = new Int32Array(length);
  const value = (leader: number) => line[leaders[leader] as number] as number;
  let [first, end] = [0, 0];
  for (let at = 0; at < length + reach; at++) {
    if (at < length) {
      while (end > first && value(end - 1) <= (line[at] as number)) end--;
      leaders[end++] = at;
    }
    if ((leaders[first] as number) < at - 2 * reach) first++;
    if (at >= reach) values[start + (at - reach) * stride] = sign * value(first);
  }
}
