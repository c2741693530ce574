/** What a click or a drag on the page makes, with each of the annotation tools. */

import { _ } from "../../engine/i18n";
import type { Creation, Drawn, Point } from "../editor/model";
import { boxedStrokes } from "./marks";
import { BLACK, RED, YELLOW } from "./swatches";
import type { Board } from "./use_board";

export type Instrument = "text" | "highlight" | "pen" | "line" | "box";

export interface Style {
  colours: Record<Instrument, string>;
  size: number;
  thickness: number;
}

export const FIRST_STYLE: Style = {
  colours: { text: BLACK, highlight: YELLOW, pen: RED, line: RED, box: RED },
  size: 12,
  thickness: 2,
};

/** In points. */
const TEXT_WIDTH = 220;
const LEAST_TEXT_WIDTH = 40;
const LINE_HEIGHT = 1.25;

export function creationFor(
  instrument: Instrument,
  { colours, size, thickness }: Style,
  board: Board,
  putDown: () => void,
): Creation {
  const colour = colours[instrument];
  const stroke = (tool: "pen" | "line") => (drawn: Drawn) => {
    const boxed = boxedStrokes([drawn.points], thickness);
    board.add({ kind: "strokes", tool, colour, ...boxed }, boxed.box);
  };
  // It starts at the spot, and its box ends at the edge of the page at the latest.
  const startText = ({ box, points }: Drawn) => {
    const right = box.left + box.width;
    const left = Math.min((points[0] as Point).x, right - LEAST_TEXT_WIDTH);
    const id = board.add(
      { kind: "text", text: "", size, colour, box },
      { ...box, left, width: Math.min(right - left, TEXT_WIDTH) },
    );
    board.select(id);
    board.edit(id);
    putDown();
  };
  const ink = { colour, strokeWidth: thickness, size: { width: 120, height: 0 } };

  switch (instrument) {
    case "text":
      return {
        gesture: "point",
        label: _("Add text"),
        size: { width: 2 * TEXT_WIDTH, height: size * LINE_HEIGHT },
        onCreate: startText,
      };
    case "highlight":
      return {
        gesture: "box",
        label: _("Add a highlight"),
        size: { width: 160, height: 16 },
        onCreate: ({ box }) => board.add({ kind: "highlight", colour, box }, box),
      };
    case "box":
      return {
        gesture: "box",
        label: _("Add a box"),
        size: { width: 140, height: 80 },
        onCreate: ({ box }) => board.add({ kind: "box", thickness, colour, box }, box),
      };
    case "line":
      return { ...ink, gesture: "line", label: _("Add a line"), onCreate: stroke("line") };
    case "pen":
      return { ...ink, gesture: "stroke", label: _("Pen"), onCreate: stroke("pen") };
  }
}
