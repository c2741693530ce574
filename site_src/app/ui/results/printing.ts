/** Prints pictures of the pages, as a phone's browser cannot print a PDF that is inside a page. */

import { draw, measure } from "../../engine/display/drawing";
import { phrase, tooLarge } from "../../engine/outcomes";
import type { FilePage } from "../viewer/page_list";

const MOST_PAGES = 300;
/** A4 at 250 dpi. */
const LONG_SIDE = 2920;

export async function print(
  pages: FilePage[],
  report: (done: number) => void,
  signal: AbortSignal,
) {
  if (pages.length > MOST_PAGES) {
    throw tooLarge(
      phrase("Lembar prints up to {limit} pages. Extract some, or print the download.", {
        limit: MOST_PAGES,
      }),
    );
  }
  forgetPrintout();
  const printout = Object.assign(document.createElement("div"), { id: "printout" });
  document.body.append(printout);
  try {
    for (const [done, page] of pages.entries()) {
      report(done);
      printout.append(await pictureOf(page, signal));
      signal.throwIfAborted();
    }
  } catch (error) {
    forgetPrintout();
    throw error;
  }
  // A phone says that it has printed before it has read the pictures.
  addEventListener("pointerdown", forgetPrintout, { once: true });
  addEventListener("keydown", forgetPrintout, { once: true });
  window.print();
}

async function pictureOf({ file, page }: FilePage, signal: AbortSignal): Promise<HTMLElement> {
  const size = await measure(file, page);
  const within = { width: LONG_SIDE, height: LONG_SIDE };
  // A wide page is turned to lie along the paper.
  const turn = size.width > size.height ? 270 : 0;
  const canvas = await draw(
    { file, page, within, turn, annotations: true, intent: "print" },
    signal,
  );
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  canvas.width = 0;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob as Blob), alt: "" });
  await new Promise((resolve, reject) =>
    Object.assign(image, { onload: resolve, onerror: reject }),
  );
  return image;
}

function forgetPrintout(): void {
  removeEventListener("pointerdown", forgetPrintout);
  removeEventListener("keydown", forgetPrintout);
  const printout = document.getElementById("printout");
  for (const image of printout?.querySelectorAll("img") ?? []) URL.revokeObjectURL(image.src);
  printout?.remove();
}
