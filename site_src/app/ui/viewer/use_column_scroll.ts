import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Box } from "../../engine/python_types";
import {
  ACTUAL_SCALE,
  type Column,
  followed,
  indexAt,
  pageInView,
  rowAt,
  type Spot,
  scrollOf,
  spotOf,
} from "./column";
import type { Paging } from "./pager";
import type { Reading } from "./use_reading_place";
import type { Zoom } from "./use_zoom";

/** Pages within this share of a screen are drawn before they come into view. */
const AHEAD = 0.6;
const REST_MS = 120;

/**
 * Keeps a column's scrolling and its page number in step, and the reader's place in view while
 * pages change their sizes. `rest` is the part in view, as it was when the scrolling last stopped.
 */
export function useColumnScroll(
  view: RefObject<HTMLElement | null>,
  column: Column,
  { page, onPage }: Paging,
  zoom: Zoom,
  { goal, onMoved }: Reading,
) {
  const [[first, last], setNear] = useState([page, page]);
  const [rest, setRest] = useState<Box | null>(null);
  const known = useRef({ column, page: -1, left: 0, top: 0, timer: 0 }).current;
  // A goal is held until the reader moves, as the pages around it are measured only once near.
  const aim = useRef<{ latest?: Spot | null; held?: Spot | null }>({}).current;
  useEffect(() => () => clearTimeout(known.timer), []);

  const look = (element: HTMLElement): Box => {
    const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = element;
    const box = { left, top, width, height };
    Object.assign(known, { left, top });
    const near = [rowAt(column, top - AHEAD * height), indexAt(column, top + (1 + AHEAD) * height)];
    if (near[0] !== first || near[1] !== last) setNear(near as [number, number]);
    clearTimeout(known.timer);
    known.timer = setTimeout(() => setRest(box), REST_MS);
    return box;
  };
  /** For a page that is already in view, which must not then be scrolled to. */
  const arriveAt = (index: number) => {
    if (index === known.page) return;
    known.page = index;
    aim.held = null;
    onPage(index);
  };

  useLayoutEffect(() => {
    const element = view.current;
    if (!element || column.places.length === 0) return;
    const centre = zoom.takeCentre();
    if (centre || aim.held?.index !== page) aim.held = null;
    if (goal !== aim.latest && goal?.index === page) aim.latest = aim.held = goal;
    if (known.column !== column) {
      const { x, y } = centre ?? { x: 0, y: 0 };
      const [left, top] = followed(known.left + x, known.top + y, known.column, column);
      element.scrollTo(x || known.left ? left - x : 0, top - y);
      known.column = column;
    }
    const wanted = aim.held ?? (known.page !== page && { index: page });
    if (wanted) element.scrollTo(scrollOf(column, wanted, element.clientHeight));
    known.page = page;
    zoom.shown.value = (column.places[page]?.scale ?? ACTUAL_SCALE) / ACTUAL_SCALE;
    const box = look(element);
    onMoved(aim.held ?? spotOf(column, page, box));
  }, [column, page, goal, zoom.level]);

  const onScroll = () => {
    const element = view.current;
    if (!element || known.column !== column) return;
    const wasMoved = element.scrollTop !== known.top;
    const wasPanned = element.scrollLeft !== known.left;
    const box = look(element);
    if (!wasMoved && !wasPanned) return;
    Object.assign(aim, { latest: goal, held: null });
    if (wasMoved) arriveAt(pageInView(column, box, known.page));
    onMoved(spotOf(column, known.page, box));
  };
  return { first, last, rest, onScroll, arriveAt };
}
