import copyPlus from "lucide-static/icons/copy-plus.svg";
import textCursor from "lucide-static/icons/text-cursor.svg";
import undo from "lucide-static/icons/undo-2.svg";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { sizeOf } from "../../engine/previews";
import { announce } from "../announcer";
import { Button } from "../components/button";
import { centredOn } from "../editor/boxes";
import { middleOfView } from "../editor/input";
import type { Creation, PageView } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { DesignArt, TextArt } from "./mark_art";
import { inBox, type Mark, nameOf, newId } from "./marks";
import type { Board } from "./use_board";

/** The page with its marks on it. */
export function MarkEditor({ board, creation }: { board: Board; creation?: Creation | null }) {
  const { marks, selected } = board;
  const sheet = useRef<HTMLDivElement>(null);
  const items = marks.map((mark) => ({
    ...{ id: mark.id, page: mark.page, box: mark.box, mark },
    label: nameOf(mark),
    keepRatio: Boolean(mark.signature) || mark.kind === "image" || mark.kind === "label",
  }));

  // A mark that a button has placed can be moved with the arrow keys at once.
  useEffect(() => {
    if (!selected || board.editingId) return;
    const grip = `[data-item="${selected.id}"] .editor-grip`;
    sheet.current?.parentElement?.querySelector<HTMLElement>(grip)?.focus({ preventScroll: true });
  }, [selected?.id]);

  const overlay = (view: PageView) => {
    board.stage.current = { view, middle: () => middleOfView(sheet.current as Element, view) };
    return <Sheet sheet={sheet} onShown={board.notePageShown} />;
  };

  return (
    <div class="mark-editor">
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
        onActivate={({ mark }) => mark.kind === "text" && board.retype(mark)}
        creation={creation}
        overlay={overlay}
      />
      <div class="toolbar">
        <span class="muted">
          {ngettext("{count} item placed", "{count} items placed", marks.length)}
        </span>
        <span class="push" />
        {selected?.kind === "text" && (
          <Button size="small" icon={textCursor} onClick={() => board.retype(selected)}>
            {_("Edit the text")}
          </Button>
        )}
        {board.file.pageCount !== 1 && (
          <Button
            size="small"
            icon={copyPlus}
            disabled={!selected}
            onClick={() => selected && repeatOnEveryPage(board, selected)}
          >
            {_("Repeat on every page")}
          </Button>
        )}
        <Button size="small" icon={undo} disabled={!board.undo} onClick={() => board.undo?.()}>
          {_("Undo")}
        </Button>
      </div>
    </div>
  );
}

/** Covers the page, to be measured. */
function Sheet(props: { sheet: RefObject<HTMLDivElement | null>; onShown(shown: boolean): void }) {
  useEffect(() => {
    props.onShown(true);
    return () => props.onShown(false);
  }, []);
  return <div ref={props.sheet} class="mark-art" />;
}

/** Pages differ in size, so each copy lies at the same share of its page's width and height. */
async function repeatOnEveryPage(board: Board, mark: Mark): Promise<void> {
  const { file } = board;
  const pages = Array.from({ length: file.pageCount ?? 1 }, (_unused, page) => page);
  const { signal } = new AbortController();
  const sizes = await Promise.all(pages.map((page) => sizeOf(file, page, true, signal)));
  const { left, top, width, height } = mark.box;
  const own = sizes[mark.page] ?? mark.box;
  const [across, down] = [(left + width / 2) / own.width, (top + height / 2) / own.height];
  const copies = sizes.map((size, page) => {
    const box = centredOn({ x: across * size.width, y: down * size.height }, mark.box, size);
    return { ...inBox(mark, box), id: newId(), page };
  });
  const isThere = (copy: Mark) =>
    board.marks.some(
      ({ page, kind, box }) =>
        page === copy.page &&
        kind === copy.kind &&
        Math.hypot(box.left - copy.box.left, box.top - copy.box.top) < 1,
    );
  board.commit([
    ...board.marks,
    ...copies.filter((copy) => copy.page !== mark.page && !isThere(copy)),
  ]);
  announce(_("It is now on every page."));
}
