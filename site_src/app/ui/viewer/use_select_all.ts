import type { RefObject } from "preact";
import { isAnswering, useDocumentEvents } from "./use_document_events";

/** Select all, by its key or from a menu, calls `select` instead of taking the whole site. */
export function useSelectAll(view: RefObject<HTMLElement | null>, select: () => void): void {
  useDocumentEvents({
    keydown(event) {
      const isSelectAll = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "a";
      if (!isSelectAll || event.shiftKey || event.altKey || !isAnswering(view, event)) return;
      event.preventDefault();
      select();
    },
    // A menu's Select all tells of itself only by what it has selected.
    selectionchange(event) {
      const selection = getSelection();
      if (!view.current || !selection?.rangeCount || selection.isCollapsed) return;
      const { startContainer, endContainer } = selection.getRangeAt(0);
      const isOutside = [startContainer, endContainer].every((it) => !view.current?.contains(it));
      const isDragged = document.body.matches(":active");
      if (!isOutside || isDragged || !selection.containsNode(view.current)) return;
      if (isAnswering(view, event)) select();
    },
  });
}
