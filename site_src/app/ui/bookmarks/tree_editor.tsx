import arrowDown from "lucide-static/icons/arrow-down.svg";
import arrowUp from "lucide-static/icons/arrow-up.svg";
import indentLess from "lucide-static/icons/list-indent-decrease.svg";
import indentMore from "lucide-static/icons/list-indent-increase.svg";
import plus from "lucide-static/icons/plus.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { Button, IconButton } from "../components/button";
import { Grip } from "../components/grip";
import { type History, UndoButtons } from "../editor/bar";
import { Thumbnail } from "../viewer/thumbnail";
import { RowView } from "./row_view";
import type { Row } from "./rows";
import * as tree from "./rows";

/** A longer outline starts folded, and is drawn this many rows at a time. */
const ROWS_AT_A_TIME = 150;
const PREVIEW_SIZE = 250;

interface TreeEditorProps {
  file: WorkFile;
  rows: Row[];
  /** `run` names the field that is being typed into. */
  onEdit(rows: Row[], run?: string): void;
  history: History;
}

export function TreeEditor({ file, rows, onEdit, history }: TreeEditorProps) {
  const pageCount = file.pageCount ?? 1;
  const list = useRef<HTMLUListElement>(null);
  const [selectedId, select] = useState(rows[0]?.id);
  const [focusWanted, wantFocus] = useState<{ id: number } | null>(null);
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const [folded, setFolded] = useState(() => foldedAtFirst(rows));
  const index = rows.findIndex(({ id }) => id === selectedId);
  const selected = rows[index];
  const unfolded = tree.unfolded(rows, folded);
  const shown = unfolded.slice(0, Math.max(limit, unfolded.indexOf(index) + 2));

  useLayoutEffect(() => {
    list.current?.querySelector<HTMLElement>(`[data-row="${focusWanted?.id}"] input`)?.focus();
  }, [focusWanted]);

  const focusOn = (row: Row | undefined) => {
    if (!row) return;
    select(row.id);
    wantFocus({ id: row.id });
  };
  const commit = (next: Row[], id: number | undefined) => {
    const at = next.findIndex((row) => row.id === id);
    const opened = tree.ancestors(next, at).map((row) => row.id);
    setFolded(new Set([...folded].filter((other) => !opened.includes(other))));
    onEdit(next);
    select(id);
  };
  const add = () => {
    const row = tree.toRow({
      title: "",
      level: selected?.level ?? 0,
      page: selected?.page ?? 0,
      origin: null,
      top: 0,
    });
    commit(rows.toSpliced(selected ? tree.branchEnd(rows, index) : rows.length, 0, row), row.id);
    focusOn(row);
  };
  const remove = () => {
    const next = tree.withoutBranch(rows, index);
    commit(next, (next[index] ?? next.at(-1))?.id);
  };
  const toggle = (id: number) => {
    const next = new Set(folded);
    if (!next.delete(id)) next.add(id);
    setFolded(next);
  };
  // A drag keeps this function from its start, so all of it is one step from these rows.
  const dragTo = (at: number, place: number) => {
    const { id } = rows[at] as Row;
    const others = shown.filter((other) => other < at || other >= tree.branchEnd(rows, at));
    const [above, below] = [place - 1, place].map((it) => rows[others[it] ?? -1]);
    const next = below ?? rows[unfolded[shown.length] ?? -1];
    setFolded(new Set([...folded, id]));
    onEdit(tree.moveBetween(rows, at, above, next));
  };
  const moves = [
    { key: "ArrowUp", icon: arrowUp, label: _("Move up"), edit: tree.moveUp },
    { key: "ArrowDown", icon: arrowDown, label: _("Move down"), edit: tree.moveDown },
    { key: "ArrowLeft", icon: indentLess, label: _("Move out a level"), edit: tree.outdent },
    {
      key: "ArrowRight",
      icon: indentMore,
      label: _("Move under the one above"),
      edit: tree.indent,
    },
  ].map(({ edit, ...move }) => ({ ...move, result: selected ? edit(rows, index) : null }));

  const onKeyDown = (event: KeyboardEvent) => {
    const move = event.altKey && event.shiftKey && moves.find(({ key }) => key === event.key);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (move) {
      if (move.result) commit(move.result, selectedId);
      focusOn(selected);
    } else if (step) focusOn(rows[unfolded[unfolded.indexOf(index) + step] ?? index]);
    else if (event.key === "Enter") add();
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div class="toolbar">
        <Button size="small" icon={plus} onClick={add}>
          {_("Add a bookmark")}
        </Button>
        <span class="row bookmark-moves">
          {moves.map(({ key, icon, label, result }) => (
            <IconButton
              key={key}
              {...{ icon, label }}
              aria-disabled={!result}
              onClick={() => result && commit(result, selectedId)}
            />
          ))}
          <IconButton
            icon={trash}
            label={_("Remove it, with the bookmarks under it")}
            aria-disabled={!selected}
            onClick={() => selected && remove()}
          />
          <UndoButtons {...history} />
        </span>
        <span class="muted push">
          {ngettext("{count} bookmark", "{count} bookmarks", rows.length)}
        </span>
      </div>
      <div class="bookmark-desk">
        <div class="bookmark-list" data-scrolls>
          {rows.length === 0 && (
            <p class="viewer-nothing">{_("There are no bookmarks. Add one, or import a list.")}</p>
          )}
          <ul ref={list} class="bookmark-rows">
            {shown.map((at, place) => {
              const row = rows[at] as Row;
              return (
                <RowView
                  key={row.id}
                  {...{ row, pageCount, onKeyDown }}
                  grip={
                    <Grip
                      name={row.title}
                      index={place}
                      count={shown.length}
                      onMove={(to) => dragTo(at, to)}
                    />
                  }
                  isSelected={at === index}
                  isOpen={tree.hasChildren(rows, at) ? !folded.has(row.id) : null}
                  onToggle={() => toggle(row.id)}
                  onSelect={() => select(row.id)}
                  onChange={(changed) =>
                    onEdit(rows.with(at, changed), `${row.id} ${changed.page === row.page}`)
                  }
                />
              );
            })}
          </ul>
          {shown.length < unfolded.length && (
            <Button size="small" onClick={() => setLimit(shown.length + ROWS_AT_A_TIME)}>
              {_("Show more")}
            </Button>
          )}
        </div>
        <Target file={file} page={selected ? selected.page : 0} />
      </div>
      <details class="fold viewer-keys">
        <summary>{_("Keyboard")}</summary>
        <p>
          {_(
            "Enter adds a bookmark. The up and down arrows go to another. Alt and Shift with an arrow key move it.",
          )}
        </p>
      </details>
    </>
  );
}

function foldedAtFirst(rows: Row[]): Set<number> {
  const parents = rows.filter((_row, index) => tree.hasChildren(rows, index));
  return new Set(rows.length > ROWS_AT_A_TIME ? parents.map(({ id }) => id) : []);
}

function Target({ file, page }: { file: WorkFile; page: number | null }) {
  const exists = page !== null && page >= 0 && page < (file.pageCount ?? 1);
  return (
    <div class="bookmark-target well">
      {exists && <Thumbnail file={file} page={page} size={PREVIEW_SIZE} />}
      <p class="muted">
        {exists ? _("Page {page}", { page: page + 1 }) : _("It leads to no page of this file.")}
      </p>
    </div>
  );
}
