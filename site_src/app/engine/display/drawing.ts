/** Draws and measures one page of a PDF or an image. Sizes are those of viewport space. */

import type { EngineFile } from "../engine";
import type { Box } from "../python_types";
import { withDocument } from "./documents";
import { pdfjs, withinLimit } from "./pdfjs";
import { withSubstituteFonts } from "./substitute_fonts";

export interface Size {
  width: number;
  height: number;
}

export interface Drawing {
  file: EngineFile;
  page: number;
  /** In device pixels. The page keeps its proportions. */
  within: Size;
  /** Only this part, in shares of the page's width and height. */
  part?: Box;
  /** Clockwise degrees, besides a PDF page's own. */
  turn?: number;
  annotations: boolean;
  intent?: "display" | "print";
}

/** pdf.js draws no line thinner than a pixel, which blots a smaller picture. */
const LEAST_SIDE = 480;
const WHOLE: Box = { left: 0, top: 0, width: 1, height: 1 };

export async function measure(file: EngineFile, page: number): Promise<Size> {
  const image = await decodedByBrowser(file);
  const { width, height } =
    image ??
    (await withDocument(file, async (pdf) =>
      (await pdf.getPage(page + 1)).getViewport({ scale: 1 }),
    ));
  image?.close();
  return { width, height };
}

export async function draw(drawing: Drawing, signal: AbortSignal): Promise<HTMLCanvasElement> {
  const image = await decodedByBrowser(drawing.file);
  if (image) {
    const canvas = fitted(image, drawing, drawing.turn);
    image.close();
    return canvas;
  }
  if (Math.max(drawing.within.width, drawing.within.height) >= LEAST_SIDE) {
    return drawPage(drawing, signal);
  }
  const within = { width: LEAST_SIDE, height: LEAST_SIDE };
  return fitted(await drawPage({ ...drawing, within }, signal), drawing);
}

function fitted(image: ImageBitmap | HTMLCanvasElement, drawing: Drawing, turn = 0) {
  const size = turn % 180 ? { width: image.height, height: image.width } : image;
  const { canvas, scale, offsetX, offsetY } = canvasFor(size, drawing);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.translate(offsetX + (size.width * scale) / 2, offsetY + (size.height * scale) / 2);
  context.rotate((turn * Math.PI) / 180);
  const [width, height] = [image.width * scale, image.height * scale];
  context.drawImage(image, -width / 2, -height / 2, width, height);
  context.resetTransform();
  return canvas;
}

function drawPage(drawing: Drawing, signal: AbortSignal): Promise<HTMLCanvasElement> {
  return withDocument(drawing.file, async (pdf) => {
    const { AnnotationMode } = (await pdfjs()).library;
    const page = await pdf.getPage(drawing.page + 1);
    const rotation = page.rotate + (drawing.turn ?? 0);
    const { canvas, ...placing } = canvasFor(page.getViewport({ scale: 1, rotation }), drawing);
    const render = () => {
      signal.throwIfAborted();
      const task = page.render({
        canvas,
        viewport: page.getViewport({ ...placing, rotation }),
        intent: drawing.intent,
        annotationMode: drawing.annotations ? AnnotationMode.ENABLE : AnnotationMode.DISABLE,
      });
      signal.addEventListener("abort", () => task.cancel());
      return withinLimit(task.promise);
    };
    await withSubstituteFonts(page, render).finally(() => page.cleanup());
    return canvas;
  });
}

function canvasFor(size: Size, { within, part = WHOLE }: Drawing) {
  const scale = Math.min(within.width / size.width, within.height / size.height);
  const [width, height] = [size.width * scale, size.height * scale];
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width * part.width));
  canvas.height = Math.max(1, Math.round(height * part.height));
  return { canvas, scale, offsetX: -width * part.left, offsetY: -height * part.top };
}

async function decodedByBrowser(file: EngineFile): Promise<ImageBitmap | null> {
  return file.kind === "image" ? createImageBitmap(file.blob).catch(() => null) : null;
}
