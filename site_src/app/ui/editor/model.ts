/** Everything here is in viewport space: points from the top left of the page as it is shown. */

import type { ComponentChildren } from "preact";
import type { Size } from "../../engine/previews";
import type { Box } from "../../engine/python_types";
import type { PageView } from "../viewer/page_stage";
import { inPixels } from "../viewer/pixels";

export type { PageView };

export interface Point {
  x: number;
  y: number;
}

export type { Box };

/** Something that lies on a page. */
export interface EditorItem {
  id: string;
  /** From 0. */
  page: number;
  box: Box;
  /** Its accessible name. */
  label: string;
  /** It can be selected and removed, but neither moved nor resized. */
  fixed?: boolean;
  /** True unless it is given. */
  resizable?: boolean;
  keepRatio?: boolean;
  /** It is part of the file, so a finger scrolls over it until it has been tapped. */
  settled?: boolean;
  /** Classes for its frame. */
  classes?: string;
  /** Shown in the side panel while it is selected, by an editor that has no inspector of its own. */
  settings?: ComponentChildren;
}

/** What the person has just drawn. */
export interface Drawn {
  page: number;
  box: Box;
  /** The spot of a `point`, the two ends of a `line` or a `box`, or the path of a `stroke`. */
  points: Point[];
}

/** How new items are made on the bare page. */
export interface Creation {
  gesture: "point" | "box" | "line" | "stroke";
  /** Of the button that adds an item without any gesture. */
  label: string;
  /** Of an item made by that button, or by a `point`. */
  size: Size;
  /** How a `line` or a `stroke` looks while it is drawn. The width is in points. */
  colour?: string;
  strokeWidth?: number;
  /** A click without a drag makes an item too, whose `points` are the one spot. */
  takesClicks?: boolean;
  /** Shows what is being drawn, in place of its plain outline. */
  sketch?(points: Point[], view: PageView): ComponentChildren;
  onCreate(drawn: Drawn): void;
}

/** The style that lays an absolutely positioned element over a box of the page. */
export function boxStyle({ left, top, width, height }: Box, { scale }: PageView) {
  return inPixels({
    left: left * scale,
    top: top * scale,
    width: width * scale,
    height: height * scale,
  });
}
