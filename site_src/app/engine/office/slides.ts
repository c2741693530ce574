/** The slides of a PowerPoint file, with their links. */

import { type LoadOptions, PptxPresentation, type PptxTextRunInfo } from "@silurus/ooxml/pptx";
import type { RecordedLink } from "../python_types";
import { PathBuilder } from "./paths";
import { EMU_PER_POINT, PIXELS_PER_POINT, type Printer, Recorder } from "./recorder";

export async function open(file: ArrayBuffer, options: LoadOptions): Promise<Printer> {
  const deck = await PptxPresentation.load(file, options);
  const [width, height] = [deck.slideWidth / EMU_PER_POINT, deck.slideHeight / EMU_PER_POINT];
  const broken = deck.partFailures.map(({ slideIndex }) => slideIndex);
  const shown = [...Array(deck.slideCount).keys()].filter((slide) => !deck.isHidden(slide));
  const pages = shown.filter((slide) => !broken.includes(slide));

  const unreadable = shown.length - pages.length;
  return {
    layout: { pages, sheets: [], unreadable },
    async draw(slide) {
      const recorder = new Recorder();
      const links: RecordedLink[] = [];
      await deck.renderSlide(recorder.canvas, slide, {
        width: width * PIXELS_PER_POINT,
        dpr: 1,
        skipMediaControls: true,
        onTextRun: (run) => links.push(...linkAt(run)),
      });
      return { ...recorder.recording(width, height), links };
    },
  };
}

/** Python has given every link an address, those between slides too. */
function linkAt(run: PptxTextRunInfo): RecordedLink[] {
  const link = run.hyperlink;
  return link && "url" in link ? [{ edges: edgesOf(run), target: link.url }] : [];
}

function edgesOf(run: PptxTextRunInfo): RecordedLink["edges"] {
  const matrix = new DOMMatrix()
    .scale(1 / PIXELS_PER_POINT)
    .translate(run.shapeX + run.shapeW / 2, run.shapeY + run.shapeH / 2)
    .rotate(run.rotation + (run.textBodyRotation ?? 0))
    .translate(-run.shapeW / 2, -run.shapeH / 2);
  const outline = new PathBuilder(() => matrix);
  outline.rect(run.inShapeX, run.inShapeY, run.w, run.h);
  return outline.edges;
}
