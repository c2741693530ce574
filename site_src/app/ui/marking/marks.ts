/** What a person places on a page.  */

import { _ } from "../../engine/i18n";
import type { Size } from "../../engine/previews";
import type {
  BoxMark,
  HighlightMark,
  ImageMark,
  LabelMark,
  NoteMark,
  StoredAnnotation,
  StoredMark,
  StrokeMark,
  TextMark,
} from "../../engine/python_types";
import { boxAround } from "../editor/boxes";
import type { Box, Point } from "../editor/model";

/** With the annotation as the file has it. */
type Stored = StoredMark & { original: StoredAnnotation };
type Placed =
  TextMark | LabelMark | ImageMark | HighlightMark | NoteMark | BoxMark | StrokeMark | Stored;
export type Look<Kind = Placed> = Kind extends Placed
  ? Omit<Kind, "page" | "box" | "colour">
  : never;

/** A mark that has a size but no place yet. Copies of one signature share its `signature`. */
export type Design = Look & { colour: string; box: Size; signature?: string };
export type Mark = Design & { id: string; page: number; box: Box };

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Its kind, and its words if it has any. */
export function nameOf(mark: Design): string {
  if (mark.signature) return kindOf(mark);
  switch (mark.kind) {
    case "text":
    case "label":
      return _("Text: {text}", { text: mark.text });
    case "note":
      return _("Note: {text}", { text: mark.text });
    case "stored":
      return [kindOf(mark), mark.text ?? mark.original.text].filter(Boolean).join(": ");
    default:
      return kindOf(mark);
  }
}

export function kindOf(mark: Design): string {
  if (mark.signature) return _("Signature");
  switch (mark.kind) {
    case "text":
    case "label":
      return _("Text");
    case "image":
      return _("Picture");
    case "highlight":
      return { highlight: _("Highlight"), underline: _("Underline"), strike_out: _("Strike-out") }[
        mark.markup
      ];
    case "note":
      return _("Note");
    case "box":
      return mark.is_round ? _("Ellipse") : _("Box");
    case "strokes":
      return { line: _("Line"), arrow: _("Arrow"), pen: _("Pen stroke") }[mark.tool];
    case "stored":
      return storedName(mark.original.subtype);
  }
}

function storedName(subtype: string): string {
  const names: Record<string, string> = {
    Text: _("Note"),
    FreeText: _("Text"),
    Highlight: _("Highlight"),
    Underline: _("Underline"),
    StrikeOut: _("Strike-out"),
    Square: _("Box"),
    Circle: _("Ellipse"),
    Line: _("Line"),
    Ink: _("Pen stroke"),
  };
  return names[subtype] ?? _("Annotation");
}

/** The box that holds the strokes' ink, and their points as shares of it. */
export function boxedStrokes(drawn: Point[][], thickness: number) {
  const { left, top, width, height } = boxAround(drawn.flat());
  const box = {
    left: left - thickness / 2,
    top: top - thickness / 2,
    width: width + thickness,
    height: height + thickness,
  };
  const share = (offset: number, length: number) => Number((offset / length).toFixed(4));
  const strokes = drawn.map((points) =>
    points.map(({ x, y }): [number, number] => [
      share(x - box.left, box.width),
      share(y - box.top, box.height),
    ]),
  );
  return { box, strokes, thickness };
}

/** A signature's pen grows and shrinks with it. Any other line keeps its thickness. */
export function inBox<Item extends Design, NewBox extends Size>(mark: Item, box: NewBox) {
  const scalesPen = mark.signature && mark.kind === "strokes";
  const pen = scalesPen && { thickness: (mark.thickness * box.width) / mark.box.width };
  return { ...mark, ...pen, box };
}

/** As large as fits into the size, with its proportions kept. */
export function fittedInto(design: Design, { width, height }: Size): Design {
  const scale = Math.min(width / design.box.width, height / design.box.height);
  return inBox(design, { width: design.box.width * scale, height: design.box.height * scale });
}
