/** A canvas that paints nothing, and lists what it is asked to paint. */

import type { CellBlock, OfficeLayout, RecordedClip, Recording } from "../python_types";
import { baselineShift, type Context, fontOf, letterSpacingOf, measurePlainly } from "./fonts";
import { entriesOf, paintOf, watched } from "./paints";
import { contains, type Edges, overlap, PathBuilder } from "./paths";
import { type Crop, numberOf, type Picture, takeFailures } from "./pictures";

export interface Printer {
  layout: OfficeLayout;
  draw(page: number, cells: CellBlock | null): Promise<Recording>;
}

export type Mark = Recording["marks"][number];
type Unclipped<Kind = Mark> = Kind extends Mark ? Omit<Kind, "clips"> : never;
type Clip = RecordedClip & { edges: Edges; isRectangle: boolean };

/** The library rounds to pixels, and paints soft shadows in them. */
export const PIXELS_PER_POINT = 3;
export const EMU_PER_POINT = 12_700;
const PATH_METHODS = [
  "moveTo",
  "lineTo",
  "bezierCurveTo",
  "quadraticCurveTo",
  "closePath",
  "rect",
  "roundRect",
  "arc",
  "ellipse",
] as const;
const real = OffscreenCanvasRenderingContext2D.prototype;

export class Recorder {
  readonly canvas = new OffscreenCanvas(1, 1);
  /** A real one, which keeps the matrix, the colours and the rest of the state. */
  readonly context = this.canvas.getContext("2d") as Context;
  /** Each with the part of the canvas that it shows in. */
  readonly marks: { mark: Mark; edges: Edges }[] = [];
  /** Says whether what shows in these edges is wanted. */
  keeps: (edges: Edges) => boolean = () => true;
  private path = this.newPath();
  private clips: Clip[] = [];
  private readonly savedClips: Clip[][] = [];
  private readonly usedClips = new Map<Clip, number>();
  private readonly substituted = new Set<string>();

  constructor() {
    const { context } = this;
    for (const name of PATH_METHODS) {
      context[name] = (...given: unknown[]) => Reflect.apply(this.path[name], this.path, given);
    }
    Object.assign(context, {
      save: () => {
        this.savedClips.push(this.clips);
        real.save.call(context);
      },
      restore: () => {
        this.clips = this.savedClips.pop() ?? this.clips;
        real.restore.call(context);
      },
      beginPath: () => {
        this.path = this.newPath();
      },
      clip: (rule?: CanvasFillRule) => this.clip(this.path, rule),
      fill: (rule?: CanvasFillRule) => this.fill(this.path, rule),
      stroke: () => this.stroke(this.path),
      fillRect: (...box: Crop) => this.fill(this.rectangle(box)),
      strokeRect: (...box: Crop) => this.stroke(this.rectangle(box)),
      clearRect: () => {},
      fillText: this.text.bind(this),
      strokeText: () => {},
      drawImage: this.picture.bind(this),
      createLinearGradient: (...at: Crop) =>
        watched(real.createLinearGradient.apply(context, at), at),
      createRadialGradient: (...at: [...Crop, number, number]) =>
        watched(real.createRadialGradient.apply(context, at), at),
    });
  }

  get innermostClip(): Edges | undefined {
    return this.clips.at(-1)?.edges;
  }

  /** `area` is the part of the canvas that is `width` by `height` points. */
  recording(width: number, height: number, area?: Edges): Recording {
    return {
      width,
      height,
      area: area ?? [0, 0, this.canvas.width, this.canvas.height],
      marks: this.marks.map(({ mark }) => mark),
      clips: [...this.usedClips.keys()].map(({ path, is_even_odd }) => ({ path, is_even_odd })),
      links: [],
      headings: [],
      substituted_fonts: [...this.substituted],
      pictures_not_drawn: takeFailures(),
    };
  }

  private newPath(): PathBuilder {
    return new PathBuilder(() => this.context.getTransform());
  }

  private rectangle(box: Crop): PathBuilder {
    const path = this.newPath();
    path.rect(...box);
    return path;
  }

  private clip(path: PathBuilder, rule?: CanvasFillRule): void {
    const shape = { path: path.recorded(), is_even_odd: rule === "evenodd" };
    this.clips = [
      ...this.clips,
      { ...shape, edges: path.edges, isRectangle: path.isUprightRectangle },
    ];
  }

  private fill(path: PathBuilder, rule?: CanvasFillRule): void {
    const { isVector, ...paint } = paintOf(this.context.fillStyle, this.context.getTransform());
    const shape = { path: path.recorded(), is_even_odd: rule === "evenodd", pen: null };
    if (isVector) this.add(path.edges, () => ({ type: "shape", ...shape, ...paint }));
    else this.fillWithPicture(path, rule);
  }

