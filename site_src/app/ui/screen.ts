import { signal } from "@preact/signals";

const narrow = matchMedia("(width < 56rem)");

/** The settings lie under the document, not beside it. The styles use the same width. */
export const isNarrow = signal(narrow.matches);

narrow.onchange = () => {
  isNarrow.value = narrow.matches;
};
