/** The place in the side panel where an editor shows the settings of what is selected. */

import { signal } from "@preact/signals";
import { type ComponentChildren, createPortal } from "preact";
import { useEffect } from "preact/hooks";

const slot = signal<HTMLElement | null>(null);
const selections = signal(0);

export const hasSelection = () => selections.value > 0;

export function SelectionSlot() {
  return <div class="selection-slot" ref={placeSlot} />;
}

function placeSlot(element: HTMLElement | null): void {
  slot.value = element;
}

/** Shows its children at the top of the side panel: on a phone, in the sheet, even when lowered. */
export function SelectionSettings({ children }: { children: ComponentChildren }) {
  useEffect(() => {
    selections.value++;
    return () => void selections.value--;
  }, []);
  return slot.value && createPortal(children, slot.value);
}
