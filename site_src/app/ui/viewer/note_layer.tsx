import messageSquareText from "lucide-static/icons/message-square-text.svg";
import x from "lucide-static/icons/x.svg";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Note, notesOn, type Remark } from "../../engine/display/notes";
import type { EngineFile } from "../../engine/engine";
import { _, language } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { Icon } from "../components/icon";
import { putBeside } from "./beside";
import { clamp } from "./numbers";
import type { FilePage } from "./page_list";
import { inShares } from "./pixels";
import { useAnswer } from "./use_answer";

/** A button for each note on a page, which opens it with its replies. */
export function NoteLayer({ file, page, turn }: FilePage<EngineFile> & { turn: number }) {
  const answer = useAnswer(() => notesOn(file, page, turn), [file.id, page, turn]);
  const notes = (!answer.loading && answer.value) || [];
  const layer = useRef<HTMLDivElement>(null);
  const [openId, setOpenId] = useState<string | null>(null);

  // Nothing covers a highlight, so that its words can be selected. A plain click on it opens it.
  useEffect(() => {
    const sheet = layer.current?.parentElement;
    const onClick = (event: MouseEvent) => {
      const isTaken = (event.target as Element).closest("a, button, [popover]");
      if (!sheet || isTaken || getSelection()?.type === "Range") return;
      const note = noteAt(event, sheet.getBoundingClientRect(), notes);
      if (note) setOpenId(note.id);
    };
    sheet?.addEventListener("click", onClick);
    return () => sheet?.removeEventListener("click", onClick);
  }, [answer.value, answer.loading]);

  return (
    <div ref={layer}>
      {notes.map((note) => (
        <NoteButton
          key={note.id}
          note={note}
          isOpen={note.id === openId}
          onOpen={() => setOpenId(note.id)}
          onClosed={() => setOpenId((id) => (id === note.id ? null : id))}
        />
      ))}
    </div>
  );
}

/** The smallest that lies under a pointer. */
function noteAt({ clientX, clientY }: MouseEvent, sheet: DOMRect, notes: Note[]) {
  const [across, down] = [
    (clientX - sheet.left) / sheet.width,
    (clientY - sheet.top) / sheet.height,
  ];
  const isIn = (share: number, start: number, length: number) =>
    share >= start && share <= start + length;
  return notes
    .filter(({ box }) => isIn(across, box.left, box.width) && isIn(down, box.top, box.height))
    .sort((one, other) => one.box.width * one.box.height - other.box.width * other.box.height)[0];
}

interface NoteProps {
  note: Note;
  isOpen: boolean;
  onOpen(): void;
  onClosed(): void;
}

function NoteButton({ note, isOpen, onOpen, onClosed }: NoteProps) {
  const { box, isSticky, author } = note;
  const [left, top] = isSticky
    ? [box.left + box.width / 2, box.top + box.height / 2]
    : [box.left + box.width, box.top];
  const label = author ? _("Note by {author}", { author }) : _("Note");
  return (
    <>
      <button
        type="button"
        class={isSticky ? "viewer-note" : "viewer-note on-markup"}
        style={inShares({ left: clamp(left, 0, 1), top: clamp(top, 0, 1) })}
        aria-label={label}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        title={isOpen ? undefined : note.text}
        onClick={onOpen}
      >
        <Icon svg={messageSquareText} />
      </button>
      {isOpen && <NoteCard {...{ note, label, onClosed }} />}
    </>
  );
}

function NoteCard({
  note,
  label,
  onClosed,
}: Pick<NoteProps, "note" | "onClosed"> & { label: string }) {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const popover = card.current as HTMLElement;
    const button = popover.previousElementSibling as HTMLElement;
    const view = button.closest(".viewer-view") as HTMLElement;
    const follow = () => {
      const [own, frame] = [button.getBoundingClientRect(), view.getBoundingClientRect()];
      if (own.bottom < frame.top || own.top > frame.bottom) onClosed();
      else putBeside(popover, button);
    };
    // A popover gives the focus back to where it was.
    button.focus();
    putBeside(popover, button);
    popover.showPopover();
    popover.focus({ preventScroll: true });
    view.addEventListener("scroll", follow);
    addEventListener("resize", follow);
    return () => {
      view.removeEventListener("scroll", follow);
      removeEventListener("resize", follow);
    };
  }, []);

  return (
    <div
      ref={card}
      class="viewer-popover viewer-note-card"
      popover="auto"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      dir={document.dir === "rtl" ? "rtl" : "ltr"}
      onToggle={(event) => event.newState === "closed" && onClosed()}
    >
      <IconButton icon={x} label={_("Close")} onClick={() => card.current?.hidePopover()} />
      {[note, ...note.replies].map((remark, at) => (
        <Said key={at} {...remark} />
      ))}
    </div>
  );
}

function Said({ author, date, text }: Remark) {
  return (
    <article>
      <header>
        <bdi translate={false}>{author || _("Note")}</bdi>
        {date && (
          <time dateTime={date.toISOString()}>
            {date.toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" })}
          </time>
        )}
      </header>
      {text && (
        <p dir="auto" translate={false}>
          {text}
        </p>
      )}
    </article>
  );
}
