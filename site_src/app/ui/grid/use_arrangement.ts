import { useEffect, useMemo, useState } from "preact/hooks";
import { readPages } from "../../engine/engine";
import type { Options } from "../../engine/manifest";
import type { CountedFile } from "../../workspace/draft_store";
import { outdatedDraft, targetsOf } from "../../workspace/drafts";
import { useUndo } from "../file_panel";
import type { PanelProps } from "../panels";
import { range } from "../viewer/numbers";
import { type FilePage, pagesOf } from "../viewer/page_list";
import type { Sheet } from "./arrangement";
import type { Selection } from "./model";
import type { Slot } from "./range_text";
import { useTypedPages } from "./use_typed_pages";

const NOTHING: Selection = new Set();

/** The sheets that the options describe, and a way to change them. */
export function useArrangement({ tool, files, options, setOptions }: PanelProps) {
  const listed = files.map(({ id }) => id).join();
  const pages = useMemo(() => pagesOf(files), [listed, files.map(({ name }) => name).join()]);
  const typed = useTypedPages(options.order, pages.length);
  const turned = useTypedPages(options.turned_pages ?? options.order, pages.length);
  const turns = options.turns as number[] | null;
  // A selection is of places, so it means nothing once another order has been typed.
  const [selection, setSelection] = useState({ order: options.order, places: NOTHING });
  const selected = selection.order === options.order ? selection.places : NOTHING;
  const sheets = useMemo(
    () =>
      sheetsOf(typed.slots, turned.slots, turns).map((sheet, at) => ({
        ...sheet,
        selected: selected.has(at),
      })),
    [typed.slots, turned.slots, turns, selected],
  );
  const { commit, forget, ...history } = useUndo(options, setOptions);

  const write = (next: Sheet[], store: (patch: Options) => void = setOptions) => {
    const slots = next.map(({ slot }) => slot);
    const isWhole = slots.length === pages.length && slots.every((slot, at) => slot === at);
    const order = typed.textFor(slots, isWhole ? "all" : undefined);
    const degrees = turnsOf(next);
    const places = new Set(next.flatMap((sheet, at) => (sheet.selected ? [at] : [])));
    turned.textFor(slots, order);
    setSelection({ order, places });
    store({ order, turns: degrees, turned_pages: degrees && order });
  };

  const outdated = outdatedDraft(tool);
  const isReady = targetsOf(tool).length === files.length;
  useEffect(() => {
    forget();
    if (!outdated || !isReady) return;
    let isWanted = true;
    readArrangement(outdated.options, outdated.among).then(
      (before) => isWanted && write(carriedOver(before.sheets, before.pages, pages)),
      () => isWanted && setOptions({ order: "all", turns: null, turned_pages: null }),
    );
    return () => {
      isWanted = false;
    };
  }, [listed, isReady]);

  return {
    pages,
    sheets,
    selected,
    loading: typed.loading || turned.loading || outdated !== null,
    problem: typed.problem,
    select: (places: Selection) => setSelection({ order: options.order, places }),
    arrange: (next: Sheet[]) => write(next, commit),
    history,
  };
}

async function readArrangement(options: Options, among: CountedFile[]) {
  const pages = among.flatMap(({ id, pageCount }) =>
    range(0, pageCount ?? 0).map((page) => keyOf(id, page)),
  );
  const read = async (text: unknown) => (await readPages(String(text), pages.length)).flat();
  const slots = await read(options.order ?? "all");
  const turned = options.turned_pages ? await read(options.turned_pages) : slots;
  return { pages, sheets: sheetsOf(slots, turned, options.turns as number[] | null) };
}

function keyOf(id: string, page: number): string {
  return `${id} ${page}`;
}

/** As the tool reads them: each use of a page takes the next of that page's turns. */
function sheetsOf(slots: Slot[], turned: Slot[], turns: number[] | null): Sheet[] {
  const places = Map.groupBy(turned.keys(), (at) => turned[at]);
  return slots.map((slot) => {
    const turn = turns?.[places.get(slot)?.shift() ?? -1] ?? 0;
    return { slot, turn, selected: false };
  });
}

function turnsOf(sheets: Sheet[]): number[] | null {
  const length = sheets.findLastIndex(({ turn }) => turn !== 0) + 1;
  return length ? sheets.slice(0, length).map(({ turn }) => turn) : null;
}

/**
 * The order counts through all the files, so it is renumbered when they change. A new file's
 * pages go at the end, and an order that was never changed follows the list of files.
 */
function carriedOver(sheets: Sheet[], before: string[], pages: FilePage[]): Sheet[] {
  const keys = pages.map(({ file, page }) => keyOf(file.id, page));
  const slots = new Map(keys.map((key, slot) => [key, slot]));
  const known = new Set(before);
  const kept = sheets.flatMap((sheet) => {
    const slot = sheet.slot === null ? null : slots.get(before[sheet.slot] ?? "");
    return slot === undefined ? [] : [{ ...sheet, slot }];
  });
  const added = keys.flatMap((key, slot) =>
    known.has(key) ? [] : [{ slot, turn: 0, selected: false }],
  );
  const wasWhole = sheets.length === before.length && sheets.every(({ slot }, at) => slot === at);
  const all = [...kept, ...added];
  return wasWhole ? all.sort((one, other) => Number(one.slot) - Number(other.slot)) : all;
}
