import { type Signal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Size } from "../../engine/previews";
import { ACTUAL_SCALE, type ZoomLevel } from "./column";
import { clamp } from "./numbers";

const [LEAST, MOST] = [0.05, 8];
const STEPS = [LEAST, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, MOST];
/** A step from a fitted size that is smaller than this would hardly be seen. */
const LEAST_STEP = 1.08;
const WHEEL_PIXELS_PER_DOUBLING = 240;

export interface Zoom {
  level: ZoomLevel;
  /** The size of the page in view, as a share of its actual size. The column sets it. */
  shown: Signal<number>;
  set(level: ZoomLevel): void;
  /** The spot of the view that the last change was made around. It is given once. */
  takeCentre(): { x: number; y: number } | null;
}

export function stepFrom(shown: number, by: 1 | -1): number | undefined {
  return by > 0
    ? STEPS.find((step) => step > shown * LEAST_STEP)
    : STEPS.findLast((step) => step < shown / LEAST_STEP);
}

/** The level at which an area, in points, fills the view. */
export function levelToShow(area: Size, { clientWidth, clientHeight }: Element): number {
  const scale = Math.min(clientWidth / area.width, clientHeight / area.height);
  return clamp(scale / ACTUAL_SCALE, LEAST, MOST);
}

/** Zooming by buttons, by a wheel with Ctrl held, and by a pinch. */
export function useZoom(
  view: RefObject<HTMLElement | null>,
  level: ZoomLevel,
  onLevel: (level: ZoomLevel) => void,
): Zoom {
  const shown = useSignal(1);
  const latest = useRef({ level, onLevel });
  latest.current = { level, onLevel };
  const centre = useRef<{ x: number; y: number } | null>(null);

  const set = (next: ZoomLevel, at?: { clientX: number; clientY: number }) => {
    const frame = view.current?.getBoundingClientRect();
    if (!frame || next === latest.current.level) return;
    // At the top of a document, the top stays in view.
    const middle = { x: frame.width / 2, y: view.current?.scrollTop ? frame.height / 2 : 0 };
    centre.current = at ? { x: at.clientX - frame.left, y: at.clientY - frame.top } : middle;
    latest.current.onLevel(next);
  };
  const scaleBy = (factor: number, at: { clientX: number; clientY: number }) => {
    const now = shown.peek();
    set(clamp(now * factor, Math.min(LEAST, now), Math.max(MOST, now)), at);
  };

  useEffect(() => {
    const element = view.current;
    const listening = new AbortController();
    const settings = { signal: listening.signal, passive: false };
    let pinch: ReturnType<typeof pinchOf> = null;
    // A pinch on a trackpad arrives as a wheel with Ctrl held.
    const onWheel = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      scaleBy(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), event);
    };
    const onTouch = (event: TouchEvent) => {
      const [before, now] = [pinch, pinchOf(event.touches)];
      pinch = now;
      if (!before || !now || !event.cancelable) return;
      event.preventDefault();
      element?.scrollBy(before.clientX - now.clientX, before.clientY - now.clientY);
      scaleBy(now.spread / before.spread, now);
    };
    element?.addEventListener("wheel", onWheel, settings);
    for (const type of ["touchstart", "touchmove", "touchend"] as const) {
      element?.addEventListener(type, onTouch, settings);
    }
    return () => listening.abort();
  }, []);

  const takeCentre = () => {
    const taken = centre.current;
    centre.current = null;
    return taken;
  };
  return { level, shown, set, takeCentre };
}

function pinchOf(touches: TouchList) {
  const [one, other] = touches;
  if (!one || !other || touches.length > 2) return null;
  return {
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
    spread: Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY)),
  };
}
