import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import type { Spot } from "./column";
import { keepPlace, keptPlace, type Look, type ReadingPlace, USUAL_LOOK } from "./kept_places";
import { type FilePage, pagesIn } from "./page_list";
import type { Paging } from "./pager";

export interface Reading {
  look: Look;
  change(part: Partial<Look>): void;
  /** Scrolled to whenever the object changes. */
  goal: Spot | null;
  goTo(spot: Spot, look?: Partial<Look>): void;
  /** As `goTo`, leaving a way back. */
  jumpTo(spot: Spot, look?: Partial<Look>): void;
  /** Where the last jump started. */
  origin: Spot | undefined;
  goBack(): void;
  onMoved(spot: Spot): void;
}

/** The reader's place: taken up where any viewer of the same document left it, and kept for the next. */
export function useReadingPlace(
  pages: FilePage<EngineFile>[],
  paging: Paging,
  isGlance: () => boolean,
): Reading {
  const isWhole = pages.length === paging.count;
  // A lone page stands for the file that was on show first, though a preview may take its place.
  const [source] = useState(() => (pages.length === 1 && pages[0] ? pagesIn(pages[0].file) : null));
  const counted =
    isWhole && pages.length > 1 ? pages : source?.length === paging.count ? source : null;
  const [kept] = useState(() => (counted ? keptPlace(counted) : undefined));
  const [look, setLook] = useState((isWhole && kept?.look) || USUAL_LOOK);
  const [goal, setGoal] = useState<Spot | null>(null);
  const [trail, setTrail] = useState<ReadingPlace[]>([]);
  const here = useRef<Spot>({ index: paging.page });

  const change = (part: Partial<Look>) => setLook((before) => ({ ...before, ...part }));
  const goTo = (spot: Spot, part: Partial<Look> = {}) => {
    change(part);
    setGoal(isWhole ? { ...spot } : { index: 0 });
    if (spot.index !== paging.page) paging.onPage(spot.index);
  };
  useLayoutEffect(() => {
    // Someone who has not left the top is better served by the page that the panel asks for.
    if (kept && (kept.spot.index > 0 || kept.spot.top !== undefined) && !isGlance())
      goTo(kept.spot);
  }, []);

  const onMoved = (spot: Spot) => {
    here.current = isWhole ? spot : { index: paging.page };
    const shown = counted?.[here.current.index];
    if (!shown || isGlance()) return;
    if (isWhole) return keepPlace(shown, { spot, look });
    // A lone page has a zoom of its own, and leaves the place as it was until it is turned.
    const before = kept ?? { spot: here.current, look: USUAL_LOOK };
    keepPlace(
      shown,
      before.spot.index === paging.page ? before : { ...before, spot: here.current },
    );
  };
  return {
    ...{ look, change, goal, goTo, onMoved },
    origin: trail.at(-1)?.spot,
    jumpTo(spot, part) {
      setTrail([...trail, { spot: here.current, look }]);
      goTo(spot, part);
    },
    goBack() {
      const last = trail.at(-1);
      setTrail(trail.slice(0, -1));
      if (last) goTo(last.spot, last.look);
    },
  };
}
