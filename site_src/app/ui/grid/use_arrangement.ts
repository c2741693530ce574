import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PanelProps } from "../panels";
import { type FilePage, pagesOf } from "../viewer/page_list";
import type { Sheet } from "./arrangement";
import type { Selection } from "./model";
import { useTypedPages } from "./use_typed_pages";

const MOST_UNDOS = 100;
const NOTHING: Selection = new Set();

/** The sheets that the `order` and `turns` options describe, and a way to change them. */
export function useArrangement({ files, options, setOptions }: PanelProps) {
  const pages = useMemo(() => pagesOf(files), [files.map(({ id, name }) => [id, name]).join()]);
  const typed = useTypedPages(options.order, pages.length);
  const turns = options.turns as number[] | null;
  // A selection is of places, so it means nothing once another order has been typed.
  const [selection, setSelection] = useState({ order: options.order, places: NOTHING });
  const selected = selection.order === options.order ? selection.places : NOTHING;
  const sheets = useMemo(
    () =>
      typed.slots.map((slot, at) => ({ slot, turn: turns?.[at] ?? 0, selected: selected.has(at) })),
    [typed.slots, turns, selected],
  );
  const [undos, setUndos] = useState<{ order: typeof options.order; sheets: Sheet[] }[]>([]);

  // Turns are kept by place, so when another order is typed they must follow their pages.
  const turned = useRef({ turns, sheets });
  const set = (order: typeof options.order, next: Sheet[]) => {
    turned.current = { turns: turnsOf(next), sheets: next };
    setOptions({ order, turns: turned.current.turns });
  };

  const write = (next: Sheet[]) => {
    const slots = next.map(({ slot }) => slot);
    const isWhole = slots.length === pages.length && slots.every((slot, at) => slot === at);
    const order = typed.textFor(slots, isWhole ? "all" : undefined);
    setSelection({ order, places: placesOf(next, (sheet) => sheet.selected) });
    set(order, next);
  };

  const shown = useRef({ pages, sheets });
  useEffect(() => {
    const before = shown.current;
    shown.current = { pages, sheets };
    if (before.pages === pages) return;
    setUndos([]);
    const wasEdited = options.order !== "all" || Boolean(turns?.length);
    const sharesFile = files.some(({ id }) => before.pages.some(({ file }) => file.id === id));
    if (wasEdited && sharesFile && before.sheets.length > 0) {
      write(carriedOver(before.sheets, before.pages, pages));
    }
  }, [pages, sheets]);

  useEffect(() => {
    if (typed.loading || sheets.length === 0) return;
    const before = turned.current;
    if (before.turns !== turns || before.sheets.length === 0) turned.current = { turns, sheets };
    else if (turns?.length) {
      const followed = turnsOf(withTurnsOf(before.sheets, sheets));
      if (String(followed) === String(turnsOf(sheets))) return;
      before.turns = followed;
      setOptions({ turns: followed });
    }
  }, [typed.slots, typed.loading, turns]);

  return {
    pages,
    sheets,
    selected,
    loading: typed.loading,
    problem: typed.problem,
    select: (places: Selection) => setSelection({ order: options.order, places }),
    arrange(next: Sheet[]) {
      setUndos([...undos.slice(-MOST_UNDOS), { order: options.order, sheets }]);
      write(next);
    },
    canUndo: undos.length > 0,
    undo() {
      const last = undos.at(-1);
      if (last) set(last.order, last.sheets);
      setUndos(undos.slice(0, -1));
    },
  };
}

function placesOf(sheets: Sheet[], test: (sheet: Sheet) => boolean): Selection {
  return new Set(sheets.flatMap((sheet, at) => (test(sheet) ? [at] : [])));
}

function turnsOf(sheets: Sheet[]): number[] {
  return sheets
    .slice(0, sheets.findLastIndex(({ turn }) => turn !== 0) + 1)
    .map(({ turn }) => turn);
}

function withTurnsOf(before: Sheet[], sheets: Sheet[]): Sheet[] {
  const earlier = Map.groupBy(before, ({ slot }) => slot);
  return sheets.map((sheet) => ({ ...sheet, turn: earlier.get(sheet.slot)?.shift()?.turn ?? 0 }));
}

/**
 * The order counts through all the files, so it is renumbered when they change. A new file's
 * pages go at the end, and an order that was never changed follows the list of files.
 */
function carriedOver(sheets: Sheet[], before: FilePage[], pages: FilePage[]): Sheet[] {
  const keyOf = (page: FilePage | undefined) => `${page?.file.id} ${page?.page}`;
  const slots = new Map(pages.map((page, slot) => [keyOf(page), slot]));
  const known = new Set(before.map(keyOf));
  const kept = sheets.flatMap((sheet) => {
    const slot = sheet.slot === null ? null : slots.get(keyOf(before[sheet.slot]));
    return slot === undefined ? [] : [{ ...sheet, slot }];
  });
  const added = pages.flatMap((page, slot) =>
    known.has(keyOf(page)) ? [] : [{ slot, turn: 0, selected: false }],
  );
  const wasWhole = sheets.length === before.length && sheets.every(({ slot }, at) => slot === at);
  const all = [...kept, ...added];
  return wasWhole ? all.sort((one, other) => Number(one.slot) - Number(other.slot)) : all;
}
