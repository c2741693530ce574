/** Selecting and copying over any number of pages, of which few are in the DOM. */

import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { plain } from "../../engine/display/page_text";
import { previewsHidden } from "../../workspace/session";
import { range as numbers } from "./numbers";
import { selectedOn } from "./shown_words";
import { isAnswering, useDocumentEvents } from "./use_document_events";
import type { PageTexts } from "./use_page_texts";
import { useSelectAll } from "./use_select_all";

/** How a copy stands that had to wait for its pages to be read. */
export type Copying = "reading" | "refused" | "failed" | null;

/** The pages at a selection's ends. -1 is before the first page, and the count after the last. */
interface Ends {
  range: Range;
  first: HTMLElement;
  last: HTMLElement;
  from: number;
  to: number;
}

/** `held` are the pages that must stay in the DOM, or the selection would lose its ends. */
export function useTextSelection(view: RefObject<HTMLElement | null>, texts: PageTexts) {
  const [[from, to], setHeld] = useState([-1, -1]);
  const [copying, setCopying] = useState<Copying>(null);

  useSelectAll(view, () => {
    const [start, end] = view.current?.querySelectorAll(".viewer-edge") ?? [];
    if (start && end) getSelection()?.setBaseAndExtent(start, 0, end, end.childNodes.length);
  });
  // The clipboard takes text only during the press, so the pages between are read ahead of it.
  useEffect(() => {
    const reading = new AbortController();
    if (!previewsHidden.peek())
      readAll(texts, numbers(from + 1, to), reading.signal).catch(() => {});
    return () => reading.abort();
  }, [from, to, texts]);

  useDocumentEvents({
    selectionchange() {
      const ends = endsIn(view.current);
      const held: [number, number] = ends ? [ends.from, ends.to] : [-1, -1];
      if (held[0] !== from || held[1] !== to) setHeld(held);
      if (copying !== "reading") setCopying(null);
    },
    copy(event) {
      const ends = isAnswering(view, event) && !previewsHidden.peek() && endsIn(view.current);
      if (!ends) return;
      const between = numbers(ends.from + 1, ends.to);
      const head = selectedOn(ends.first, ends.range);
      const tail = ends.to > ends.from ? selectedOn(ends.last, ends.range) : "";
      const whole = () => {
        const parts = [head, ...between.map((index) => texts.known.get(index)), tail];
        return plain(parts.filter(Boolean).join("\n"));
      };
      if (between.every((index) => texts.known.has(index))) {
        if (!whole()) return;
        event.clipboardData?.setData("text/plain", whole());
        setCopying(null);
      } else {
        setCopying("reading");
        void copyLater(readAll(texts, between).then(whole)).then(setCopying);
      }
      event.preventDefault();
    },
  });
  return { held: [from, to].filter((index) => index >= 0 && index < texts.count), copying };
}

function endsIn(view: HTMLElement | null): Ends | null {
  const selection = getSelection();
  if (!view || !selection?.rangeCount || selection.isCollapsed) return null;
  // Firefox parts a selection wherever something in it cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  // A drag that strays out of the viewer passes an edge, but has not asked for every page.
  const touched = [...view.querySelectorAll<HTMLElement>("[data-sheet]")].filter((it) =>
    it.matches(".viewer-edge")
      ? it.contains(range.startContainer) || it.contains(range.endContainer)
      : range.intersectsNode(it),
  );
  const [first, last] = [touched[0], touched.at(-1)];
  if (!first || !last) return null;
  return { range, first, last, from: Number(first.dataset.sheet), to: Number(last.dataset.sheet) };
}

async function readAll(texts: PageTexts, indexes: number[], signal?: AbortSignal): Promise<void> {
  for (const index of indexes) if (!signal?.aborted) await texts.read(index);
}

/** A browser may refuse text that comes long after the press. The next press then has it at once. */
async function copyLater(text: Promise<string>): Promise<Copying> {
  const write = async () => {
    if (!globalThis.ClipboardItem) return navigator.clipboard.writeText(await text);
    const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
    blob.catch(() => {});
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  };
  const [read, written] = await Promise.allSettled([text, write()]);
  if (read.status === "rejected") return "failed";
  return written.status === "rejected" ? "refused" : null;
}
