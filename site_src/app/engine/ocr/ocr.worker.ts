/** Reads one page at a time. It starts from a blob, so the site's policy keeps it to the site. */

import type { Bitmap } from "../imaging/bitmap";
import type { Recognised } from "../python_types";
import { turned, uprightingTurns } from "./orientation";
import type { Reply, Request } from "./protocol";
import { type Read, startTesseract } from "./tesseract";

let read: Read;

// Tesseract reports on what it reads, and agents can read the console.
for (const level of ["debug", "error", "info", "log", "warn"] as const) console[level] = () => {};
addEventListener("unhandledrejection", (event) => event.preventDefault());

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    if ("engine" in data) read = await startTesseract(data.engine);
    postMessage({ value: "scan" in data ? recognise(data.scan, data.dpi) : null } satisfies Reply);
  } catch (error) {
    postMessage({ error: String(error) } satisfies Reply);
  }
});

function recognise(scan: Bitmap, dpi: number): Recognised {
  const turns = uprightingTurns(scan, (patch) => read(patch, dpi, "block"));
  const upright = turned(scan, turns);
  const lines = read(upright, dpi, "page");
  return { quarter_turns: turns, width: upright.width, height: upright.height, lines };
}
