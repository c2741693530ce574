import { useEffect, useRef, useState } from "preact/hooks";
import { withDocument } from "../../engine/display/documents";
import { joined, type Piece } from "../../engine/display/page_text";
import { pdfjs } from "../../engine/display/pdfjs";
import type { EngineFile } from "../../engine/engine";
import type { Box } from "../../engine/python_types";
import type { FilePage } from "./page_list";
import { inShares } from "./pixels";
import { boxesOf, shownWords, wordsIn } from "./shown_words";
import { findIn } from "./text_search";
import { useAnswer } from "./use_answer";

interface TextLayerProps extends FilePage<EngineFile> {
  scale: number;
  /** Clockwise degrees. */
  turn: number;
  query: string;
  /** Which of this page's matches is in hand. It is scrolled to whenever the object changes. */
  sought: { nth: number; isShown: boolean } | null;
}

/** A page's words, unseen over their picture: for selecting, searching and screen readers. */
export function TextLayer({ file, page, scale, turn, query, sought }: TextLayerProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [matches, setMatches] = useState<Box[][]>([]);
  const unit = useAnswer(
    (signal) =>
      withDocument(file, async (pdf) => {
        const [{ library }, shown] = await Promise.all([pdfjs(), pdf.getPage(page + 1)]);
        if (!holder.current || signal.aborted) return;
        holder.current.replaceChildren();
        const textContentSource = await shown.getTextContent();
        if (signal.aborted) return;
        // Filled in place, it would have the page's styles worked out again for each line.
        const container = document.createElement("div");
        Object.assign(container, { className: "viewer-words", translate: false });
        const viewport = shown.getViewport({ scale, rotation: shown.rotate + turn });
        const made = new library.TextLayer({ container, viewport, textContentSource });
        // pdf.js sizes it with CSS's `round()`, which the oldest browsers lack.
        const { pageWidth, pageHeight } = viewport.rawDims as Record<string, number>;
        container.style.width = `calc(var(--total-scale-factor) * ${pageWidth}px)`;
        container.style.height = `calc(var(--total-scale-factor) * ${pageHeight}px)`;
        await made.render();
        if (signal.aborted) return;
        const text = joined(textContentSource.items as Piece[]);
        shownWords.set(container, { ...text, elements: made.textDivs });
        holder.current?.replaceChildren(container);
        return shown.userUnit;
      }),
    [file.id, page, turn],
  );

  useEffect(() => {
    const sheet = holder.current?.parentElement;
    const words = sheet && !unit.loading && wordsIn(sheet);
    if (words && query) {
      const frame = sheet.getBoundingClientRect();
      setMatches(findIn(words.text, query).map((match) => boxesOf(match, words, frame)));
    } else if (matches.length > 0) setMatches([]);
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
