/** The parts of a split, as lists of pages from 0, and the cuts between them. */

import type { Selection } from "./model";
import { runsOf } from "./range_text";

/** The pages after which a part ends. The document's own end is no cut. */
export function cutsOf(parts: number[][], count: number): Selection {
  return new Set(parts.flatMap((part) => part.slice(-1)).filter((page) => page < count - 1));
}

/**
 * The parts once the cuts are these. A new cut divides a part, or makes one of a page that was
 * left out. Without its cut a part runs on: into the next one, or over a page that was left out.
 */
export function recut(parts: number[][], cuts: Selection, count: number): number[][] {
  const used = new Set(parts.flat());
  const regained = [...cuts].filter((page) => !used.has(page));
  const overrun = [...cutsOf(parts, count)].filter((page) => !cuts.has(page));
  const pages = parts.flat();
  for (const page of new Set([...regained, ...overrun.map((end) => end + 1)])) {
    if (used.has(page)) continue;
    const next = pages.findIndex((other) => other > page);
    pages.splice(next < 0 ? pages.length : next, 0, page);
  }
  return runsOf(pages).flatMap((run) => divided(run, cuts));
}

function divided(run: number[], cuts: Selection): number[][] {
  const pieces: number[][] = [[]];
  for (const page of run) {
    pieces.at(-1)?.push(page);
    if (cuts.has(page)) pieces.push([]);
  }
  return pieces.filter((piece) => piece.length > 0);
}
