import { useEffect, useRef, useState } from "preact/hooks";
import { withDocument } from "../../engine/display/documents";
import { pdfjs } from "../../engine/display/pdfjs";
import type { EngineFile } from "../../engine/engine";
import type { Box } from "../../engine/python_types";
import type { FilePage } from "./page_list";
import { inShares } from "./pixels";
import { findIn, type Span } from "./text_search";
import { useAnswer } from "./use_answer";

interface TextLayerProps extends FilePage<EngineFile> {
  scale: number;
  query: string;
  /** Which of this page's matches is in hand. It is scrolled to whenever the object changes. */
  sought: { nth: number; isShown: boolean } | null;
}

/** A page's words, unseen over their picture: for selecting, searching and screen readers. */
export function TextLayer({ file, page, scale, query, sought }: TextLayerProps) {
  const holder = useRef<HTMLDivElement>(null);
  const layer = useRef<{ textDivs: HTMLElement[]; textContentItemsStr: string[] } | null>(null);
  const [matches, setMatches] = useState<Box[][]>([]);
  const unit = useAnswer(
    (signal) =>
      withDocument(file, async (pdf) => {
        const [{ library }, shown] = await Promise.all([pdfjs(), pdf.getPage(page + 1)]);
        if (!holder.current || signal.aborted) return;
        holder.current.replaceChildren();
        // Filled in place, it would have the page's styles worked out again for each line.
        const container = document.createElement("div");
        Object.assign(container, { className: "viewer-words", translate: false });
        const viewport = shown.getViewport({ scale });
        const textContentSource = shown.streamTextContent();
        const made = new library.TextLayer({ container, viewport, textContentSource });
        // pdf.js sizes it with CSS's `round()`, which the oldest browsers lack.
        const { pageWidth, pageHeight } = viewport.rawDims as Record<string, number>;
        container.style.width = `calc(var(--total-scale-factor) * ${pageWidth}px)`;
        container.style.height = `calc(var(--total-scale-factor) * ${pageHeight}px)`;
        signal.addEventListener("abort", () => made.cancel());
        await made.render();
        if (signal.aborted) return;
        holder.current?.replaceChildren(container);
        layer.current = made;
        return shown.userUnit;
      }),
    [file.id, page],
  );

  useEffect(() => {
    const [made, frame] = [layer.current, holder.current?.parentElement];
    if (!made || !frame || (!query && matches.length === 0)) return;
    const boxes = (span: Span) => boxesOf(span, made.textDivs, frame.getBoundingClientRect());
    setMatches(findIn(made.textContentItemsStr, query).map((spans) => spans.flatMap(boxes)));
  }, [query, unit.loading]);
  useEffect(() => {
    const mark = holder.current?.parentElement?.querySelector(".viewer-match.current");
    if (!mark || !sought || sought.isShown) return;
    sought.isShown = true;
    mark.scrollIntoView({ block: "center", inline: "nearest" });
  }, [sought, matches]);

  return (
    <>
      {matches.flatMap((boxes, nth) =>
        boxes.map((box, at) => (
          <span
            key={`${nth} ${at}`}
            class={nth === sought?.nth ? "viewer-match current" : "viewer-match"}
            style={inShares(box)}
          />
        )),
      )}
      <div
        ref={(element) => {
          holder.current = element;
          element?.style.setProperty("--total-scale-factor", String(scale * (unit.value ?? 1)));
        }}
      />
    </>
  );
}

function boxesOf({ item, start, end }: Span, elements: HTMLElement[], sheet: DOMRect): Box[] {
  const text = elements[item]?.firstChild;
  if (!text) return [];
  const range = new Range();
  range.setStart(text, start);
  range.setEnd(text, end);
  return [...range.getClientRects()].map(({ left, top, width, height }) => ({
    left: (left - sheet.left) / sheet.width,
    top: (top - sheet.top) / sheet.height,
    width: width / sheet.width,
    height: height / sheet.height,
  }));
}
