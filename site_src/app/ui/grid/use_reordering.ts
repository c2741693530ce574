import { useEffect, useRef, useState } from "preact/hooks";
import { tileIndexOf } from "../viewer/tile_list";

const DRAG_PIXELS = 6;
/** Within this many CSS pixels of the list's top or bottom, a drag scrolls it. */
const SCROLL_ZONE = 56;
const SCROLL_SPEED = 0.3;

export interface Drag {
  from: number;
  x: number;
  y: number;
  /** The tile that the pointer was last over, and on which side of its middle. */
  over: number;
  after: boolean;
}

/**
 * Dragging a tile to a gap between two others. A finger drags by the grip only, because anywhere
 * else it scrolls. No sorting library will do, as most tiles do not exist.
 */
export function useReordering(onDrop: (from: number, gap: number) => void) {
  const [drag, setDrag] = useState<Drag | null>(null);
  const latestOnDrop = useRef(onDrop);
  latestOnDrop.current = onDrop;
  const stop = useRef(() => {});
  useEffect(() => () => stop.current(), []);

  const onPointerDown = (down: PointerEvent) => {
    const list = down.currentTarget as HTMLElement;
    const from = tileIndexOf(down.target);
    const isOn = (selector: string) => (down.target as Element).closest(selector) !== null;
    const isHeld =
      isOn(".grid-grip, .grid-handle") || (down.pointerType !== "touch" && !isOn("input, button"));
    if (from === null || down.button !== 0 || !isHeld) return;
    stop.current();
    const listening = new AbortController();
    let current: Drag | null = null;

    const follow = (x: number, y: number) => {
      current = { over: from, after: false, ...current, from, x, y, ...tileAt(list, x, y) };
      setDrag(current);
    };
    const scroll = () => {
      if (!current || listening.signal.aborted) return;
      const step = scrollStep(list, current.y);
      if (step) {
        list.scrollBy(0, step);
        follow(current.x, current.y);
      }
      requestAnimationFrame(scroll);
    };
    const onMove = ({ clientX, clientY, pointerId }: PointerEvent) => {
      if (!current) {
        if (Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_PIXELS) return;
        // This also keeps the click that ends the drag away from the tile.
        list.setPointerCapture(pointerId);
        requestAnimationFrame(scroll);
      }
      follow(clientX, clientY);
    };
    const onUp = () => {
      stop.current();
      if (current) latestOnDrop.current(from, current.over + Number(current.after));
    };
    stop.current = () => {
      listening.abort();
      setDrag(null);
    };
    const { signal } = listening;
    addEventListener("pointermove", onMove, { signal });
    addEventListener("pointerup", onUp, { signal });
    addEventListener("pointercancel", stop.current, { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && stop.current(), { signal });
  };
  return { drag, onPointerDown };
}

function tileAt(list: HTMLElement, x: number, y: number): Pick<Drag, "over" | "after"> | null {
  const tile = document.elementFromPoint(x, y)?.closest("[data-tile]");
  const over = tileIndexOf(tile ?? null);
  if (!tile || over === null || !list.contains(tile)) return null;
  const { left, width } = tile.getBoundingClientRect();
  return { over, after: x > left + width / 2 };
}

function scrollStep(list: HTMLElement, y: number): number {
  const { top, bottom } = list.getBoundingClientRect();
  const above = Math.max(top, 0) + SCROLL_ZONE - y;
  const below = y - Math.min(bottom, innerHeight) + SCROLL_ZONE;
  return (Math.max(below, 0) - Math.max(above, 0)) * SCROLL_SPEED;
}
