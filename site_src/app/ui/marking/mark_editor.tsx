import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ngettext } from "../../engine/i18n";
import { middleOfView } from "../editor/input";
import type { Creation, PageView } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { DesignArt, TextArt } from "./mark_art";
import { inBox, type Mark, nameOf } from "./marks";
import type { Board } from "./use_board";

interface MarkEditorProps {
  board: Board;
  creation?: Creation | null;
  /** Over each page, under the marks. */
  layer?(view: PageView): ComponentChildren;
}

/** The pages with their marks on them. */
export function MarkEditor({ board, creation, layer }: MarkEditorProps) {
  const { marks, selected } = board;
  const root = useRef<HTMLDivElement>(null);
  const items = marks
    .filter(({ kind }) => kind !== "stored")
    .map((mark) => ({
      ...{ id: mark.id, page: mark.page, box: mark.box, mark },
      label: nameOf(mark),
      keepRatio: Boolean(mark.signature) || mark.kind === "image" || mark.kind === "label",
      fixed: mark.kind === "highlight" && mark.areas.length > 0,
      resizable: mark.kind !== "note",
      classes: mark.kind === "text" || mark.kind === "note" ? "has-text" : "",
    }));

  // A mark that a button has placed can be moved with the arrow keys at once.
  useEffect(() => {
    if (!selected || board.editingId) return;
    const grip = `[data-item="${selected.id}"] .editor-grip`;
    root.current?.querySelector<HTMLElement>(grip)?.focus({ preventScroll: true });
  }, [selected?.id]);

  const overlay = (view: PageView) => (
    <>
      {layer?.(view)}
      {view.page === board.page && <Sheet board={board} view={view} />}
    </>
  );
  const activate = (mark: Mark) => {
    if (mark.kind === "text") board.retype(mark);
    else if (mark.kind === "note") board.edit(mark.id);
  };

  return (
    <div ref={root} class="mark-editor" data-gesture={creation?.gesture}>
      <PageEditor
        file={board.file}
        page={board.page}
        onPage={board.setPage}
        items={items}
        renderItem={({ mark, box }, { scale }) => {
          const shown = inBox(mark, box);
          if (shown.kind === "text") return <TextArt mark={shown} board={board} scale={scale} />;
          return <DesignArt design={shown} board={board} />;
        }}
        selectedId={selected?.id}
        onSelect={board.select}
        onChange={({ mark }, box) => board.change(inBox(mark, box))}
        onRemove={({ mark }) => board.remove(mark)}
        onActivate={({ mark }) => activate(mark)}
        creation={creation}
        overlay={overlay}
      />
      <span class="visually-hidden" role="status">
        {ngettext("{count} item placed", "{count} items placed", items.length)}
      </span>
    </div>
  );
}

/** Covers the page in view, to be measured. */
function Sheet({ board, view }: { board: Board; view: PageView }) {
  const sheet = useRef<HTMLDivElement>(null);
  board.stage.current = { view, middle: () => middleOfView(sheet.current as Element, view) };
  useEffect(() => {
    board.notePageShown(true);
  }, []);
  return <div ref={sheet} class="mark-art" />;
}
