/** What pdf.js reads for the viewer: words, links and the outline. All of it is for the person. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { EngineFile } from "../engine";
import type { Box } from "../python_types";
import { withDocument } from "./documents";

export type Destination = string | unknown[] | null;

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
    // `getTextContent` iterates over the stream, which the oldest Safari cannot.
    const reader = (await pdf.getPage(page + 1)).streamTextContent().getReader();
    let text = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      for (const item of read.value.items) text += item.str;
    }
    return text;
  });
}

export function outlineOf(file: EngineFile): Promise<OutlineItem[]> {
  return withDocument(file, async (pdf) => (await pdf.getOutline()) ?? []);
}

export function linksOn(file: EngineFile, index: number): Promise<Link[]> {
  return withDocument(file, async (pdf) => {
    const page = await pdf.getPage(index + 1);
    const viewport = page.getViewport({ scale: 1 });
    const share = (x: number, y: number): [number, number] => {
      const [across, down] = viewport.convertToViewportPoint(x, y);
      return [across / viewport.width, down / viewport.height];
    };
    const links = (await page.getAnnotations()).filter(
      ({ subtype, url, dest }) => subtype === "Link" && (dest || /^(https?|mailto):/i.test(url)),
    );
    return links.map(({ rect, url, dest }) => {
      const [[x1, y1], [x2, y2]] = [share(rect[0], rect[1]), share(rect[2], rect[3])];
      const [left, top] = [Math.min(x1, x2), Math.min(y1, y2)];
      return { url, dest, box: { left, top, width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) } };
    });
  });
}

/** From 0. Null for a destination that leads nowhere. */
export function pageOfDestination(file: EngineFile, dest: Destination): Promise<number | null> {
  const find = async (pdf: PDFDocumentProxy) => {
    const [target] = (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
    return typeof target === "number" ? target : pdf.getPageIndex(target);
  };
  return withDocument(file, find).catch(() => null);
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
