/** Where each page lies in a viewer's column, in CSS pixels. */

import type { Size } from "../../engine/previews";
import type { Box } from "../../engine/python_types";
import { clamp } from "./numbers";

/** Between and around pages: room for handles on their edges. */
const GAP = 12;
/** A page that is wider than this is harder to read, not easier. */
const WIDEST = 960;
/** Firefox lays out nothing taller than about 17 million pixels. */
const TALLEST = 16_000_000;

/** CSS pixels to a point at 100%: 96 to the inch. */
export const ACTUAL_SCALE = 96 / 72;

/** What is in view: a whole page, or its whole width. */
export type Fit = "page" | "width";
/** A number is a share of the actual size. "auto" is the fit that suits the panel. */
export type ZoomLevel = Fit | "auto" | number;
/** A book's first page stands alone, so that the others face as they do in print. */
export type Spread = "single" | "pairs" | "book";

/** What lies at the view's corner, in shares of a page. Without `top`, the page's start. */
export interface Spot {
  index: number;
  left?: number;
  top?: number;
}

export interface Place extends Box {
  /** CSS pixels to a point. */
  scale: number;
}

export interface Column extends Size {
  places: Place[];
}

export interface Fitting {
  room: Size;
  fit: Fit;
  leastScale: number;
  level: ZoomLevel;
  spread: Spread;
}

/** The first and the last index of the row that a page is in, whether or not both pages exist. */
export function rowOf(index: number, spread: Spread): [number, number] {
  if (spread === "single" || index < 0) return [index, index];
  const first = index - ((index + (spread === "book" ? 1 : 0)) % 2);
  return [Math.max(0, first), first + 1];
}

export function layOut(sizes: Size[], fitting: Fitting): Column {
  const { room, spread } = fitting;
  const places: Place[] = [];
  let [top, bottom, widest] = [0, 0, 0];
  for (const [index, size] of sizes.entries()) {
    const scale = Math.min(scaleOf(size, fitting), (TALLEST / sizes.length - GAP) / size.height);
    if (rowOf(index, spread)[0] === index) top = Math.round(bottom + GAP);
    places.push({ left: 0, top, width: size.width * scale, height: size.height * scale, scale });
    bottom = Math.max(bottom, top + size.height * scale);
    widest = Math.max(widest, size.width * scale);
  }
  const row = spread === "single" ? widest : 2 * widest + GAP;
  const width = Math.max(room.width, Math.floor(row + 2 * GAP));
  for (const [index, place] of places.entries()) {
    const facing = rowOf(index, spread)[1] === index ? GAP / 2 : -GAP / 2 - place.width;
    place.left = Math.round(width / 2 + (spread === "single" ? -place.width / 2 : facing));
  }
  return { width, height: Math.round(bottom + GAP), places };
}

/** Each page is fitted by itself, so that one wide page does not make all the others small. */
function scaleOf(size: Size, { room, fit, leastScale, level, spread }: Fitting): number {
  if (typeof level === "number") return level * ACTUAL_SCALE;
  const width = spread === "single" ? room.width - 2 * GAP : (room.width - 3 * GAP) / 2;
  const isAuto = level === "auto";
  const fitted =
    (isAuto ? fit : level) === "page"
      ? Math.min(width / size.width, (room.height - 2 * GAP) / size.height)
      : Math.min(width, isAuto ? WIDEST : Infinity) / size.width;
  return Math.max(fitted, isAuto ? leastScale : 0, 0.01);
}

/** The last page that starts above `y`. */
export function indexAt({ places }: Column, y: number): number {
  let [low, high] = [0, places.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((places[middle] as Place).top - GAP <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The first page of the row that starts above `y`. */
export function rowAt(column: Column, y: number): number {
  const index = indexAt(column, y);
  return column.places[index - 1]?.top === column.places[index]?.top
    ? Math.max(0, index - 1)
    : index;
}

/** How far the column is scrolled when a spot is at the view's corner. */
export function scrollOf({ places }: Column, { index, left, top }: Spot, viewHeight: number) {
  const place = places[index];
  if (!place) return { top: 0 };
  // A spot above its page, kept from a taller view, must not leave the page out of this one.
  const down = top === undefined ? -GAP : Math.max(top * place.height, -viewHeight / 2);
  return {
    left: left === undefined ? undefined : Math.round(place.left + left * place.width),
    top: Math.round(place.top + down),
  };
}

export function spotOf({ places }: Column, index: number, view: Box): Spot {
  const place = places[index];
  if (!place) return { index };
  const isAtStart = Math.abs(place.top - GAP - view.top) < 1;
  return {
    index,
    left: (view.left - place.left) / place.width,
    top: isAtStart ? undefined : (view.top - place.top) / place.height,
  };
}

/** The page that is being read: `present` while all of it shows, else the one that shows most. */
export function pageInView(column: Column, view: Box, present: number): number {
  const shown = (index: number) => {
    const { top = 0, height = 0 } = column.places[index] ?? {};
    return Math.min(top + height, view.top + view.height) - Math.max(top, view.top);
  };
  if (shown(present) >= (column.places[present]?.height ?? Infinity) - 1) return present;
  let best = rowAt(column, view.top);
  for (let index = best + 1; index <= indexAt(column, view.top + view.height); index++) {
    if (shown(index) > shown(best) + 1) best = index;
  }
  return column.places[best]?.top === column.places[present]?.top ? present : best;
}

/** Where a spot of one column lies in another, of the same pages at other sizes. */
export function followed(x: number, y: number, from: Column, to: Column): [number, number] {
  const index = indexAt(from, y);
  const [before, after] = [from.places[index], to.places[index]];
  if (!before || !after) return [x, y];
  const along = y - before.top;
  return [
    after.left + ((x - before.left) * after.width) / before.width,
    after.top + (along < 0 ? along : (along * after.height) / before.height),
  ];
}

/** The part of a page that is in view, in shares of the page. */
export function partInView(place: Place, view: Box): Box | null {
  const across = (x: number) => clamp((x - place.left) / place.width, 0, 1);
  const down = (y: number) => clamp((y - place.top) / place.height, 0, 1);
  const [left, top] = [across(view.left), down(view.top)];
  const [width, height] = [
    across(view.left + view.width) - left,
    down(view.top + view.height) - top,
  ];
  return width > 0 && height > 0 ? { left, top, width, height } : null;
}
