import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Listeners = { [Type in keyof DocumentEventMap]?: (event: DocumentEventMap[Type]) => void };

const TYPED_IN =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file])";

/** Listens on the whole document, with the listeners of the latest render. */
export function useDocumentEvents(listeners: Listeners): void {
  const latest = useRef(listeners);
  latest.current = listeners;
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of Object.keys(listeners) as (keyof Listeners)[]) {
      const listener = (event: Event) => latest.current[type]?.(event as never);
      document.addEventListener(type, listener, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}

/** Whether an event is the viewer's: it is on show, and no field or dialog has a better claim. */
export function isAnswering(view: RefObject<HTMLElement | null>, event: Event): boolean {
  if (event.defaultPrevented || document.activeElement?.matches(TYPED_IN)) return false;
  const dialog = document.querySelector("dialog:modal");
  return Boolean(view.current?.clientWidth) && (!dialog || dialog.contains(view.current));
}
