/** Leads from a page's text to the elements that show it, and back. */

import type { PageText, Stretch } from "../../engine/display/page_text";
import type { Box } from "../../engine/python_types";

interface Words extends PageText {
  /** One for each stretch. */
  elements: HTMLElement[];
}

/** By the element that holds them. */
export const shownWords = new WeakMap<Element, Words>();

export function wordsIn(sheet: Element): Words | undefined {
  const holder = sheet.querySelector(".viewer-words");
  return holder ? shownWords.get(holder) : undefined;
}

/** What a stretch of the text covers, in shares of the sheet. */
export function boxesOf(wanted: Stretch, { stretches, elements }: Words, sheet: DOMRect): Box[] {
  return stretches.flatMap(({ start, end }, at) => {
    const [from, to] = [Math.max(start, wanted.start), Math.min(end, wanted.end)];
    const text = from < to && elements[at]?.firstChild;
    if (!text) return [];
    const range = new Range();
    range.setStart(text, from - start);
    range.setEnd(text, to - start);
    return [...range.getClientRects()].map(({ left, top, width, height }) => ({
      left: (left - sheet.left) / sheet.width,
      top: (top - sheet.top) / sheet.height,
      width: width / sheet.width,
      height: height / sheet.height,
    }));
  });
}

/** The part of a sheet's text that lies in a selection. */
export function selectedOn(sheet: Element, range: Range): string {
  const { text = "", stretches = [], elements = [] } = wordsIn(sheet) ?? {};
  const covered = stretches.flatMap(({ start, end }, at) => {
    const node = elements[at]?.firstChild;
    if (!node || !range.intersectsNode(node)) return [];
    return {
      start: node === range.startContainer ? Math.min(start + range.startOffset, end) : start,
      end: node === range.endContainer ? Math.min(start + range.endOffset, end) : end,
    };
  });
  return text.slice(covered[0]?.start ?? 0, covered.at(-1)?.end ?? 0);
}
