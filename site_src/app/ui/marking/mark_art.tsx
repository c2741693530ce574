/** How each kind of mark looks. Each fills its parent. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { _, say } from "../../engine/i18n";
import type { Outline } from "../../engine/python_types";
import { UNOBSERVED } from "../file_panel";
import type { Answer } from "../viewer/use_answer";
import { useQuery } from "../viewer/use_query";
import { Letters } from "./letters";
import type { Design, Mark } from "./marks";
import { pictureUrl } from "./pictures";
import type { Board } from "./use_board";

const LONGEST_TEXT = 10_000;
/** Typing is quicker than this, and a dragged edge still looks live. */
const LETTERS_DELAY_MS = 40;

type Of<Kind, Item = Design> = Item & { kind: Kind };

export function DesignArt({ design, board }: { design: Design; board: Board }) {
  const { colour, box } = design;
  switch (design.kind) {
    case "label":
      return <LabelArt design={design} board={board} />;
    case "image":
      return <img class="mark-art" src={pictureUrl(board.pictures[design.picture] ?? "")} alt="" />;
    case "highlight":
      return <span class="mark-art mark-highlight" style={{ background: colour }} />;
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
  if (design.kind === "box")
    return `M${inset} ${inset}H${width - inset}V${height - inset}H${inset}Z`;
  return design.strokes
    .map((points) => `M${points.map(([x, y]) => `${x * width} ${y * height}`).join("L")}`)
    .join("");
}

export function useLetters({ tool, file }: Board, options: object): Answer<Outline> {
  return useQuery(tool, "letters", file, { ...options }, LETTERS_DELAY_MS);
}

function LabelArt({ design, board }: { design: Of<"label">; board: Board }) {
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
      class="mark-typing"
      style={{ color: mark.colour, fontSize: `${mark.size * scale}px` }}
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
