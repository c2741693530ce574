import { useLayoutEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { isSheetUp } from "../desk/drawers";
import { UNOBSERVED } from "../file_panel";
import { LONGEST_TEXT } from "./mark_art";
import type { Mark } from "./marks";
import type { Board } from "./use_board";

/** The words of the selected note, or of an annotation that the file has already. */
export function CommentBox({
  board,
  mark,
}: {
  board: Board;
  mark: Mark & { kind: "note" | "stored" };
}) {
  const input = useRef<HTMLTextAreaElement>(null);
  const isEditing = board.editingId === mark.id;
  useLayoutEffect(() => {
    if (isEditing) input.current?.focus();
  }, [isEditing, isSheetUp.value]); // In a closed side panel it cannot take the focus yet.
  const original = mark.kind === "stored" ? mark.original : null;
  const label = original?.subtype === "FreeText" ? _("Text") : _("Comment");
  const finish = () => {
    board.edit(null);
    if (mark.kind === "note" && !mark.text.trim()) board.discard(mark);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const grip = `[data-item="${mark.id}"] .editor-grip`;
    if (event.key === "Escape") document.querySelector<HTMLElement>(grip)?.focus();
  };
  return (
    <textarea
      ref={input}
      {...UNOBSERVED}
      class="input"
      rows={4}
      aria-label={label}
      placeholder={label}
      maxLength={LONGEST_TEXT}
      value={mark.text ?? original?.text}
      onInput={(event) => board.change({ ...mark, text: event.currentTarget.value }, mark.id)}
      onBlur={() => document.hasFocus() && finish()}
      onKeyDown={onKeyDown}
    />
  );
}
