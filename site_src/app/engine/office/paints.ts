/** Colours and gradients, as a canvas holds them. */

import type { RecordedGradient } from "../python_types";
import type { Context } from "./fonts";

export type Colour = [red: number, green: number, blue: number];
export type CanvasPaint = Context["fillStyle"];

export interface Paint {
  /** Of a gradient, the colour of its middle, for the lines and letters that it paints. */
  colour: Colour;
  opacity: number;
  gradient: RecordedGradient | null;
  /** False for patterns and for gradients that fade, which are filled in as pictures. */
  isVector: boolean;
}

type Stop = { offset: number; css: string };

const GREY = "#808080";
const palette = new OffscreenCanvas(1, 1).getContext("2d") as Context;
const gradients = new WeakMap<object, { coordinates: number[]; stops: Stop[] }>();

/** A browser's gradient keeps its stops to itself. */
export function watched(gradient: CanvasGradient, coordinates: number[]): CanvasGradient {
  const stops: Stop[] = [];
  gradients.set(gradient, { coordinates, stops });
  gradient.addColorStop = (offset, css) => {
    CanvasGradient.prototype.addColorStop.call(gradient, offset, css);
    palette.fillStyle = css;
    stops.push({ offset, css: palette.fillStyle });
  };
  return gradient;
}

export function paintOf(style: CanvasPaint, matrix: DOMMatrix): Paint {
  if (typeof style === "string") return { ...parse(style), gradient: null, isVector: true };
  const { coordinates = [], stops = [] } = gradients.get(style) ?? {};
  const ordered = stops.toSorted((one, other) => one.offset - other.offset);
  const middle = parse(ordered[ordered.length >> 1]?.css ?? GREY);
  const isVector =
    stops.length > 0 && stops.every(({ css }) => parse(css).opacity === middle.opacity);
  const gradient = {
    coordinates,
    offsets: ordered.map(({ offset }) => offset),
    colours: ordered.map(({ css }) => parse(css).colour),
    matrix: entriesOf(matrix),
  };
  return { ...middle, gradient: isVector ? gradient : null, isVector };
}

export function entriesOf({ a, b, c, d, e, f }: DOMMatrix): RecordedGradient["matrix"] {
  return [a, b, c, d, e, f];
}

/** A canvas gives every colour back as `#rrggbb` or `rgba(r, g, b, a)`. */
function parse(css: string): { colour: Colour; opacity: number } {
  const [red = 0, green = 0, blue = 0, opacity = 1] = css.startsWith("#")
    ? [1, 3, 5].map((at) => Number.parseInt(css.slice(at, at + 2), 16))
    : (css.match(/[\d.]+/g) ?? []).map(Number);
  return { colour: [red / 255, green / 255, blue / 255], opacity };
}
