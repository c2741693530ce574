import type { Box, ComparedPage, Difference } from "../../engine/python_types";

export type Age = "old" | "new";
export const AGES: Age[] = ["old", "new"];

/** One step through a comparison. Boxes are in shares of the page. */
export interface Change {
  kind: "words" | "area" | "page";
  difference: Difference;
  /** The words just before it. */
  lead: string;
  old?: { words: string; boxes: Box[] };
  new?: { words: string; boxes: Box[] };
}

/** In reading order. Words that replace others are one change with them. */
export function changesIn(difference: Difference): Change[] {
  if (!difference.old || !difference.new) return [{ kind: "page", difference, lead: "" }];
  const words = new Map<number, Change>();
  for (const age of AGES) {
    const side = difference[age] as ComparedPage;
    for (const [at, { place, lead, boxes }] of side.spots.entries()) {
      const change = words.get(place) ?? { kind: "words", difference, lead };
      words.set(place, { ...change, [age]: { words: side.passages[at], boxes } });
    }
  }
  const areas = difference.areas.map((box): Change => {
    const both = { words: "", boxes: [box] };
    return { kind: "area", difference, lead: "", old: both, new: both };
  });
  return [...[...words].sort(([a], [b]) => a - b).map(([_place, change]) => change), ...areas];
}

/** Where to look on that side: words that it lacks would stand about where the other has them. */
export function placeOf(change: Change, age: Age): Box | undefined {
  return (change[age] ?? change.old ?? change.new)?.boxes[0];
}

export function pageOf({ difference }: Change): number {
  return ((difference.new ?? difference.old) as ComparedPage).page + 1;
}
