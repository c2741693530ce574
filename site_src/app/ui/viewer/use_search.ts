import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Paging } from "./pager";
import { folded, patternOf } from "./text_search";
import type { PageTexts } from "./use_page_texts";
import { TYPING_DELAY_MS } from "./use_query";

const REPORT_MS = 200;

/** The `nth` match on the page at `index`. */
export interface Hit {
  index: number;
  nth: number;
}

export interface Search {
  query: string;
  setQuery(query: string): void;
  /** In the order of the pages. More come while `state` is "reading". */
  hits: Hit[];
  state: "reading" | "done" | "no_text";
  current: (Hit & { isShown: boolean }) | null;
  step(by: 1 | -1): void;
}

/** Searches onward from the page in view, so that the nearest match shows at once. */
export function useSearch(pages: PageTexts, { page, onPage }: Paging): Search {
  const [query, setQuery] = useState("");
  const [found, setFound] = useState<Pick<Search, "hits" | "state">>({ hits: [], state: "done" });
  const [current, setCurrent] = useState<Search["current"]>(null);
  const texts = useMemo(() => new Map<number, string>(), [pages]);
  const turn = useRef(onPage);
  turn.current = onPage;

  const show = (hit: Hit) => {
    setCurrent({ ...hit, isShown: false });
    turn.current(hit.index);
  };
  const read = async (wanted: RegExp, signal: AbortSignal) => {
    const [onward, before]: [Hit[], Hit[]] = [[], []];
    let reported = performance.now();
    for (let count = 0; count < pages.count; count++) {
      const index = (page + count) % pages.count;
      if (!texts.has(index)) texts.set(index, folded(await pages.read(index).catch(() => "")));
      if (signal.aborted) return;
      const hits = (texts.get(index)?.match(wanted) ?? []).map((_found, nth) => ({ index, nth }));
      if (hits[0] && onward.length + before.length === 0) show(hits[0]);
      (index < page ? before : onward).push(...hits);
      if (performance.now() - reported < REPORT_MS) continue;
      reported = performance.now();
      setFound({ hits: [...before, ...onward], state: "reading" });
    }
    const hasText = [...texts.values()].some(Boolean);
    setFound({ hits: [...before, ...onward], state: hasText ? "done" : "no_text" });
  };

  useEffect(() => {
    const wanted = patternOf(query);
    if (!wanted && found.state === "done" && found.hits.length === 0) return;
    setCurrent(null);
    setFound({ hits: [], state: wanted ? "reading" : "done" });
    const controller = new AbortController();
    const timer = setTimeout(() => wanted && read(wanted, controller.signal), TYPING_DELAY_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [query, pages]);

  const step = (by: 1 | -1) => {
    const next = found.hits.at((positionOf(current, found.hits) + by) % found.hits.length);
    if (next) show(next);
  };
  return { query, setQuery, ...found, current, step };
}

export function positionOf(hit: Hit | null, hits: Hit[]): number {
  return hits.findIndex(({ index, nth }) => index === hit?.index && nth === hit.nth);
}
