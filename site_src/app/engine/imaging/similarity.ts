/** How alike two pictures of one size look, and where they differ. */

import type { Bitmap, Bytes } from "./bitmap";

const WINDOW = 7;
const MEAN_STABILISER = (0.01 * 255) ** 2;
const VARIANCE_STABILISER = (0.03 * 255) ** 2;

interface Plane {
  width: number;
  height: number;
  values: Float32Array;
}

/** SSIM, which is 1 if they look the same, as seen from so far that `shrink` pixels blend into one. */
export function structuralSimilarity(one: Bitmap, other: Bitmap, shrink: number): number {
  const first = brightness(one, shrink);
  const second = brightness(other, shrink);
  let sum = 0;
  let windows = 0;
  for (let top = 0; top + WINDOW <= first.height; top += WINDOW) {
    for (let left = 0; left + WINDOW <= first.width; left += WINDOW) {
      sum += windowSimilarity(first, second, top * first.width + left);
      windows++;
    }
  }
  return windows ? sum / windows : 1;
}

function brightness({ channels, pixels, ...size }: Bitmap, shrink: number): Plane {
  const width = Math.floor(size.width / shrink);
  const height = Math.floor(size.height / shrink);
  const values = new Float32Array(width * height);
  const step = channels === 1 ? 0 : 1;
  for (let y = 0; y < height * shrink; y++) {
    const row = Math.floor(y / shrink) * width;
    for (let x = 0, at = y * size.width * channels; x < width * shrink; x++, at += channels) {
      const sum = (pixels[at] ?? 0) + (pixels[at + step] ?? 0) + (pixels[at + 2 * step] ?? 0);
      const to = row + Math.floor(x / shrink);
      values[to] = (values[to] ?? 0) + sum / (3 * shrink * shrink);
    }
  }
  return { width, height, values };
}

function windowSimilarity(first: Plane, second: Plane, corner: number): number {
  const share = 1 / WINDOW ** 2;
  let [meanA, meanB, squares, product] = [0, 0, 0, 0];
  for (let y = 0; y < WINDOW; y++) {
    for (let x = 0, at = corner + y * first.width; x < WINDOW; x++, at++) {
      const a = first.values[at] ?? 0;
      const b = second.values[at] ?? 0;
      meanA += a * share;
      meanB += b * share;
      squares += (a * a + b * b) * share;
      product += a * b * share;
    }
  }
  const squaredMeans = meanA ** 2 + meanB ** 2;
  const light = (2 * meanA * meanB + MEAN_STABILISER) / (squaredMeans + MEAN_STABILISER);
  const covariance = product - meanA * meanB;
  const variances = squares - squaredMeans;
  return (light * (2 * covariance + VARIANCE_STABILISER)) / (variances + VARIANCE_STABILISER);
}

/** For each square of `cell` pixels, row by row: 1 if any colour there differs by over `tolerance`. */
export function differingCells(one: Bitmap, other: Bitmap, cell: number, tolerance: number): Bytes {
  const columns = Math.ceil(one.width / cell);
  const cells = new Uint8Array(columns * Math.ceil(one.height / cell));
  for (let at = 0; at < one.pixels.length; at++) {
    if (Math.abs((one.pixels[at] ?? 0) - (other.pixels[at] ?? 0)) <= tolerance) continue;
    const pixel = Math.floor(at / one.channels);
    const row = Math.floor(pixel / one.width / cell);
    cells[row * columns + Math.floor((pixel % one.width) / cell)] = 1;
  }
  return cells;
}
