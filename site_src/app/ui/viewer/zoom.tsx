import zoomIn from "lucide-static/icons/zoom-in.svg";
import zoomOut from "lucide-static/icons/zoom-out.svg";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { clamp } from "./numbers";

const LEAST = 0.35;
const MOST = 8;
const STEP = Math.SQRT2;
const WHEEL_PIXELS_PER_DOUBLING = 240;

export interface Zoom {
  /** 1 fits the page to the view. */
  factor: number;
  set(factor: number): void;
  onWheel(event: WheelEvent): void;
}

/** Zooming that keeps the middle of a scrolled view on the same spot of the page. */
export function useZoom(view: RefObject<HTMLElement | null>): Zoom {
  const [factor, setFactor] = useState(1);
  const middle = useRef({ x: 0.5, y: 0 });

  useLayoutEffect(() => {
    const element = view.current;
    element?.scrollTo(
      middle.current.x * element.scrollWidth - element.clientWidth / 2,
      middle.current.y * element.scrollHeight - element.clientHeight / 2,
    );
  }, [factor, view]);

  const set = (wanted: number) => {
    const element = view.current;
    if (!element) return;
    middle.current = {
      x: (element.scrollLeft + element.clientWidth / 2) / element.scrollWidth,
      y: (element.scrollTop + element.clientHeight / 2) / element.scrollHeight,
    };
    setFactor(clamp(wanted, LEAST, MOST));
  };
  // A pinch on a trackpad arrives as a wheel with Ctrl held.
  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    set(factor * 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING));
  };
  return { factor, set, onWheel };
}

export function ZoomControls({ zoom: { factor, set } }: { zoom: Zoom }) {
  const percent = Math.round(factor * 100);
  return (
    <div class="viewer-controls push">
      <IconButton
        icon={zoomOut}
        label={_("Zoom out")}
        aria-disabled={factor <= LEAST}
        onClick={() => set(factor / STEP)}
      />
      <Button
        kind="quiet"
        size="small"
        class="viewer-zoom"
        aria-label={_("Zoom is {percent}%. Fit the page", { percent })}
        onClick={() => set(1)}
      >
        {percent}%
      </Button>
      <IconButton
        icon={zoomIn}
        label={_("Zoom in")}
        aria-disabled={factor >= MOST}
        onClick={() => set(factor * STEP)}
      />
    </div>
  );
}
