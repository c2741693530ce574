/** Markup that lies on words, from the one where a drag starts to the one where it ends. */

import type { Queries } from "../../engine/python_types";
import { boxAround } from "../editor/boxes";
import type { Box, Point } from "../editor/model";

/** A page's lines, in the order of reading, each as the corners of its words. */
export type Lines = Queries["annotate_pdf"]["page_words"]["answer"];
type Corners = Lines[number][number];

/** In points: a drag that starts further from any word marks a plain box. */
const REACH = 8;
/** Beyond the end of a line, a pointer still means that line. */
const WEIGHT_OF_HEIGHT = 6;

export interface Snapped {
  box: Box;
  /** One for each line, in shares of the box. */
  areas: Corners[];
}

export function snapped(lines: Lines, from: Point, to: Point): Snapped | null {
  const words = lines.flatMap((line) => line.map((corners) => ({ line, corners })));
  const nearest = (spot: Point) => {
    const gaps = words.map(({ corners }) => gapBetween(spot, corners));
    const costs = gaps.map(({ x, y }) => x + WEIGHT_OF_HEIGHT * y);
    const index = costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost), Infinity));
    const gap = gaps[index];
    return { index, isOnIt: gap !== undefined && Math.hypot(gap.x, gap.y) <= REACH };
  };
  const [start, end] = [nearest(from), nearest(to)];
  if (!start.isOnIt) return null;
  const chosen = words.slice(
    Math.min(start.index, end.index),
    Math.max(start.index, end.index) + 1,
  );
  const areas = [...new Set(chosen.map(({ line }) => line))].map((line) =>
    across(chosen.filter((word) => word.line === line).map(({ corners }) => corners)),
  );
  const box = boxAround(areas.flat().map(([x, y]) => ({ x, y })));
  const share = ([x, y]: Corners[0]) => [(x - box.left) / box.width, (y - box.top) / box.height];
  return { box, areas: areas.map((corners) => corners.map(share) as Corners) };
}

function gapBetween({ x, y }: Point, corners: Corners): Point {
  const { left, top, width, height } = boxAround(corners.map(([x, y]) => ({ x, y })));
  return { x: Math.max(left - x, x - left - width, 0), y: Math.max(top - y, y - top - height, 0) };
}

/** Some words of one line, whichever way it is turned or read. */
function across(words: Corners[]): Corners {
  const [[left, top], , [belowX, belowY]] = words[0] as Corners;
  const along = ([[x, y]]: Corners) => x * (belowY - top) - y * (belowX - left);
  const sorted = words.toSorted((one, other) => along(one) - along(other));
  const [first, last] = [sorted[0] as Corners, sorted.at(-1) as Corners];
  return [first[0], last[1], first[2], last[3]];
}
