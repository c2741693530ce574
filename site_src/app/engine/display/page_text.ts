/** Joins pdf.js's pieces of a page into one text, parted as they are on the page. */

/** Between cells, or anything else on one line that is further apart than words are. */
export const CELL_BREAK = "\t";
/** Before a line that cannot continue the last one, such as a table's next row. */
export const ROW_BREAK = "\u2029";

// All in font sizes.
/** More than kerning, and as much as a narrow space. */
const WORD_GAP = 0.2;
/** Just under what a word processor leaves between two full cells. */
const CELL_GAP = 0.9;
/** An accent is drawn back over one letter, and no further. */
const MOST_OVERLAP = 1.1;
/** More than a superscript is raised, and less than the tightest leading. */
const LINE_STEP = 0.75;
/** How far a wrapped line may start before the line above it. */
const MOST_INDENT = 3;

export interface Piece {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

/** From `start` up to, but without, `end`. */
export interface Stretch {
  start: number;
  end: number;
}

export interface PageText {
  text: string;
  /** Where each piece lies in the text. A blank one takes no room. */
  stretches: Stretch[];
}

export function joined(pieces: Piece[]): PageText {
  let text = "";
  let before: { last: Piece; opening: Piece } | undefined;
  let [isSpaced, isEnded] = [false, false];
  const stretches = pieces.map((piece) => {
    if (!piece.str.trim()) {
      isSpaced ||= piece.str !== "";
      isEnded ||= piece.hasEOL;
      return { start: text.length, end: text.length };
    }
    const parting = before ? partingOf(before.last, piece, before.opening, isEnded) : ROW_BREAK;
    if (before) text += parting || (isSpaced ? " " : "");
    before = {
      last: piece,
      opening: before && ["", " "].includes(parting) ? before.opening : piece,
    };
    [isSpaced, isEnded] = [false, piece.hasEOL];
    text += piece.str;
    return { start: text.length - piece.str.length, end: text.length };
  });
  return { text, stretches };
}

/** As it goes to the clipboard. */
export function plain(text: string): string {
  return text.replaceAll(CELL_BREAK, " ").replaceAll(ROW_BREAK, "\n");
}

/** `opening` began the line or the cell that `last` is in. pdf.js says if that line has ended. */
function partingOf(last: Piece, next: Piece, opening: Piece, isEnded: boolean): string {
  const [one, other] = [geometryOf(last), geometryOf(next)];
  if (one.dx * other.dx + one.dy * other.dy < Math.SQRT1_2) return ROW_BREAK;
  const along = ({ x, y }: typeof one) => (x - one.x) * one.dx + (y - one.y) * one.dy;
  const across = Math.abs((other.y - one.y) * one.dx - (other.x - one.x) * one.dy);
  const size = Math.max(one.size, other.size);
  if (across > LINE_STEP * (isEnded ? Math.min(one.size, other.size) : size)) {
    return along(geometryOf(opening)) - along(other) > MOST_INDENT * size ? ROW_BREAK : "\n";
  }
  // On either side, as some scripts run from right to left.
  const gap = Math.max(along(other) - one.length, -along(other) - other.length) / size;
  if (gap > CELL_GAP || gap < -MOST_OVERLAP) return CELL_BREAK;
  return gap > WORD_GAP ? " " : "";
}

/** Where a piece starts, the way that it runs, how far, and its font size. */
function geometryOf({ transform, dir, width, height }: Piece) {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const [dx, dy, length] = dir === "ttb" ? [-c, -d, height] : [a, b, width];
  const unit = Math.hypot(dx, dy) || 1;
  return { x, y, dx: dx / unit, dy: dy / unit, length, size: Math.hypot(c, d) || 1 };
}
