/** Tesseract's WebAssembly build, behind the one call that is needed. */

import type { Bitmap, Bytes } from "../imaging/bitmap";
import type { Edges, Engine, Layout, Line } from "./protocol";

const NEURAL_NETWORK_ONLY = 1;
const SEGMENTATION = { page: "3", block: "6" };
const IMAGE_PATH = "/input";

export type Read = (scan: Bitmap, dpi: number, as: Layout) => Line[];

interface Corners {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

interface JsonLine {
  bbox: Corners;
  baseline: Corners;
  text: string;
  rowAttributes: { rowHeight: number };
  words: { text: string; confidence: number; bbox: Corners }[];
}

interface JsonPage {
  blocks: { paragraphs: { lines: JsonLine[] }[] }[];
}

export async function startTesseract({ scriptUrl, wasm, models }: Engine): Promise<Read> {
  const { default: instantiate } = await import(scriptUrl);
  const core = await instantiate({ wasmBinary: wasm, locateFile: (name: string) => name });
  for (const [language, model] of models) core.FS.writeFile(`${language}.traineddata`, model);
  const api = new core.TessBaseAPI();
  const languages = models.map(([language]) => language).join("+");
  if (api.Init(null, languages, NEURAL_NETWORK_ONLY) !== 0) throw new Error("No such language");
  api.SetVariable("preserve_interword_spaces", "1");

  return (scan, dpi, as) => {
    api.SetVariable("tessedit_pageseg_mode", SEGMENTATION[as]);
    api.SetVariable("user_defined_dpi", String(dpi));
    core.FS.writeFile(IMAGE_PATH, asBmp(scan), { canOwn: true });
    if (api.SetImageFile() === 1) throw new Error("The page could not be read");
    api.Recognize(null);
    const { blocks }: JsonPage = JSON.parse(api.GetJSONText());
    api.Clear();
    return blocks.flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.map(asLine)));
  };
}

function asLine({ bbox, baseline, rowAttributes, words, text }: JsonLine): Line {
  const hasBaseline = baseline.x0 !== baseline.x1 || baseline.y0 !== baseline.y1;
  return {
    baseline: edges(hasBaseline ? baseline : { ...bbox, y0: bbox.y1 }),
    text,
    height: Math.min(rowAttributes.rowHeight || Infinity, 1.4 * shorterSide(bbox)),
    words: words
      .map(({ text, confidence, bbox }) => ({
        text: text.trim(),
        confidence,
        rectangle: edges(bbox),
      }))
      .filter(({ text }) => text),
  };
}

function shorterSide({ x0, y0, x1, y1 }: Corners): number {
  return Math.min(y1 - y0, Math.max(x1 - x0, 60));
}

function edges({ x0, y0, x1, y1 }: Corners): Edges {
  return [x0, y0, x1, y1];
}

/** This build takes pixels only as a file, and BMP is the format that it reads fastest. */
function asBmp({ width, height, pixels }: Bitmap): Bytes {
  const [paletteAt, rowsAt] = [54, 54 + 256 * 4];
  const stride = Math.ceil(width / 4) * 4;
  const file = new Uint8Array(rowsAt + stride * height);
  const view = new DataView(file.buffer);
  const onePlaneOfEightBits = 0x80001;
  file.set(new TextEncoder().encode("BM"));
  const header = [
    file.length,
    0,
    rowsAt,
    40,
    width,
    height,
    onePlaneOfEightBits,
    0,
    stride * height,
  ];
  for (const [at, value] of [...header, 0, 0, 256].entries())
    view.setUint32(2 + 4 * at, value, true);
  for (let grey = 0; grey < 256; grey++) view.setUint32(paletteAt + 4 * grey, grey * 0x10101, true);
  for (let y = 0; y < height; y++) {
    file.set(pixels.subarray(y * width, (y + 1) * width), rowsAt + (height - 1 - y) * stride);
  }
  return file;
}
