/** Writes pages as a person would type them. Reading is the engine's job. */

/** A page counted from 0, or null for a blank one. */
export type Slot = number | null;

/** Splits a list wherever a page does not follow the one before it. */
export function runsOf<Item extends Slot>(slots: Item[]): Item[][] {
  const runs: Item[][] = [];
  for (const slot of slots) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && typeof last === "number" && slot === last + 1) run.push(slot);
    else runs.push([slot]);
  }
  return runs;
}

/** `[0, 1, 2, 6, null]` is `1-3, 7, blank`. */
export function rangeText(slots: Slot[]): string {
  return runsOf(slots).map(runText).join(", ");
}

function runText([first, ...rest]: Slot[]): string {
  if (typeof first !== "number") return "blank";
  return rest.length > 0 ? `${first + 1}-${first + 1 + rest.length}` : String(first + 1);
}

/** For a sentence: the first few runs of these pages. */
export function namedPages(pages: number[], mostRuns: number): string {
  return firstFew(runsOf(pages).map(runText), mostRuns);
}

export function firstFew(items: string[], most: number): string {
  return [...items.slice(0, most), ...(items.length > most ? ["…"] : [])].join(", ");
}
