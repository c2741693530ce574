import type { ComponentChildren, RefObject } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { EngineFile } from "../../engine/engine";
import { _ } from "../../engine/i18n";
import type { Size } from "../../engine/previews";
import { type Fit, layOut, type Spread } from "./column";
import { range } from "./numbers";
import type { FilePage } from "./page_list";
import { type Paging, turnTo } from "./pager";
import { inPixels } from "./pixels";
import { Sheet } from "./sheet";
import { useClientSize } from "./use_client_size";
import { useColumnScroll } from "./use_column_scroll";
import type { Reading } from "./use_reading_place";
import type { Zoom } from "./use_zoom";

const A4: Size = { width: 595, height: 842 };

/** A page on show: its size in points, and the CSS pixels that one point takes. */
export interface PageView extends Size {
  page: number;
  scale: number;
}

export interface ColumnSettings {
  fit?: Fit;
  /** CSS pixels to a point, below which the automatic zoom does not go even if the page then scrolls. */
  leastScale?: number;
  annotations?: boolean;
  /** Clockwise degrees, for a look at a turn that is not yet applied. Nothing lies on such pages. */
  turn?: number;
  /** A newer picture is on its way. */
  busy?: boolean;
  /** Whenever the page in view has been drawn, or cannot be. */
  onSettled?(): void;
  /** Laid over each page that is near the screen. */
  children?: (view: PageView) => ComponentChildren;
}

interface PageColumnProps extends ColumnSettings {
  view: RefObject<HTMLDivElement | null>;
  pages: FilePage<EngineFile>[];
  /** With a count other than that of `pages`, it counts for the one page that is shown. */
  paging: Paging;
  zoom: Zoom;
  spread: Spread;
  reading: Reading;
  /** The indexes of pages that stay, however far they are scrolled away. */
  held: number[];
  textOn(index: number, view: PageView): ComponentChildren;
}

/** Any number of pages in one scrolling column, of which only those near the screen exist. */
export function PageColumn(props: PageColumnProps) {
  const { view, pages, paging, zoom, fit = "width", leastScale = 0, turn = 0 } = props;
  const room = useClientSize(view);
  const { sizes, isMeasured, learn } = useSizes(pages);
  const { level } = zoom;
  const fitting = { room, fit, leastScale, level, spread: props.spread };
  const fitsHeight = (level === "auto" ? fit : level) === "page";
  const turned = (size: Size) => (turn % 180 ? { width: size.height, height: size.width } : size);
  const column = useMemo(
    () => layOut(room.width > 0 ? sizes.map(turned) : [], fitting),
    [sizes, turn, room.width, fitsHeight && room.height, leastScale, level, props.spread],
  );
  const isAlone = pages.length === 1;
  const own = isAlone ? { page: 0, count: 1, onPage() {} } : paging;
  const { first, last, rest, onScroll, arriveAt } = useColumnScroll(
    view,
    column,
    own,
    zoom,
    props.reading,
  );
  // The page that is being typed on stays, however far it is scrolled away.
  const [entered, setEntered] = useState(own.page);
  const present = [...new Set([...range(first, last + 1), own.page, entered, ...props.held])].sort(
    (a, b) => a - b,
  );

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { PageUp: -1, PageDown: 1 }[event.key];
    if (!step || !isAlone || paging.count < 2) return;
    event.preventDefault();
    view.current?.focus();
    turnTo(paging.page + step, paging);
  };
  const sheet = (index: number) => {
    const [shown, place, size] = [pages[index], column.places[index], sizes[index]];
    if (!shown || !place || !size) return null;
    const pageView = { ...size, page: shown.page, scale: place.scale };
    const number = (isAlone ? paging.page : index) + 1;
    return (
      <Sheet
        key={index}
        {...{ ...shown, index, place, turn, view: rest }}
        label={_("Page {page} of {count}", { page: number, count: paging.count })}
        annotations={props.annotations}
        isMeasured={isMeasured(shown)}
        onMeasured={(measured) => learn(shown, measured)}
        isCurrent={index === own.page}
        onEnter={() => {
          setEntered(index);
          arriveAt(index);
        }}
        onSettled={props.onSettled}
        text={shown.file.kind === "pdf" && props.textOn(index, pageView)}
      >
        {isMeasured(shown) && props.children?.(pageView)}
      </Sheet>
    );
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      ref={view}
      class="viewer-view"
      role="group"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      aria-label={_("The document")}
      aria-busy={props.busy}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div class="viewer-column" style={inPixels({ width: column.width, height: column.height })}>
        <Edge index={-1} />
        {present.map(sheet)}
        <Edge index={pages.length} />
      </div>
    </div>
  );
}

/** Select all reaches from one edge to the other, over whichever pages come and go between them. */
function Edge({ index }: { index: number }) {
  return (
    <span class="viewer-edge" data-sheet={index} aria-hidden="true">
      {"\u200b"}
    </span>
  );
}

/** A page that has not been measured is taken to be like the first that was. */
function useSizes(pages: FilePage<EngineFile>[]) {
  const [known, setKnown] = useState<ReadonlyMap<string, Size>>(new Map());
  const keyOf = ({ file, page }: FilePage<EngineFile>) => `${file.id} ${page}`;
  const [usual = A4] = known.values();
  // A page of the usual size moves nothing, so the column is not laid out again for it.
  const unusual = [...known].filter(
    ([, { width, height }]) => width !== usual.width || height !== usual.height,
  );
  const sizes = useMemo(
    () => pages.map((page) => known.get(keyOf(page)) ?? usual),
    [pages, JSON.stringify([usual, unusual])],
  );
  return {
    sizes,
    // A lone page gives way to the next without a blank in between.
    isMeasured: (page: FilePage<EngineFile>) =>
      known.has(keyOf(page)) || (pages.length === 1 && known.size > 0),
    learn: (page: FilePage<EngineFile>, size: Size) =>
      setKnown((before) => new Map(pages.length === 1 ? [] : before).set(keyOf(page), size)),
  };
}
