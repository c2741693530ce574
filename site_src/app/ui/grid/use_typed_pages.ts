import { useMemo } from "preact/hooks";
import { readPages } from "../../engine/engine";
import type { Problem } from "../../engine/outcomes";
import { range } from "../viewer/numbers";
import { useAnswer } from "../viewer/use_answer";
import { rangeText, type Slot } from "./range_text";

/** Enough for every step that Undo can take back. */
const MOST_MEANINGS = 300;
const NO_SLOTS: Slot[] = [];

/** What each text means in a document of some length, so that Undo need not wait for the engine. */
const meanings = new Map<string, Slot[]>();

export interface TypedPages {
  /** What the text means. Empty until that is known: never what another text meant. */
  slots: Slot[];
  loading: boolean;
  problem: Problem | null;
}

/** The pages that a typed range stands for. */
export function useTypedPages(typed: unknown, count: number): TypedPages {
  const text = String(typed ?? "").trim();
  const known = useMemo(() => knownMeaning(text, count), [text, count]);
  const answer = useAnswer(() => meaningOf(text, count), [text, count]);
  if (known) return { slots: known, loading: false, problem: null };
  if (answer.loading) return { slots: NO_SLOTS, loading: true, problem: null };
  return { slots: answer.value ?? NO_SLOTS, loading: false, problem: answer.problem };
}

export async function meaningOf(text: string, count: number): Promise<Slot[]> {
  return knownMeaning(text, count) ?? remember(text, count, (await readPages(text, count)).flat());
}

/** The text to put in the field for these pages. It needs no reading afterwards. */
export function textFor(slots: Slot[], count: number, word?: string): string {
  const text = word ?? rangeText(slots);
  remember(text, count, slots);
  return text;
}

export function knownMeaning(text: string, count: number): Slot[] | undefined {
  if (text === "all") return range(0, count);
  return text ? meanings.get(`${count} ${text}`) : NO_SLOTS;
}

function remember(text: string, count: number, slots: Slot[]): Slot[] {
  meanings.set(`${count} ${text}`, slots);
  const [oldest = ""] = meanings.keys();
  if (meanings.size > MOST_MEANINGS) meanings.delete(oldest);
  return slots;
}
