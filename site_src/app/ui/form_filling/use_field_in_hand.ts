import { useState } from "preact/hooks";
import type { FormControl } from "../../engine/python_types";

export interface Sought {
  control: FormControl;
  /** As after Tab, so that typing on replaces what the field holds. */
  selectsText: boolean;
}

/** The field that is being filled in, the page on show, and the ways from one field to another. */
export function useFieldInHand(fillable: FormControl[]) {
  const [active, setActive] = useState(fillable[0]);
  const [page, setPage] = useState(active?.page ?? 0);
  const [sought, seek] = useState<Sought | null>(null);

  const goTo = (control: FormControl | undefined, selectsText = false) => {
    if (!control) return;
    setActive(control);
    setPage(control.page);
    seek({ control, selectsText });
  };
  return {
    ...{ active, setActive, page, sought, goTo },
    arrived: () => seek(null),
    /** Goes round at either end. */
    step: (by: number) =>
      goTo(fillable.at((fillable.indexOf(active as FormControl) + by) % fillable.length)),
    /** Undefined at either end of the form. */
    beside: (control: FormControl, by: 1 | -1) => fillable[fillable.indexOf(control) + by],
    /** As `beside`, but a group of radio buttons is one stop, as it is for the browser. */
    tabStopBeside(control: FormControl, by: 1 | -1) {
      const at = fillable.indexOf(control);
      const ahead = by < 0 ? fillable.slice(0, at).reverse() : fillable.slice(at + 1);
      return ahead.find(({ kind, key }) => kind !== "radio" || key !== control.key);
    },
    turnTo(next: number) {
      setPage(next);
      // The view also turns when it scrolls to a field, or makes room for a keyboard.
      const isTyping = document.activeElement?.matches(".fill-bar .input, .fill-input");
      if (isTyping || active?.page === next) return;
      setActive(fillable.find((control) => control.page === next) ?? active);
    },
  };
}
