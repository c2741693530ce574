import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { clamp } from "./numbers";

export const LEAST_ZOOM = 0.25;
export const MOST_ZOOM = 8;
const WHEEL_PIXELS_PER_DOUBLING = 240;

export interface Zoom {
  /** 1 fits the page to the view. */
  factor: number;
  set(factor: number): void;
  /** The spot of the view that the last change was made around. It is given once. */
  takeCentre(): { x: number; y: number } | null;
}

/** Zooming by buttons, by a wheel with Ctrl held, and by a pinch. */
export function useZoom(view: RefObject<HTMLElement | null>): Zoom {
  const [factor, setFactor] = useState(1);
  const latest = useRef(1);
  const centre = useRef<{ x: number; y: number } | null>(null);

  const set = (wanted: number, at?: { clientX: number; clientY: number }) => {
    const frame = view.current?.getBoundingClientRect();
    const next = clamp(wanted, LEAST_ZOOM, MOST_ZOOM);
    if (!frame || next === latest.current) return;
    centre.current = at
      ? { x: at.clientX - frame.left, y: at.clientY - frame.top }
      : { x: frame.width / 2, y: frame.height / 2 };
    latest.current = next;
    setFactor(next);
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
      set(latest.current * 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), event);
    };
    const onTouch = (event: TouchEvent) => {
      const [before, now] = [pinch, pinchOf(event.touches)];
      pinch = now;
      if (!before || !now || !event.cancelable) return;
      event.preventDefault();
      element?.scrollBy(before.clientX - now.clientX, before.clientY - now.clientY);
      set((latest.current * now.spread) / before.spread, now);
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
  return { factor, set, takeCentre };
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
