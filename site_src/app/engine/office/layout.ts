/** The worker that lays out one Office file and records what each page draws. */

import type { CellBlock, DrawnPage, OfficeLayout } from "../python_types";
import { installFonts, wasFontMissed } from "./fonts";
import { takeNewPictures, watchPictures } from "./pictures";
import type { Opening, Reply, Request } from "./protocol";
import type { Printer } from "./recorder";

const PRINTERS = {
  docx: () => import("./word"),
  pptx: () => import("./slides"),
  xlsx: () => import("./sheets"),
};

let printer: Printer;

// The library reports on what it reads, and agents can read the console.
for (const level of ["debug", "error", "info", "log", "warn"] as const) console[level] = () => {};
addEventListener("unhandledrejection", (event) => event.preventDefault());

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  let reply: Reply;
  try {
    reply = { value: await answer(data) };
  } catch (error) {
    reply = {
      error: String(error),
      isDownload: /dynamically imported|importing/i.test(`${error}`),
    };
  }
  postMessage(wasFontMissed() ? { error: "", isDownload: true } : reply);
});

async function answer(request: Request): Promise<OfficeLayout | DrawnPage | string> {
  if ("open" in request) return open(request.open);
  if ("page" in request) return draw(request.page, request.cells);
  const { calculate } = await import("./formulas");
  return JSON.stringify(await calculate(JSON.parse(request.calculation), request.wasmUrl));
}

async function open({ file, settings, urls }: Opening): Promise<OfficeLayout> {
  const { format, fonts } = settings;
  installFonts(fonts, urls);
  watchPictures();
  const [{ open }, { chartEx }, { math }, { tiff }] = await Promise.all([
    PRINTERS[format](),
    import("@silurus/ooxml/chart-ex"),
    import("@silurus/ooxml/math"),
    import("@silurus/ooxml/tiff"),
  ]);
  // Python has checked the package against limits of its own.
  const resourceLimits = {
    maxArchiveEntryBytes: null,
    maxTotalInflatedBytes: null,
    maxArchiveEntries: null,
  };
  const options = { wasmUrl: urls[`office/${format}.wasm`], resourceLimits, chartEx, math, tiff };
  printer = await open(file.buffer, options, settings);
  return printer.layout;
}

async function draw(page: number, cells: CellBlock | null): Promise<DrawnPage> {
  const recording = JSON.stringify(await printer.draw(page, cells));
  return { recording, pictures: await takeNewPictures() };
}
