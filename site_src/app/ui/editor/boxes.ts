/** Moving and resizing boxes, without letting them leave the page. */

import type { Size } from "../../engine/previews";
import { clamp } from "../viewer/numbers";
import type { Box, Point } from "./model";

const LEAST_SIDE = 4;

/** Which edges a handle moves: -1 is the left or the top, 1 the right or the bottom, 0 neither. */
export type Handle = Point;

export function boxAround(points: Point[]): Box {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

export function onPage({ x, y }: Point, page: Size): Point {
  return { x: clamp(x, 0, page.width), y: clamp(y, 0, page.height) };
}

/** The part of a box that lies on the page. It has no area if the box is wholly outside. */
export function clipped({ left, top, width, height }: Box, page: Size): Box {
  const corners = [
    { x: left, y: top },
    { x: left + width, y: top + height },
  ];
  return boxAround(corners.map((corner) => onPage(corner, page)));
}

/** A box of this size, or as much smaller as the page demands, as near the spot as it can be. */
export function centredOn(spot: Point, size: Size, page: Size): Box {
  const shrink = Math.min(1, page.width / size.width, page.height / size.height);
  const [width, height] = [size.width * shrink, size.height * shrink];
  return moved({ left: -width / 2, top: -height / 2, width, height }, spot, page);
}

export function moved(box: Box, by: Point, page: Size): Box {
  return {
    ...box,
    left: clamp(box.left + by.x, 0, page.width - box.width),
    top: clamp(box.top + by.y, 0, page.height - box.height),
  };
}

/** The edges opposite the handle stay where they are. */
export function resized(box: Box, handle: Handle, by: Point, page: Size, keepRatio = false): Box {
  const widest = handle.x < 0 ? box.left + box.width : page.width - box.left;
  const tallest = handle.y < 0 ? box.top + box.height : page.height - box.top;
  let width = box.width + handle.x * by.x;
  let height = box.height + handle.y * by.y;
  if (keepRatio) {
    const wanted = Math.abs(by.x) >= Math.abs(by.y) ? width / box.width : height / box.height;
    const least = Math.min(1, LEAST_SIDE / Math.min(box.width, box.height));
    const factor = clamp(wanted, least, Math.min(widest / box.width, tallest / box.height));
    [width, height] = [box.width * factor, box.height * factor];
  } else {
    width = clamp(width, Math.min(LEAST_SIDE, box.width), widest);
    height = clamp(height, Math.min(LEAST_SIDE, box.height), tallest);
  }
  return {
    left: handle.x < 0 ? box.left + box.width - width : box.left,
    top: handle.y < 0 ? box.top + box.height - height : box.top,
    width,
    height,
  };
}
