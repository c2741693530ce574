/** What pdf.js reads for the viewer: words, links and the outline. All of it is for the person. */

import type { EngineFile } from "../engine";
import type { Box } from "../python_types";
import type { Destination } from "./destinations";
import { withDocument } from "./documents";
import { joined, type Piece } from "./page_text";
import { boxOn } from "./shares";

export interface OutlineItem {
  title: string;
  dest: Destination;
  items: OutlineItem[];
}

export interface Link {
  /** In shares of the page. */
  box: Box;
  url?: string;
  dest?: Destination;
}

export async function textOf(file: EngineFile, page: number): Promise<string> {
  if (file.kind !== "pdf") return "";
  return withDocument(file, async (pdf) => {
    const { items } = await (await pdf.getPage(page + 1)).getTextContent();
    return joined(items as Piece[]).text;
  });
}

export function outlineOf(file: EngineFile): Promise<OutlineItem[]> {
  return withDocument(file, async (pdf) => (await pdf.getOutline()) ?? []);
}

export function linksOn(file: EngineFile, index: number, turn: number): Promise<Link[]> {
  return withDocument(file, async (pdf) => {
    const page = await pdf.getPage(index + 1);
    const links = (await page.getAnnotations()).filter(
      ({ subtype, url, dest }) => subtype === "Link" && (dest || /^(https?|mailto):/i.test(url)),
    );
    return links.map(({ rect, url, dest }) => ({ url, dest, box: boxOn(page, turn, rect) }));
  });
}

/** What a document is, as far as its first pages tell. */
export async function traitsOf(file: EngineFile) {
  const first = Array.from({ length: Math.min(file.pageCount ?? 1, 3) }, (_it, page) => page);
  const texts = await Promise.all(first.map((page) => textOf(file, page)));
  const info = await withDocument(file, async (pdf) => (await pdf.getMetadata()).info);
  const { IsAcroFormPresent, IsSignaturesPresent } = info as Record<string, boolean>;
  return {
    hasText: texts.some((text) => text.trim()),
    hasFields: IsAcroFormPresent,
    isSigned: IsSignaturesPresent,
  };
}
