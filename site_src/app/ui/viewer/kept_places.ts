/** Where the person was in each document, whichever tool or version of it is on show. */

import type { EngineFile } from "../../engine/engine";
import { history, undone } from "../../workspace/history";
import type { Spot, Spread, ZoomLevel } from "./column";
import type { FilePage } from "./page_list";

/** How the pages are shown. It changes nothing in the file. */
export interface Look {
  level: ZoomLevel;
  /** Clockwise degrees. */
  turn: number;
  spread: Spread;
}

export interface ReadingPlace {
  spot: Spot;
  look: Look;
}

export const USUAL_LOOK: Look = { level: "auto", turn: 0, spread: "single" };

/** By document, the latest last. A spot's index counts the pages of that document alone. */
const places = new Map<string, ReadingPlace>();

export function keepPlace(
  { file, page }: FilePage<EngineFile>,
  { spot, look }: ReadingPlace,
): void {
  const key = documentOf(file);
  places.delete(key);
  places.set(key, { spot: { ...spot, index: page }, look });
}

/** In whichever of these pages' documents was read last. */
export function keptPlace(pages: FilePage<EngineFile>[]): ReadingPlace | undefined {
  const files = new Set(pages.map(({ file }) => file));
  const ids = new Map([...files].map((file) => [documentOf(file), file.id]));
  const [key = "", place] = [...places].findLast(([document]) => ids.has(document)) ?? [];
  if (!place) return undefined;
  const indexOf = (wanted: number) =>
    pages.findIndex(({ file, page }) => file.id === ids.get(key) && page === wanted);
  const index = indexOf(place.spot.index);
  // A later version may no longer have that page.
  return {
    ...place,
    spot: index < 0 ? { index: Math.max(0, indexOf(0)) } : { ...place.spot, index },
  };
}

/** The id of a file's first version. A merge, or a part of a split, is a document of its own. */
function documentOf({ id, kind }: EngineFile): string {
  const entry = [...history.peek(), ...undone.peek()].find(({ origins }) => origins.has(id));
  if (!entry) return id;
  const isAside = (file: EngineFile) => entry.setAside.some((it) => it.id === file.id);
  const from = entry.origins.get(id) ?? [];
  const [source, ...others] = entry.before.filter(
    (file) => from.includes(file.id) && file.kind === kind && !isAside(file),
  );
  if (!source || source.id === id || others.length > 0) return id;
  const hasSibling = [...entry.origins].some(([made, of]) => made !== id && of.includes(source.id));
  return hasSibling ? id : documentOf(source);
}
