import copyPlus from "lucide-static/icons/copy-plus.svg";
import textCursor from "lucide-static/icons/text-cursor.svg";
import type { ComponentChildren } from "preact";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Inspector, PlacedList } from "../editor/inspector";
import { repeatedOnEveryPage } from "../editor/repeating";
import { isNarrow } from "../screen";
import { CommentBox } from "./comment_box";
import { inBox, kindOf, type Mark, nameOf, newId } from "./marks";
import type { Board } from "./use_board";

interface MarkInspectorProps {
  board: Board;
  /** The name of the instrument in hand, if there is one. */
  instrument?: string;
  /** What to do, while nothing has been placed. */
  hint: string;
  /** The look of the selected mark, or else of the next one. */
  children: ComponentChildren;
}

/** The selected mark's settings, or else the instrument's and a list of the marks. */
export function MarkInspector({ board, instrument, hint, children }: MarkInspectorProps) {
  const { selected } = board;
  if (selected) {
    return (
      <Inspector
        title={kindOf(selected)}
        itemId={selected.id}
        onRemove={() => board.remove(selected)}
      >
        {(selected.kind === "note" || selected.kind === "stored") && (
          <CommentBox board={board} mark={selected} />
        )}
        {children}
        <Actions board={board} mark={selected} />
      </Inspector>
    );
  }
  const items = board.marks
    .filter((mark) => !(mark.kind === "stored" && mark.is_deleted))
    .map((mark) => ({ id: mark.id, page: mark.page, label: nameOf(mark) }));
  const show = ({ id, page }: (typeof items)[number]) => {
    board.setPage(page);
    board.select(id);
  };
  return (
    <Inspector title={instrument ?? _("On the pages")}>
      {children}
      {!(instrument && isNarrow.value) && <PlacedList {...{ items, hint }} onShow={show} />}
    </Inspector>
  );
}

function Actions({ board, mark }: { board: Board; mark: Mark }) {
  if (mark.kind === "stored" || mark.kind === "highlight") return null;
  const repeat = async () => {
    const alike = board.marks.filter(({ kind }) => kind === mark.kind);
    const places = await repeatedOnEveryPage(board.file, mark, alike);
    const copies = places.map(({ page, box }) => ({ ...inBox(mark, box), id: newId(), page }));
    board.commit([...board.marks, ...copies]);
  };
  return (
    <>
      {mark.kind === "text" && (
        <Button size="small" icon={textCursor} onClick={() => board.retype(mark)}>
          {_("Edit the text")}
        </Button>
      )}
      {board.file.pageCount !== 1 && (
        <Button size="small" icon={copyPlus} onClick={repeat}>
          {_("Repeat on every page")}
        </Button>
      )}
    </>
  );
}
