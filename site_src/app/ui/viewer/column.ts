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

/** What is in view at 100%: a whole page, or its whole width. */
export type Fit = "page" | "width";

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
  zoom: number;
}

/** Each page is fitted by itself, so that one wide page does not make all the others small. */
export function layOut(sizes: Size[], { room, fit, leastScale, zoom }: Fitting): Column {
  let [top, widest] = [GAP, 0];
  const places = sizes.map((size) => {
    const across = Math.min(room.width - 2 * GAP, fit === "width" ? WIDEST : Infinity) / size.width;
    const down = fit === "page" ? (room.height - 2 * GAP) / size.height : Infinity;
    const wanted = Math.max(Math.min(across, down), leastScale, 0.01) * zoom;
    const scale = Math.min(wanted, (TALLEST / sizes.length - GAP) / size.height);
    const place = { left: 0, top, width: size.width * scale, height: size.height * scale, scale };
    top = Math.round(top + place.height + GAP);
    widest = Math.max(widest, place.width);
    return place;
  });
  const width = Math.max(room.width, Math.floor(widest + 2 * GAP));
  for (const place of places) place.left = Math.round((width - place.width) / 2);
  return { width, height: top, places };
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

export function topOf({ places }: Column, index: number): number {
  return (places[index]?.top ?? GAP) - GAP;
}

/** The page that is being read: `present` while all of it shows, else the one that shows most. */
export function pageInView(column: Column, view: Box, present: number): number {
  const shown = (index: number) => {
    const { top = 0, height = 0 } = column.places[index] ?? {};
    return Math.min(top + height, view.top + view.height) - Math.max(top, view.top);
  };
  if (shown(present) >= (column.places[present]?.height ?? Infinity) - 1) return present;
  let best = indexAt(column, view.top);
  for (let index = best + 1; index <= indexAt(column, view.top + view.height); index++) {
    if (shown(index) > shown(best) + 1) best = index;
  }
  return best;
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
