/** Loads pdf.js and its one worker. It only shows documents: Python does all the writing. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import { assetUrl, downloadFailed } from "../assets";
import { startBlobWorker } from "../blob_worker";
import { phrase, tooLarge } from "../outcomes";
import { INFLATES_TOO_FAR, MOST_UNPACKED_BYTES } from "./limit";

/** A larger file is read in pieces, as its pages are shown. */
const READ_WHOLE_BYTES = 30_000_000;
const PIECE_BYTES = 2 ** 19;
const ONLY_ERRORS = 0;

let started: ReturnType<typeof start> | null = null;
let overflows = 0;

/** Also tries again after a failure. */
export function pdfjs() {
  started ??= start().catch(() => {
    started = null;
    throw downloadFailed();
  });
  return started;
}

async function start() {
  const [library, port] = await Promise.all([
    import("pdfjs-dist/legacy/build/pdf.mjs"),
    startBlobWorker(assetUrl("worker/pdfjs.worker.js")),
  ]);
  port.addEventListener("message", ({ data }) => {
    if (data === INFLATES_TOO_FAR) overflows++;
  });
  return { library, worker: library.PDFWorker.create({ port, verbosity: ONLY_ERRORS }) };
}

export async function openPdf(blob: Blob, password: string | null): Promise<PDFDocumentProxy> {
  const { library, worker } = await pdfjs();
  const bytesOf = async (part: Blob) => new Uint8Array(await part.arrayBuffer());
  const range = new library.PDFDataRangeTransport(blob.size, null);
  range.requestDataRange = (start, end) =>
    bytesOf(blob.slice(start, end)).then(
      (bytes) => range.onDataRange(start, bytes),
      () => task.destroy(),
    );
  const parts = assetUrl("pdfjs/");
  const task = library.getDocument({
    ...(blob.size > READ_WHOLE_BYTES ? { range } : { data: await bytesOf(blob) }),
    worker,
    password: password ?? undefined,
    verbosity: ONLY_ERRORS,
    rangeChunkSize: PIECE_BYTES,
    disableAutoFetch: true,
    disableStream: true,
    useWorkerFetch: true,
    cMapUrl: parts,
    iccUrl: parts,
    standardFontDataUrl: parts,
    wasmUrl: parts,
  });
  return task.promise.catch((error) => task.destroy().then(() => Promise.reject(error)));
}

/** pdf.js leaves out what it cannot unpack, and would show the page as if it were whole. */
export async function withinLimit<Value>(work: Promise<Value>): Promise<Value> {
  const before = overflows;
  await work.catch(() => {});
  if (overflows === before) return work;
  throw tooLarge(
    phrase(
      "Part of this file unpacks to more than {limit} MB, far beyond any real document. " +
        "Get another copy of it.",
      { limit: MOST_UNPACKED_BYTES / 1_000_000 },
    ),
  );
}
