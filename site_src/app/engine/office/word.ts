/** The pages of a Word file, with their links and headings. */

import {
  type DocParagraph,
  DocxDocument,
  type DocxTextRunInfo,
  type LoadOptions,
} from "@silurus/ooxml/docx";
import type { LayoutSettings, RecordedHeading, RecordedLink } from "../python_types";
import { PIXELS_PER_POINT, type Printer, Recorder } from "./recorder";

const BODY_TEXT_LEVEL = 9;

export async function open(
  file: ArrayBuffer,
  options: LoadOptions,
  settings: LayoutSettings,
): Promise<Printer> {
  const document = await layOut(file, options, settings.max_pages);
  if (document.partFailures.length) throw new Error("The document's text cannot be read");
  const listed = new Set<DocParagraph>();

  function headingAt({ source, y }: DocxTextRunInfo): RecordedHeading[] {
    const isInBody = source?.story === "body" && source.path.length === 1;
    const paragraph = isInBody ? document.document.body[source.path[0] as number] : undefined;
    if (paragraph?.type !== "paragraph" || listed.has(paragraph)) return [];
    listed.add(paragraph);
    const level = paragraph.outlineLevel ?? BODY_TEXT_LEVEL;
    const top = y / PIXELS_PER_POINT;
    return level < BODY_TEXT_LEVEL ? [{ title: titleOf(paragraph), level, top }] : [];
  }

  function linkAt({ hyperlink, x, y, w, h }: DocxTextRunInfo): RecordedLink[] {
    if (!hyperlink) return [];
    const edges = [x, y, x + w, y + h].map((it) => it / PIXELS_PER_POINT) as RecordedLink["edges"];
    const target = "url" in hyperlink ? hyperlink.url : document.getBookmarkPage(hyperlink.ref);
    return target === undefined ? [] : [{ edges, target }];
  }

  return {
    layout: { pages: [...Array(document.pageCount).keys()], sheets: [], unreadable: 0 },
    async draw(page) {
      const { widthPt, heightPt } = document.pageSize(page);
      const recorder = new Recorder();
      const runs: DocxTextRunInfo[] = [];
      await document.renderPage(recorder.canvas, page, {
        width: widthPt * PIXELS_PER_POINT,
        dpr: 1,
        onTextRun: (run) => runs.push(run),
      });
      const found = { links: runs.flatMap(linkAt), headings: runs.flatMap(headingAt) };
      return { ...recorder.recording(widthPt, heightPt), ...found };
    },
  };
}

/** Stops as soon as there are too many pages, which Python then refuses. */
async function layOut(file: ArrayBuffer, options: LoadOptions, maxPages: number) {
  const tooLong = Promise.withResolvers<void>();
  const document = await DocxDocument.load(file, {
    ...options,
    progressiveLayout: true,
    onLayoutPartial: ({ availableUnits }) => availableUnits > maxPages && tooLong.resolve(),
  });
  await Promise.race([document.waitUntilLayoutComplete(), tooLong.promise]);
  return document;
}

function titleOf({ numbering, runs }: DocParagraph): string {
  const words = runs.map((run) => ("text" in run ? run.text : " ")).join("");
  return words.trim() && `${numbering?.text ?? ""} ${words}`;
}