  private fillWithPicture(path: PathBuilder, rule?: CanvasFillRule): void {
    const { context, canvas } = this;
    const edges = overlap(path.edges, [0, 0, canvas.width, canvas.height]);
    if (!edges) return;
    const [left, top, right, bottom] = edges;
    const patch = new OffscreenCanvas(Math.ceil(right - left), Math.ceil(bottom - top));
    const painter = patch.getContext("2d") as Context;
    painter.rect(0, 0, patch.width, patch.height);
    painter.setTransform(new DOMMatrix().translate(-left, -top).multiply(context.getTransform()));
    painter.fillStyle = context.fillStyle;
    painter.fill();
    context.save();
    this.clip(path, rule);
    context.resetTransform();
    this.picture(patch, left, top);
    context.restore();
  }

  private stroke(path: PathBuilder): void {
    const { context } = this;
    const matrix = context.getTransform();
    const scale = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
    const { colour, opacity } = paintOf(context.strokeStyle, matrix);
    const pen = {
      width: context.lineWidth * scale,
      cap: ["butt", "round", "square"].indexOf(context.lineCap),
      join: ["miter", "round", "bevel"].indexOf(context.lineJoin),
      dashes: context.getLineDash().map((length) => length * scale),
    };
    const edges = path.edges.map((edge, at) => edge + (at < 2 ? -1 : 1) * pen.width) as Edges;
    const shape = { path: path.recorded(), is_even_odd: false, gradient: null };
    this.add(edges, () => ({ type: "shape", ...shape, pen, colour, opacity }));
  }

  private text(text: string, x: number, y: number, maxWidth = Infinity): void {
    const { context } = this;
    const { face, size, stretch, standsFor } = fontOf(context);
    const metrics = measurePlainly(context, text);
    const natural = context.measureText(text).width;
    const width = Math.min(natural, maxWidth);
    const isRightToLeft = context.direction === "rtl";
    const shares = { left: 0, center: 0.5, right: 1, start: +isRightToLeft, end: +!isRightToLeft };
    const left = x - width * shares[context.textAlign];
    const baseline = y + baselineShift(context, metrics, size);
    const squeeze = stretch * (width / natural || 1);
    const matrix = context.getTransform().translate(left, baseline).scale(squeeze, 1);
    const { colour, opacity } = paintOf(context.fillStyle, matrix);
    this.add(this.rectangle([left, baseline - size, width, 1.3 * size]).edges, () => {
      if (standsFor && /[\p{L}\p{N}]/u.test(text)) this.substituted.add(standsFor);
      const { family, is_bold, is_italic } = face;
      const style = {
        family,
        is_bold,
        is_italic,
        size,
        colour,
        is_kerned: context.fontKerning !== "none",
      };
      return {
        type: "text",
        text: text.replace(/\p{Cs}/gu, "\ufffd"),
        style,
        opacity,
        matrix: entriesOf(matrix),
        width: metrics.width,
        letter_spacing: letterSpacingOf(context) / stretch,
        is_right_to_left: isRightToLeft,
      };
    });
  }

  private picture(picture: Picture, ...given: number[]): void {
    const whole: Crop = [0, 0, picture.width, picture.height];
    const crop = given.length > 4 ? (given.slice(0, 4) as Crop) : whole;
    const [x = 0, y = 0, width = picture.width, height = picture.height] = given.slice(-4);
    if (crop[2] <= 0 || crop[3] <= 0) return;
    const matrix = this.context.getTransform().translate(x, y).scale(width, height);
    this.add(this.rectangle([x, y, width, height]).edges, () => ({
      type: "picture",
      picture: numberOf(picture, crop),
      matrix: entriesOf(matrix),
      opacity: 1,
    }));
  }

  /** What does not show is left out, and so are the clips that do not cut it. */
  private add(edges: Edges, describe: () => Unclipped): void {
    let shown = overlap(edges, [0, 0, this.canvas.width, this.canvas.height]);
    for (const clip of this.clips) shown &&= overlap(shown, clip.edges);
    if (!shown || !edges.every(Number.isFinite) || !this.keeps(shown)) return;
    const mark = describe();
    const opacity = mark.opacity * this.context.globalAlpha;
    const cutting = this.clips.filter((it) => !(it.isRectangle && contains(it.edges, edges)));
    const clips = cutting.map((clip) => {
      const number = this.usedClips.get(clip) ?? this.usedClips.size;
      this.usedClips.set(clip, number);
      return number;
    });
    if (opacity > 0) this.marks.push({ mark: { ...mark, opacity, clips }, edges: shown });
  }
}
