/** The documents that pdf.js has open: those on show, and a few that were last used. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import { callPreview, type EngineFile, onFilesReleased } from "../engine";
import { ProblemError } from "../outcomes";
import { untilAborted } from "../python_worker";
import { openPdf } from "./pdfjs";

const MOST_IDLE = 4;

interface Opened {
  fileId: string;
  pdf: Promise<PDFDocumentProxy>;
  users: number;
  /** pdf.js never answers what was asked of a document just before it was closed. */
  closing: AbortController;
}

/** In order of use, oldest first. */
const opened = new Map<string, Opened>();

/** The document stays open until the work is done, or its file is let go. */
export async function withDocument<Value>(
  file: EngineFile,
  work: (pdf: PDFDocumentProxy) => Promise<Value> | Value,
): Promise<Value> {
  const used: Opened[] = [];
  const take = (key: string, open: () => Promise<PDFDocumentProxy>) => {
    const entry = opened.get(key) ?? {
      fileId: file.id,
      pdf: open(),
      users: 0,
      closing: new AbortController(),
    };
    opened.delete(key);
    opened.set(key, entry);
    entry.users++;
    used.push(entry);
    entry.pdf.catch(() => opened.get(key) === entry && opened.delete(key));
    return entry.pdf;
  };
  try {
    const asItIs =
      file.kind === "pdf" &&
      (await take(file.id, () => openPdf(file.blob, file.password)).catch((error) => {
        if (error instanceof ProblemError || file.pageCount === null) throw error;
      }));
    const agrees = asItIs && asItIs.numPages === (file.pageCount ?? asItIs.numPages);
    const pdf = agrees ? asItIs : await take(`${file.id} remade`, () => openRemade(file));
    return await untilAborted(Promise.resolve(work(pdf)), used.at(-1)?.closing.signal);
  } finally {
    for (const entry of used) entry.users--;
    const idle = [...opened].filter(([, entry]) => entry.users === 0);
    for (const [key] of idle.slice(0, -MOST_IDLE)) close(key);
  }
}

/** A damaged file is shown as the tools read it, and an image such as a TIFF as pages. */
async function openRemade(file: EngineFile): Promise<PDFDocumentProxy> {
  const module = "lembar.hosts.browser.previews";
  const bytes = await callPreview<Uint8Array<ArrayBuffer>>(module, "as_sound_pdf", [file], {});
  return openPdf(new Blob([bytes]), null);
}

function close(key: string): void {
  opened.get(key)?.closing.abort();
  opened
    .get(key)
    ?.pdf.then((pdf) => pdf.loadingTask.destroy())
    .catch(() => {});
  opened.delete(key);
}

onFilesReleased((ids) => {
  for (const [key, { fileId }] of opened) if (ids.includes(fileId)) close(key);
});
