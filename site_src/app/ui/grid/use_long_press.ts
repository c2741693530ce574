import { useRef } from "preact/hooks";

const HOLD_MS = 500;

/** A finger held still, which stands in for the Shift key. Scrolling cancels it. */
export function useLongPress(onLongPress: (target: EventTarget | null) => void) {
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const press = useRef({ isTouch: false, wasLong: false });
  const cancel = () => clearTimeout(timer.current);
  return {
    start({ pointerType, target }: PointerEvent) {
      cancel();
      press.current = { isTouch: pointerType === "touch", wasLong: false };
      if (!press.current.isTouch || (target as Element).closest(".grid-grip")) return;
      timer.current = setTimeout(() => {
        press.current.wasLong = true;
        onLongPress(target);
      }, HOLD_MS);
    },
    /** Then the click that follows is not one. */
    wasLong: () => press.current.wasLong,
    listeners: {
      onPointerUp: cancel,
      onPointerCancel: cancel,
      onContextMenu: (event: Event) => press.current.isTouch && event.preventDefault(),
    },
  };
}
