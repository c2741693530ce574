/**
 * Black and white pixels as one JBIG2 generic region (ITU-T T.88), which is lossless.
 * Symbol matching, the part of JBIG2 that can swap one digit for another, is not used.
 */

import { ArithmeticEncoder } from "./arithmetic_encoder";
import type { Bitmap, Bytes } from "./bitmap";

const PAGE_INFORMATION = 48;
const IMMEDIATE_GENERIC_REGION = 38;
const LOSSLESS = 1;
const SKIPS_REPEATED_ROWS = 8;
const REPEATED_ROW_CONTEXT = 0x9b25;
const USUAL_ADAPTIVE_PIXELS = [3, -1, -3, -1, 2, -2, -2, -2];
/** How far the context reaches to the right. */
const REACH = 3;

/** Grey values under `threshold` are black. */
export function encodeJbig2(grey: Bitmap, threshold: number): Bytes {
  const sizeAndTwoZeros = [grey.width, grey.height, 0, 0].flatMap(fourBytes);
  const page = [...sizeAndTwoZeros, LOSSLESS, 0, 0];
  const region = [...sizeAndTwoZeros, 0, SKIPS_REPEATED_ROWS, ...USUAL_ADAPTIVE_PIXELS];
  const coded = codeRows(grey, threshold);
  const head = [
    ...segmentHeader(0, PAGE_INFORMATION, page.length),
    ...page,
    ...segmentHeader(1, IMMEDIATE_GENERIC_REGION, region.length + coded.length),
    ...region,
  ];
  return Uint8Array.from(head.concat(coded));
}

function segmentHeader(number: number, type: number, length: number): number[] {
  return [...fourBytes(number), type, 0, 1, ...fourBytes(length)];
}

function fourBytes(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

function codeRows({ width, height, pixels }: Bitmap, threshold: number): number[] {
  const encoder = new ArithmeticEncoder();
  let twoAbove = new Uint8Array(width + REACH);
  let above = twoAbove;
  let wasRepeated = false;
  for (let y = 0; y < height; y++) {
    const row = new Uint8Array(width + REACH);
    let isRepeated = true;
    for (let x = 0; x < width; x++) {
      row[x] = (pixels[y * width + x] ?? 0) < threshold ? 1 : 0;
      isRepeated &&= row[x] === above[x];
    }
    encoder.encode(REPEATED_ROW_CONTEXT, isRepeated === wasRepeated ? 0 : 1);
    if (!isRepeated) codeRow(encoder, row, above, twoAbove);
    [twoAbove, above, wasRepeated] = [above, row, isRepeated];
  }
  return encoder.finish();
}

/** The context of a pixel is 5 pixels two rows above it, 7 above it and 4 to its left. */
function codeRow(encoder: ArithmeticEncoder, row: Bytes, above: Bytes, twoAbove: Bytes): void {
  let far = ((twoAbove[0] ?? 0) << 1) | (twoAbove[1] ?? 0);
  let near = ((above[0] ?? 0) << 2) | ((above[1] ?? 0) << 1) | (above[2] ?? 0);
  let left = 0;
  for (let x = 0; x < row.length - REACH; x++) {
    const bit = row[x] ?? 0;
    far = ((far << 1) | (twoAbove[x + 2] ?? 0)) & 0x1f;
    near = ((near << 1) | (above[x + 3] ?? 0)) & 0x7f;
    encoder.encode((far << 11) | (near << 4) | left, bit);
    left = ((left << 1) | bit) & 0xf;
  }
}
