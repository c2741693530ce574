/** Makes every canvas of this worker use the shipped fonts, so no machine's own can move a line. */

import type { FontPlan, FontSubstitution, PlannedFace } from "../python_types";

export type Context = OffscreenCanvasRenderingContext2D;

export interface ChosenFont {
  face: PlannedFace;
  size: number;
  stretch: number;
  extent: FontSubstitution["extent"];
  /** The name in the document, where the face has other widths than that font. */
  standsFor: string | null;
}

const CSS_FONT = /^(.*?)([\d.e+-]+)px (.*)$/;
/** Browsers round what they measure at small sizes. */
const MEASURING_SIZE = 1000;
const MOST_REMEMBERED = 200_000;
const METRICS = [
  "width",
  "actualBoundingBoxLeft",
  "actualBoundingBoxRight",
  "actualBoundingBoxAscent",
  "actualBoundingBoxDescent",
  "fontBoundingBoxAscent",
  "fontBoundingBoxDescent",
] as const;
type Metrics = Record<(typeof METRICS)[number], number>;

const native = Object.getOwnPropertyDescriptors(OffscreenCanvasRenderingContext2D.prototype);
const ruler = new OffscreenCanvas(1, 1).getContext("2d") as Context;
const { fonts: fontSet } = self as unknown as { fonts: FontFaceSet };
const chosen = new Map<string, ChosenFont>();
const measured = new Map<string, Metrics>();
const coverages = new Map<PlannedFace, number[]>();
const loaded = new Set<PlannedFace>();
let plan: FontPlan;
let urls: Record<string, string>;
let missedFont = false;

export function installFonts(fonts: FontPlan, assetUrls: Record<string, string>): void {
  [plan, urls] = [fonts, assetUrls];
  // Without it, the library does not look for the machine's own fonts.
  Object.defineProperty(self, "fonts", { value: undefined });
  Object.assign(OffscreenCanvasRenderingContext2D.prototype, {
    measureText(this: Context, text: string) {
      return measure(this, text);
    },
    fillText: inShippedFonts("fillText"),
    strokeText: inShippedFonts("strokeText"),
  });
}

/** The library carries on after any error in measuring, so a failed download is told apart. */
export function wasFontMissed(): boolean {
  return missedFont;
}

export function fontOf({ font }: Context): ChosenFont {
  const known = chosen.get(font) ?? choose(font);
  chosen.set(font, known);
  return known;
}

export function letterSpacingOf(context: Context): number {
  return Number.parseFloat(context.letterSpacing) || 0;
}

/** From the left end of the baseline. */
export function measurePlainly(context: Context, text: string): Metrics {
  const { face, size, extent } = fontOf(context);
  const key = `${face.asset} ${context.fontKerning} ${text}`;
  let large = measured.get(key);
  if (!large) {
    ruler.font = `${MEASURING_SIZE}px ${familiesFor(face, text)}`;
    ruler.fontKerning = context.fontKerning === "none" ? "none" : "normal";
    large = scaled(native.measureText.value?.call(ruler, text) as Metrics, 1);
    if (measured.size > MOST_REMEMBERED) measured.clear();
    measured.set(key, large);
  }
  const [fontBoundingBoxAscent, fontBoundingBoxDescent] = [extent[0] * size, extent[1] * size];
  return { ...scaled(large, size / MEASURING_SIZE), fontBoundingBoxAscent, fontBoundingBoxDescent };
}

/** How far the baseline lies below the line that text is drawn on. */
export function baselineShift({ textBaseline }: Context, metrics: Metrics, size: number): number {
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = metrics;
  const top = (size * ascent) / (ascent + descent || 1);
  const shifts = { top, hanging: 0.8 * ascent, middle: top - size / 2, bottom: top - size };
  return { ...shifts, alphabetic: 0, ideographic: -descent }[textBaseline];
}

function measure(context: Context, text: string): Metrics {
  const { size, stretch } = fontOf(context);
  const metrics = measurePlainly(context, text);
  const spacing = letterSpacingOf(context);
  const shift = baselineShift(context, metrics, size);
  metrics.width = metrics.width * stretch + (spacing && spacing * [...text].length);
  metrics.actualBoundingBoxRight *= stretch;
  metrics.actualBoundingBoxAscent -= shift;
  metrics.fontBoundingBoxAscent -= shift;
  metrics.actualBoundingBoxDescent += shift;
  metrics.fontBoundingBoxDescent += shift;
  return metrics;
}

function scaled(metrics: Metrics, factor: number): Metrics {
  const result = {} as Metrics;
  for (const name of METRICS) result[name] = metrics[name] * factor;
  return result;
}

function inShippedFonts(method: "fillText" | "strokeText") {
  return function (this: Context, text: string, x: number, y: number, maxWidth?: number) {
    const [given, { face, size }] = [this.font, fontOf(this)];
    this.font = `${size}px ${familiesFor(face, text)}`;
    native[method].value?.call(this, text, x, y, maxWidth);
    this.font = given;
  };
}

function choose(css: string): ChosenFont {
  const [, style = "", size = "10", list = ""] = CSS_FONT.exec(css) ?? [];
  const names = list.split(",").map((name) => name.trim().replace(/^["']|["']$/g, ""));
  const standIn = (name = "") =>
    plan.stand_ins.find(({ names }) => new RegExp(`^(?:${names})$`, "i").test(name));
  // The list ends in a generic family, which always has a stand-in.
  const found = (standIn(names[0]) ??
    standIn(names.at(-1)) ??
    standIn("sans-serif")) as FontSubstitution;
  const [isBold, isItalic] = [/bold|[6-9]00/.test(style), /italic|oblique/.test(style)];
  const face = plan.faces.find(
    (it) => it.family === found.family && it.is_bold === isBold && it.is_italic === isItalic,
  ) as PlannedFace;
  const isKept = standIn(names[0])?.has_same_widths;
  const standsFor = isKept ? null : (names[0] ?? null);
  return { face, size: Number(size), stretch: found.stretch, extent: found.extent, standsFor };
}

/** Loads the faces that the text needs, and names them in the order in which Python tries them. */
function familiesFor(face: PlannedFace, text: string): string {
  const needed = new Set([face]);
  const isAlike = (it: PlannedFace) =>
    it.is_bold === face.is_bold && it.is_italic === face.is_italic;
  for (const character of text.replace(/[\p{ASCII}\p{Cf}\p{VS}]/gu, "")) {
    const others = plan.fallbacks.flatMap((family) => {
      const faces = plan.faces.filter((it) => it.family === family);
      return faces.find(isAlike) ?? faces;
    });
    needed.add([face, ...others].find((it) => covers(it, character)) ?? face);
  }
  return [...needed].map(load).join(", ");
}

function covers(face: PlannedFace, character: string): boolean {
  const edges = coverages.get(face) ?? JSON.parse(new TextDecoder().decode(read(face.coverage)));
  coverages.set(face, edges);
  const code = character.codePointAt(0) ?? 0;
  return edges.findIndex((edge: number) => edge > code) % 2 === 1;
}

/** A face made from bytes is ready at once, so only those that are used need be downloaded. */
function load(face: PlannedFace): string {
  const family = `lembar${plan.faces.indexOf(face)}`;
  if (!loaded.has(face)) {
    const font = new FontFace(family, read(face.asset), { featureSettings: '"liga" 0' });
    fontSet.add(font);
    loaded.add(face);
  }
  return family;
}

function read(path: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", urls[path] as string, false);
    request.responseType = "arraybuffer";
    request.send();
  } finally {
    missedFont ||= request.status !== 200;
  }
  return request.response;
}
