/** Pointers and arrow keys, as places and distances on the page. */

import type { PageView, Point } from "./model";

const STEP = 5;
const FINE_STEP = 1;
/** On a poster, steps grow with the page. */
const ORDINARY_SIDE = 850;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Less than this many CSS pixels is a click with an unsteady hand. */
export const DRAG_PIXELS = 4;

export function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** Where a place in the window lies on the page that holds `element`. */
export function spotOf(
  { clientX, clientY }: { clientX: number; clientY: number },
  element: Element,
  { scale }: PageView,
): Point {
  const sheet = (element.closest(".viewer-sheet") ?? element).getBoundingClientRect();
  return { x: (clientX - sheet.left) / scale, y: (clientY - sheet.top) / scale };
}

/** The middle of the part of the page that is scrolled into view. */
export function middleOfView(element: Element, view: PageView): Point {
  const frame = element.closest(".viewer-view") ?? element;
  const { left, top } = frame.getBoundingClientRect();
  const middle = { clientX: left + frame.clientWidth / 2, clientY: top + frame.clientHeight / 2 };
  return spotOf(middle, element, view);
}

/** How far an arrow key moves, or null for any other key. */
export function arrowStep(event: KeyboardEvent, view: PageView): Point | null {
  const direction = ARROWS[event.key];
  if (!direction) return null;
  const growth = Math.max(1, Math.round(Math.max(view.width, view.height) / ORDINARY_SIDE));
  const length = event.altKey || event.ctrlKey ? FINE_STEP : STEP * growth;
  return { x: direction.x * length, y: direction.y * length };
}
