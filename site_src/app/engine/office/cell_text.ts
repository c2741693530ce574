/** Text that the library would cut off at its cell's edges, where Excel does not. */

import type { Context } from "./fonts";
import type { Edges } from "./paths";
import type { Recorder } from "./recorder";

const NUMBER = /^(?=.*\d)\P{L}*(\p{L}{1,3}\P{L}+)?\p{L}{0,3}$/u;
const LONGEST_NUMBER = 40;
const PADDING = 3;
const LINE_HEIGHT = 1.15;

type TurnedText = { text: string; matrix: DOMMatrix; font: string; colour: Context["fillStyle"] };

/** Gives a function to call last, which draws the turned text. */
export function fitCellText(recorder: Recorder): () => void {
  const { context } = recorder;
  const { fillText } = context;
  const turned = new Map<Edges, TurnedText>();
  context.fillText = (text, x, y, maxWidth) => {
    const [cell, matrix] = [recorder.innermostClip, context.getTransform()];
    // A cell's text turns about its middle, and a chart's title about some other point.
    if (cell && Math.abs(matrix.a) < 1e-6 && Math.abs((cell[0] + cell[2]) / 2 - matrix.e) < 1) {
      const own = turned.get(cell) ?? {
        text: "",
        matrix,
        font: context.font,
        colour: context.fillStyle,
      };
      turned.set(cell, { ...own, text: own.text + text });
      return;
    }
    const isNumber = matrix.b === 0 && text.length < LONGEST_NUMBER && NUMBER.test(text);
    const room = cell && isNumber ? (cell[2] - cell[0]) / matrix.a - PADDING : Infinity;
    if (!cell || context.measureText(text).width < room) return fillText(text, x, y, maxWidth);
    // Without its first digits, a number would read as another one.
    context.save();
    context.textAlign = "center";
    fillText(text, ((cell[0] + cell[2]) / 2 - matrix.e) / matrix.a, y, Math.max(room, 1));
    context.restore();
  };
  return () => {
    context.fillText = fillText;
    for (const [cell, text] of turned) drawTurned(context, cell, text);
  };
}

function drawTurned(
  context: Context,
  cell: Edges,
  { text, matrix, font, colour }: TurnedText,
): void {
  Object.assign(context, { font, fillStyle: colour, textAlign: "left", textBaseline: "middle" });
  context.setTransform(matrix);
  const scale = Math.abs(matrix.b);
  const [width, room] = [(cell[2] - cell[0]) / scale, (cell[3] - cell[1]) / scale - 2 * PADDING];
  const lines = text.split("\n").flatMap((line) => wrapped(context, line, room));
  const size = Number(/([\d.]+)px/.exec(font)?.[1]);
  const pitch = Math.min(LINE_HEIGHT * size, width / lines.length);
  for (const [index, line] of lines.entries())
    context.fillText(line, -room / 2, (index - (lines.length - 1) / 2) * pitch, Math.max(room, 1));
}

function wrapped(context: Context, text: string, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= room) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}
