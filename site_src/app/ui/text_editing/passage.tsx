import { useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { ShownPassage, TextEdit } from "../../engine/python_types";
import { ItemFrame } from "../editor/item_frame";
import { boxStyle, type PageView } from "../editor/model";
import { newId } from "../marking/marks";
import { TypingBox } from "./typing_box";
import { type Edits, isSame } from "./use_edits";

const LONGEST_LABEL = 80;

interface PassageProps {
  edits: Edits;
  view: PageView;
  index: number;
  original: ShownPassage;
  /** As Python last set it, which may be a few letters behind. */
  edited: ShownPassage | undefined;
}

/** A paragraph: a button that starts typing, the box that is typed in, or a frame to move. */
export function Passage({ edits, view, index, original, edited }: PassageProps) {
  const part = { kind: "text", page: view.page, index } as const;
  const run = useRef("");
  const edit = edits.of(part);
  const text = edit?.text ?? textOf(original);
  const passage = upToDate((edit && edited) ?? original, text, edit);
  const selection = isSame(edits.selection, part) ? edits.selection : null;
  const label = _("Text: {text}", { text: text.slice(0, LONGEST_LABEL) });
  const classes = edit && edited?.overflows ? "overflowing" : "";

  const change = (patch: Partial<TextEdit>, step?: string) => {
    const next = { ...part, text, box: edit?.box ?? null, ...patch };
    if (next.text === textOf(original) && !next.box) edits.drop(part, step);
    else edits.put(next, step);
  };
  const type = (event?: MouseEvent) => {
    run.current = newId();
    const typing = event?.detail ? { x: event.clientX, y: event.clientY } : "end";
    edits.select({ ...part, typing });
  };

  if (selection?.typing) {
    const stop = () => edits.select((now) => (now === selection ? part : now));
    return (
      <>
        <span class={`passage-outline ${classes}`} style={boxStyle(passage.box, view)} />
        <TypingBox
          {...{ passage, view }}
          start={selection.typing}
          onInput={(typed) => change({ text: typed }, run.current)}
          onEscape={() => edits.select({ ...part, focused: true })}
          onBlur={stop}
        />
      </>
    );
  }
  if (selection) {
    return (
      <ItemFrame
        item={{
          id: `text-${view.page}-${index}`,
          page: view.page,
          box: passage.box,
          label,
          classes,
        }}
        view={view}
        selected
        focused={selection.focused}
        content={() => null}
        onSelect={() => {}}
        onChange={(box) => change({ box })}
        onRemove={() => change({ text: "" })}
        onActivate={type}
      />
    );
  }
  return (
    <button
      type="button"
      class={`passage ${classes}`}
      style={boxStyle(passage.ink, view)}
      aria-label={label}
      onClick={type}
    />
  );
}

function textOf({ spans }: ShownPassage): string {
  return spans.map(([text]) => text).join("");
}

/** Typing must go on from the latest text, even if its styles have not arrived. */
function upToDate(passage: ShownPassage, text: string, edit?: TextEdit): ShownPassage {
  const box = { ...passage.box, ...edit?.box, height: passage.box.height };
  const first = passage.spans.slice(0, 1);
  const isCurrent = textOf(passage) === text;
  return {
    ...passage,
    box,
    spans: isCurrent ? passage.spans : first.map(([, look]) => [text, look]),
  };
}
