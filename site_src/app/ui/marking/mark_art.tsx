/** How each kind of mark looks. Each fills its parent. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { _, say } from "../../engine/i18n";
import type { Exactly, QueryOptions } from "../../engine/manifest";
import type { TextOutline } from "../../engine/python_types";
import { colourOfHex, groundFor } from "../editor/ground";
import { UNOBSERVED } from "../file_panel";
import type { Answer } from "../viewer/use_answer";
import { useQuery } from "../viewer/use_query";
import { Letters } from "./letters";
import type { Design, Mark } from "./marks";
import { pictureUrl } from "./pictures";
import type { Board, SigningBoard } from "./use_board";

export const LONGEST_TEXT = 10_000;
/** Typing is quicker than this, and a dragged edge still looks live. */
const LETTERS_DELAY_MS = 40;
/** In CSS pixels: text is never smaller than this while it is being typed. */
const LEGIBLE = 12;

type Of<Kind, Item = Design> = Item & { kind: Kind };
type Pair = [number, number];

const WHOLE_BOX: [Pair, Pair, Pair, Pair] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];
/** From where to where each is painted, in shares of the line's height from its foot. */
const BANDS = { highlight: [0, 1], underline: [0.05, 0.11], strike_out: [0.42, 0.48] } as const;

export function DesignArt({ design, board }: { design: Design; board: SigningBoard }) {
  const { colour, box } = design;
  switch (design.kind) {
    case "label":
      return <LabelArt design={design} board={board} />;
    case "image":
      return <img class="mark-art" src={pictureUrl(board.pictures[design.picture] ?? "")} alt="" />;
    case "highlight":
      return <MarkupArt design={design} />;
    case "note":
      return (
        <svg class="mark-art mark-note" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M3 3h18v18H3zM7 8h10M7 12h10M7 16h10" fill={colour} />
        </svg>
      );
    case "box":
    case "strokes":
      return (
        <svg class="mark-art" viewBox={`0 0 ${box.width} ${box.height}`} aria-hidden="true">
          <path
            class={design.kind === "box" ? "mark-box" : "mark-ink"}
            d={pathOf(design)}
            stroke={colour}
            stroke-width={design.thickness}
          />
        </svg>
      );
    default:
      return null;
  }
}

function pathOf(design: Of<"box" | "strokes">): string {
  const { width, height } = design.box;
  const inset = design.thickness / 2;
  if (design.kind === "box" && design.is_round) {
    const half = (x: number) =>
      `A${width / 2 - inset} ${height / 2 - inset} 0 0 0 ${x} ${height / 2}`;
    return `M${inset} ${height / 2}${half(width - inset)}${half(inset)}Z`;
  }
  if (design.kind === "box")
    return `M${inset} ${inset}H${width - inset}V${height - inset}H${inset}Z`;
  const strokes = design.strokes.map((points) =>
    points.map(([x, y]): Pair => [x * width, y * height]),
  );
  const [tail, tip] = strokes[0] ?? [];
  if (design.tool === "arrow" && tail && tip) strokes.push(arrowhead(tail, tip, design.thickness));
  return strokes.map((points) => `M${points.join("L")}`).join("");
}

/** As `appearances/shapes.py` draws an open arrow. */
function arrowhead([fromX, fromY]: Pair, [x, y]: Pair, thickness: number): Pair[] {
  const unit = (3 * Math.max(thickness, 1)) / Math.hypot(x - fromX, y - fromY);
  const [dx, dy] = [(x - fromX) * unit, (y - fromY) * unit];
  const barb = (side: number): Pair => [x - 1.7 * dx - side * dy, y - 1.7 * dy + side * dx];
  return [barb(1), [x, y], barb(-1)];
}

export function MarkupArt({ design }: { design: Of<"highlight"> }) {
  const { box, markup, colour } = design;
  const shapes = (design.areas.length ? design.areas : [WHOLE_BOX]).map((corners) => {
    const [topLeft, topRight, bottomLeft, bottomRight] = corners;
    const at = (top: Pair, bottom: Pair, share: number) => [
      (bottom[0] + (top[0] - bottom[0]) * share) * box.width,
      (bottom[1] + (top[1] - bottom[1]) * share) * box.height,
    ];
    const [low, high] = BANDS[markup];
    const left = [at(topLeft, bottomLeft, low), at(topLeft, bottomLeft, high)];
    const right = [at(topRight, bottomRight, high), at(topRight, bottomRight, low)];
    return `M${[...left, ...right].join("L")}Z`;
  });
  return (
    <svg
      class={markup === "highlight" ? "mark-art mark-highlight" : "mark-art"}
      viewBox={`0 0 ${box.width} ${box.height}`}
      aria-hidden="true"
    >
      <path d={shapes.join("")} fill={colour} />
    </svg>
  );
}

type Lettering = QueryOptions<SigningBoard["tool"]["name"], "letters">;

export function useLetters<Given>(
  { tool, file }: SigningBoard,
  options: Exactly<Given, Lettering> | null,
): Answer<TextOutline> {
  const question: Lettering = options ?? {};
  return useQuery(tool, "letters", options && file, question, LETTERS_DELAY_MS);
}

function LabelArt({ design, board }: { design: Of<"label">; board: SigningBoard }) {
  const { value } = useLetters(board, { text: design.text, style: design.style });
  return value ? <Letters outline={value} colour={design.colour} /> : null;
}

interface TextArtProps {
  /** With the box that it has at this moment of a drag. */
  mark: Of<"text", Mark>;
  board: Board;
  scale: number;
}

export function TextArt({ mark, board, scale }: TextArtProps) {
  const { text, size, box, colour } = mark;
  const letters = useLetters(board, { text, size, width: box.width });
  const stored = board.marks.find(({ id }) => id === mark.id);
  const height = letters.loading ? undefined : letters.value?.height;
  // A later effect could run after the next key press, and would put the older text back.
  useLayoutEffect(() => {
    if (stored && height && stored.box.height !== height) {
      board.amend({ ...stored, box: { ...stored.box, height } });
    }
  });
  const isEditing = board.editingId === mark.id;
  const { value, problem } = letters;
  return (
    <>
      {isEditing && <TextInput mark={mark} board={board} scale={scale} />}
      {!isEditing && value && <Letters outline={value} colour={colour} scale={scale} />}
      {problem && (
        <span class="mark-problem" role="alert">
          {say(problem.message)} {problem.detail && say(problem.detail)}
        </span>
      )}
    </>
  );
}

function TextInput({ mark, board, scale }: TextArtProps) {
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);
  const finish = () => {
    board.edit(null);
    if (!mark.text.trim()) board.discard(mark);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") input.current?.parentElement?.querySelector("button")?.focus();
  };
  return (
    <textarea
      ref={input}
      {...UNOBSERVED}
      class={`mark-typing ${groundFor(colourOfHex(mark.colour))}`}
      style={{ color: mark.colour, fontSize: `${Math.max(mark.size * scale, LEGIBLE)}px` }}
      aria-label={_("Text")}
      placeholder={_("Type here")}
      maxLength={LONGEST_TEXT}
      value={mark.text}
      onInput={(event) => board.amend({ ...mark, text: event.currentTarget.value })}
      onBlur={finish}
      onKeyDown={onKeyDown}
    />
  );
}
