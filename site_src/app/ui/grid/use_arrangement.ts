import { useEffect, useMemo, useState } from "preact/hooks";
import type { ToolOptions } from "../../engine/python_types";
import type { CountedFile } from "../../workspace/draft_store";
import { outdatedDraft, targetsOf } from "../../workspace/drafts";
import { useUndo } from "../file_panel";
import type { PanelProps } from "../panels";
import { range } from "../viewer/numbers";
import { type FilePage, pagesOf } from "../viewer/page_list";
import type { Sheet } from "./arrangement";
import { NO_PAGES, type Selection } from "./model";
import type { Slot } from "./range_text";
import { meaningOf, textFor, useTypedPages } from "./use_typed_pages";

/**
 * The sheets that the options describe, and a way to change them. Nothing but the options decides
 * the sheets: while their meaning is not known, there are none.
 */
export function useArrangement({ tool, files, options, setOptions }: PanelProps<"organize_pages">) {
  const listed = files.map(({ id }) => id).join();
  const pages = useMemo(() => pagesOf(files), [listed, files.map(({ name }) => name).join()]);
  const typed = useTypedPages(options.order, pages.length);
  const turned = useTypedPages(options.turned_pages ?? options.order, pages.length);
  const { turns } = options;
  const outdated = outdatedDraft(tool);
  // Page numbers run on through every file, so they mean nothing while one of them is shut.
  const isReady = targetsOf(tool).length === files.length;
  const loading = typed.loading || turned.loading || outdated !== null || !isReady;
  const problem = loading ? null : (typed.problem ?? turned.problem);
  const isKnown = !loading && !problem;
  const sheets = useMemo(
    () => (isKnown ? sheetsOf(typed.slots, turned.slots, turns) : null),
    [isKnown, typed.slots, turned.slots, turns],
  );
  const { commit, forget, ...history } = useUndo(options, setOptions);

  // A selection is of places, so it goes when anything else moves the pages: typing, Undo, an agent.
  const occasionOf = (order: unknown) => `${listed} ${order}`;
  const occasion = occasionOf(options.order);
  const [selection, setSelection] = useState({ occasion, places: NO_PAGES });
  if (selection.occasion !== occasion) setSelection({ occasion, places: NO_PAGES });

  const optionsFor = (next: Sheet[]): ToolOptions["organize_pages"] => {
    const slots = next.map(({ slot }) => slot);
    const isWhole = slots.length === pages.length && slots.every((slot, at) => slot === at);
    const order = textFor(slots, pages.length, isWhole ? "all" : undefined);
    const degrees = turnsOf(next);
    return { order, turns: degrees, turned_pages: degrees && order };
  };

  useEffect(() => forget(), [listed]);
  useEffect(() => {
    if (!outdated || !isReady) return;
    let isWanted = true;
    readArrangement(outdated.options, outdated.among).then(
      (it) => isWanted && setOptions(optionsFor(carriedOver(it.sheets, it.pages, pages))),
      () => isWanted && setOptions({ order: "all", turns: null, turned_pages: null }),
    );
    return () => {
      isWanted = false;
    };
  }, [listed, isReady, outdated === null]);

  return {
    pages,
    sheets,
    selected: selection.occasion === occasion ? selection.places : NO_PAGES,
    isReady,
    problem,
    select: (places: Selection) => setSelection({ occasion, places }),
    arrange(next: Sheet[], places: Selection) {
      const patch = optionsFor(next);
      setSelection({ occasion: occasionOf(patch.order), places });
      commit(patch);
    },
    history,
  };
}

async function readArrangement(
  options: Partial<ToolOptions["organize_pages"]>,
  among: CountedFile[],
) {
  const pages = among.flatMap(({ id, pageCount }) =>
    range(0, pageCount ?? 0).map((page) => keyOf(id, page)),
  );
  const read = (text: unknown) => meaningOf(String(text).trim(), pages.length);
  const slots = await read(options.order ?? "all");
  const turned = options.turned_pages ? await read(options.turned_pages) : slots;
  return { pages, sheets: sheetsOf(slots, turned, options.turns ?? null) };
}

function keyOf(id: string, page: number): string {
  return `${id} ${page}`;
}

/** As the tool reads them: each use of a page takes the next of that page's turns. */
function sheetsOf(slots: Slot[], turned: Slot[], turns: number[] | null): Sheet[] {
  const places = Map.groupBy(turned.keys(), (at) => turned[at]);
  return slots.map((slot) => {
    const turn = turns?.[places.get(slot)?.shift() ?? -1] ?? 0;
    return { slot, turn };
  });
}

function turnsOf(sheets: Sheet[]): number[] | null {
  const length = sheets.findLastIndex(({ turn }) => turn !== 0) + 1;
  return length ? sheets.slice(0, length).map(({ turn }) => turn) : null;
}

/**
 * The order counts through all the files, so it is renumbered when they change. A new file's
 * pages go at the end, and pages that were never moved follow the list of files.
 */
function carriedOver(sheets: Sheet[], before: string[], pages: FilePage[]): Sheet[] {
  const keys = pages.map(({ file, page }) => keyOf(file.id, page));
  const slots = new Map(keys.map((key, slot) => [key, slot]));
  const known = new Set(before);
  const kept = sheets.flatMap((sheet) => {
    const slot = sheet.slot === null ? null : slots.get(before[sheet.slot] ?? "");
    return slot === undefined ? [] : [{ ...sheet, slot }];
  });
  const added = keys.flatMap((key, slot) => (known.has(key) ? [] : [{ slot, turn: 0 }]));
  const wasInOrder = sheets.every(
    ({ slot }, at) => slot !== null && slot >= (sheets[at - 1]?.slot ?? 0),
  );
  const all = [...kept, ...added];
  return wasInOrder ? all.sort((one, other) => Number(one.slot) - Number(other.slot)) : all;
}
