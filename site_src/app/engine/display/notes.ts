/** The notes on a page, and the comments on its markup, each with its replies. */

import type { EngineFile } from "../engine";
import type { Box } from "../python_types";
import { withDocument } from "./documents";
import { pdfjs } from "./pdfjs";
import { boxOn } from "./shares";

/** The flags Invisible, Hidden and NoView. */
const UNSEEN = 1 | 2 | 32;

export interface Remark {
  author: string;
  date: Date | null;
  text: string;
}

export interface Note extends Remark {
  id: string;
  /** In shares of the page. */
  box: Box;
  /** A note by itself, and not a comment on a highlight, a shape or the like. */
  isSticky: boolean;
  /** Oldest first. */
  replies: Remark[];
}

/** What is used of pdf.js's account of an annotation. */
interface Markup {
  id: string;
  subtype: string;
  rect: number[];
  annotationFlags: number;
  titleObj?: { str: string };
  contentsObj?: { str: string };
  richText?: { str: string } | null;
  modificationDate?: string | null;
  creationDate?: string | null;
  inReplyTo?: string | null;
  replyType?: string;
}

/** From the top of the page down. */
export function notesOn(file: EngineFile, index: number, turn: number): Promise<Note[]> {
  return withDocument(file, async (pdf) => {
    const [{ library }, page] = await Promise.all([pdfjs(), pdf.getPage(index + 1)]);
    // Replies are often flagged not to be drawn.
    const all: Markup[] = await page.getAnnotations({ intent: "any" });
    const markup = all.filter(({ subtype, titleObj }) => titleObj && subtype !== "Popup");
    const byId = new Map(markup.map((it) => [it.id, it]));
    const remarkOf = (it: Markup): Remark => ({
      author: it.titleObj?.str.trim() ?? "",
      date: library.PDFDateString.toDateObject(it.modificationDate ?? it.creationDate ?? ""),
      text: (it.contentsObj?.str || it.richText?.str || "").replace(/\r\n?/g, "\n").trim(),
    });
    const notes = [...Map.groupBy(markup, (it) => rootOf(it, byId))]
      .filter(([root]) => !(root.annotationFlags & UNSEEN))
      .map(([root, thread]) => ({
        ...remarkOf(root),
        id: root.id,
        box: boxOn(page, turn, root.rect),
        isSticky: root.subtype === "Text",
        // The members of a group only repeat the words of its head.
        replies: thread
          .filter((it) => it !== root && it.replyType !== "Group")
          .map(remarkOf)
          .filter(({ text }) => text)
          .sort((one, other) => (one.date && other.date ? +one.date - +other.date : 0)),
      }));
    return notes
      .filter(({ isSticky, text, replies }) => isSticky || text || replies.length)
      .sort((one, other) => one.box.top - other.box.top);
  });
}

/** The start of a thread. In a damaged file the replies may go round in a ring. */
function rootOf(reply: Markup, byId: Map<string, Markup>): Markup {
  const seen = new Set([reply]);
  for (let at = reply; ; ) {
    const parent = byId.get(at.inReplyTo ?? "");
    if (!parent) return at;
    if (seen.has(parent)) return reply;
    seen.add(parent);
    at = parent;
  }
}
