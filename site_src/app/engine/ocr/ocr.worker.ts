/** Reads one page at a time. It starts from a blob, so the site's policy keeps it to the site. */

import type { Reply, Request } from "./protocol";
import { type Read, startTesseract } from "./tesseract";

let read: Read;

// Tesseract reports on what it reads, and agents can read the console.
for (const level of ["debug", "error", "info", "log", "warn"] as const) console[level] = () => {};
addEventListener("unhandledrejection", (event) => event.preventDefault());

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    if ("engine" in data) read = await startTesseract(data.engine);
    const value = "scan" in data ? read(data.scan, data.dpi, data.layout) : [];
    postMessage({ value } satisfies Reply);
  } catch (error) {
    postMessage({ error: String(error) } satisfies Reply);
  }
});
