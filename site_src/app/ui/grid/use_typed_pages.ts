import { useMemo, useRef } from "preact/hooks";
import { readPages } from "../../engine/engine";
import type { Problem } from "../../engine/outcomes";
import { range } from "../viewer/numbers";
import { useAnswer } from "../viewer/use_answer";
import { rangeText, type Slot } from "./range_text";

export interface TypedPages {
  /** What the text means. Until that is known, what it last meant. */
  slots: Slot[];
  loading: boolean;
  problem: Problem | null;
  /** The text to put in the field for these pages. It needs no reading afterwards. */
  textFor(slots: Slot[], word?: string): string;
}

/** Keeps a grid in step with a typed range, in both directions. */
export function useTypedPages(typed: unknown, count: number): TypedPages {
  const text = String(typed ?? "").trim();
  const written = useRef<{ text: string; count: number; slots: Slot[] } | null>(null);
  const lastMeaning = useRef<Slot[]>([]);
  const obvious = useMemo(() => ({ "": [], all: range(0, count) })[text], [text, count]);
  const isOwn = written.current?.text === text && written.current.count === count;
  const known = isOwn ? written.current?.slots : Array.isArray(obvious) ? obvious : undefined;
  const answer = useAnswer(
    async () => known ?? (await readPages(text, count)).flat(),
    [text, count],
  );
  const loading = !known && answer.loading;
  if (!loading) lastMeaning.current = known ?? answer.value ?? [];

  return {
    slots: lastMeaning.current,
    loading,
    problem: known || loading ? null : answer.problem,
    textFor(slots, word) {
      written.current = { text: word ?? rangeText(slots), count, slots };
      return written.current.text;
    },
  };
}
