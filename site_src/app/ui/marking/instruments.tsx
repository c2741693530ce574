/** What a click or a drag on the page makes, with each of the annotation tools. */

import { _ } from "../../engine/i18n";
import type { HighlightMark, StrokeMark } from "../../engine/python_types";
import { announce } from "../announcer";
import { boxAround } from "../editor/boxes";
import { boxStyle, type Creation, type Drawn, type Point } from "../editor/model";
import { MarkupArt } from "./mark_art";
import { boxedStrokes } from "./marks";
import { type Lines, snapped } from "./snapping";
import { BLACK, RED, YELLOW } from "./swatches";
import type { Board } from "./use_board";
import type { Words } from "./use_words";

type Markup = HighlightMark["markup"];
export type Instrument = "text" | "note" | "box" | "ellipse" | Markup | StrokeMark["tool"];

export interface Style {
  colours: Partial<Record<Instrument, string>>;
  size: number;
  thickness: number;
}

export const FIRST_STYLE: Style = {
  colours: { text: BLACK, highlight: YELLOW, note: YELLOW },
  size: 12,
  thickness: 2,
};

export function colourOf(instrument: Instrument, style: Style): string {
  return style.colours[instrument] ?? RED;
}

export function isMarkup(instrument: Instrument | null): instrument is Markup {
  return instrument === "highlight" || instrument === "underline" || instrument === "strike_out";
}

/** In points. */
const TEXT_WIDTH = 220;
const LEAST_TEXT_WIDTH = 40;
const NOTE_SIZE = { width: 24, height: 24 };
const LEAST_MARKED = 3;
const LINE_HEIGHT = 1.25;

export interface Hand {
  /** As it is now: words may arrive after the drag has ended. */
  board(): Board;
  words: Words;
  putDown(): void;
}

export function creationFor(instrument: Instrument, style: Style, hand: Hand): Creation {
  const { size, thickness } = style;
  const colour = colourOf(instrument, style);
  const startTyping = (id: string) => {
    hand.board().select(id);
    hand.board().edit(id);
    hand.putDown();
  };
  // It starts at the spot, and its box ends at the edge of the page at the latest.
  const startText = ({ page, box, points }: Drawn) => {
    const right = box.left + box.width;
    const left = Math.min((points[0] as Point).x, right - LEAST_TEXT_WIDTH);
    const place = { ...box, left, width: Math.min(right - left, TEXT_WIDTH) };
    startTyping(hand.board().add({ kind: "text", text: "", size, colour, box }, place, page));
  };

  switch (instrument) {
    case "text":
      return {
        gesture: "point",
        label: _("Add text"),
        size: { width: 2 * TEXT_WIDTH, height: size * LINE_HEIGHT },
        onCreate: startText,
      };
    case "note":
      return {
        gesture: "point",
        label: _("Add a note"),
        size: NOTE_SIZE,
        onCreate: ({ page, box }) =>
          startTyping(hand.board().add({ kind: "note", text: "", colour, box }, box, page)),
      };
    case "box":
    case "ellipse": {
      const look = { kind: "box", is_round: instrument === "ellipse", thickness, colour } as const;
      return {
        gesture: "box",
        label: look.is_round ? _("Add an ellipse") : _("Add a box"),
        size: { width: 140, height: 80 },
        onCreate: ({ page, box }) => hand.board().add({ ...look, box }, box, page),
      };
    }
    case "line":
    case "arrow":
    case "pen":
      return {
        gesture: instrument === "pen" ? "stroke" : "line",
        label: { line: _("Add a line"), arrow: _("Add an arrow"), pen: _("Pen") }[instrument],
        ...{ colour, strokeWidth: thickness, size: { width: 120, height: 0 } },
        onCreate({ page, points }) {
          const boxed = boxedStrokes([points], thickness);
          hand
            .board()
            .add({ kind: "strokes", tool: instrument, colour, ...boxed }, boxed.box, page);
        },
      };
    default:
      return markupCreation(instrument, colour, hand);
  }
}

function markupCreation(markup: Markup, colour: string, hand: Hand): Creation {
  // Away from any words, as on a scan, it is the box that was dragged.
  const design = (lines: Lines, points: Point[]) => {
    const onWords = snapped(lines, points[0] as Point, points.at(-1) as Point);
    const place = onWords ?? { box: boxAround(points), areas: [] };
    return { kind: "highlight", markup, colour, ...place } as const;
  };
  return {
    gesture: "line",
    label: _("Mark the middle of the view"),
    size: { width: 160, height: 8 },
    takesClicks: true,
    sketch(points, view) {
      const mark = design(hand.words.known(view.page) ?? [], points);
      return (
        <span class="mark-sketch" style={boxStyle(mark.box, view)}>
          <MarkupArt design={mark} />
        </span>
      );
    },
    async onCreate({ page, points }) {
      const mark = design(await hand.words.on(page), points);
      if (Math.min(mark.box.width, mark.box.height) >= LEAST_MARKED) {
        hand.board().add(mark, mark.box, page);
      } else announce(_("There are no words there. Drag a box to mark an area."));
    },
  };
}
