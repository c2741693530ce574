/** Pixels in their fewest bytes, filtered and deflated: the data of a PNG and of a PDF image alike. */

import type { Bitmap, Bytes } from "./bitmap";

export interface Packed {
  channels: number;
  bits: number;
  /** RGB triples, if the samples are indices. */
  palette: Bytes | null;
  data: Bytes;
}

const PALETTE_SIZE = 256;
const RGB = 0xffffff;
const NO_FILTER = 0;
const PAETH_FILTER = 4;

export async function packLosslessly(bitmap: Bitmap, keepAlpha: boolean): Promise<Packed> {
  const { data, ...layout } = fewestSamples(bitmap, keepAlpha);
  const rowLength = bitmap.width * layout.channels;
  // Prediction helps where tones vary smoothly, and hinders on indices and on text.
  const rows =
    layout.palette || layout.bits < 8 || (layout.channels === 1 && isMostlyFlat(data))
      ? plainRows(data, rowLength, layout.bits)
      : predictedRows(data, rowLength, layout.channels);
  const deflated = new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"));
  return { ...layout, data: new Uint8Array(await new Response(deflated).arrayBuffer()) };
}

/** One byte a sample, however few bits it needs. */
function fewestSamples({ channels, pixels }: Bitmap, keepAlpha: boolean): Packed {
  if (keepAlpha) return { channels, bits: 8, palette: null, data: pixels };
  const grey = channels === 1 ? pixels : asGrey(pixels);
  if (grey) return { channels: 1, bits: isBilevel(grey) ? 1 : 8, palette: null, data: grey };
  return asIndexed(pixels) ?? { channels: 3, bits: 8, palette: null, data: withoutAlpha(pixels) };
}

function asGrey(rgba: Bytes): Bytes | null {
  const grey = new Uint8Array(rgba.length / 4);
  for (let at = 0; at < rgba.length; at += 4) {
    const red = rgba[at] ?? 0;
    if (red !== rgba[at + 1] || red !== rgba[at + 2]) return null;
    grey[at >> 2] = red;
  }
  return grey;
}

function isBilevel(grey: Bytes): boolean {
  for (let at = 0; at < grey.length; at++) if (grey[at] !== 0 && grey[at] !== 255) return false;
  return true;
}

function isMostlyFlat(samples: Bytes): boolean {
  let balance = 0;
  for (let at = 1; at < samples.length; at += 7)
    balance += samples[at] === samples[at - 1] ? 1 : -2;
  return balance > 0;
}

function asIndexed(rgba: Bytes): Packed | null {
  const view = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const indices = new Map<number, number>();
  const data = new Uint8Array(rgba.length / 4);
  let previous = -1;
  let index = 0;
  for (let at = 0; at < data.length; at++) {
    const colour = view.getUint32(at * 4, true) & RGB;
    if (colour !== previous) {
      index = indices.get(colour) ?? indices.size;
      if (index === PALETTE_SIZE) return null;
      indices.set(colour, index);
      previous = colour;
    }
    data[at] = index;
  }
  const palette = Uint8Array.from([...indices.keys()].flatMap((rgb) => [rgb, rgb >> 8, rgb >> 16]));
  const bits = [1, 2, 4].find((few) => indices.size <= 1 << few) ?? 8;
  return { channels: 1, bits, palette, data };
}

function withoutAlpha(rgba: Bytes): Bytes {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from] ?? 0;
    rgb[to + 1] = rgba[from + 1] ?? 0;
    rgb[to + 2] = rgba[from + 2] ?? 0;
  }
  return rgb;
}

function plainRows(samples: Bytes, rowLength: number, bits: number): Bytes {
  const stride = 1 + Math.ceil((rowLength * bits) / 8);
  const rows = new Uint8Array((samples.length / rowLength) * stride);
  for (let from = 0, to = 0; from < samples.length; from += rowLength, to += stride) {
    const row = samples.subarray(from, from + rowLength);
    rows[to] = NO_FILTER;
    if (bits === 8) rows.set(row, to + 1);
    else packBits(row, bits, rows.subarray(to + 1));
  }
  return rows;
}

function packBits(row: Bytes, bits: number, target: Bytes): void {
  const lowBits = (1 << bits) - 1;
  for (let x = 0, bit = 0; x < row.length; x++, bit += bits) {
    const shifted = ((row[x] ?? 0) & lowBits) << (8 - bits - (bit & 7));
    target[bit >> 3] = (target[bit >> 3] ?? 0) | shifted;
  }
}

function predictedRows(samples: Bytes, rowLength: number, channels: number): Bytes {
  const rows = new Uint8Array(samples.length + samples.length / rowLength);
  let above = new Uint8Array(rowLength);
  for (let from = 0, to = 0; from < samples.length; from += rowLength) {
    const row = samples.subarray(from, from + rowLength);
    rows[to++] = PAETH_FILTER;
    for (let x = 0; x < rowLength; x++) {
      const up = above[x] ?? 0;
      const guess = x < channels ? up : paeth(row[x - channels] ?? 0, up, above[x - channels] ?? 0);
      rows[to++] = (row[x] ?? 0) - guess;
    }
    above = row;
  }
  return rows;
}

function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}
