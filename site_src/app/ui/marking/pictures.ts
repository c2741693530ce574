/** Turns a picked picture into one that is small enough to travel with a tool's options. */

import { _ } from "../../engine/i18n";
import type { Size } from "../../engine/previews";
import { clamp } from "../viewer/numbers";

export interface Picture extends Size {
  /** A PNG or a JPEG, in base64. */
  data: string;
}

const LONGEST_SIDE = 2400;
const LONGEST_SIDE_OF_SIGNATURE = 1400;
/** As shares of the paper's brightness: anything darker is all ink, anything lighter all paper. */
const INK = 0.45;
const PAPER = 0.8;
const FAINTEST_INK = 60;

export function unreadablePicture(): string {
  return _("This picture cannot be read. Choose a PNG, JPEG or WebP file.");
}

export function pictureUrl(data: string): string {
  return `data:image/${data.startsWith("/9j/") ? "jpeg" : "png"};base64,${data}`;
}

export async function readPicture(file: File): Promise<Picture> {
  const context = await drawn(file, LONGEST_SIDE);
  return encoded(context.canvas, file.type === "image/jpeg" ? file.type : "image/png");
}

/** The ink alone: the paper is made transparent, and the margins are cut off. */
export async function readInk(file: File): Promise<Picture> {
  const context = await drawn(file, LONGEST_SIDE_OF_SIGNATURE);
  const { canvas } = context;
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  clearPaper(image.data);
  const { left, top, width, height } = inkBounds(image);
  Object.assign(canvas, { width, height });
  context.putImageData(image, -left, -top);
  return encoded(canvas, "image/png");
}

async function drawn(file: File, longestSide: number): Promise<CanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(bitmap.width * scale),
    height: Math.ceil(bitmap.height * scale),
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return context;
}

function encoded(canvas: HTMLCanvasElement, type: string): Picture {
  const [, data = ""] = canvas.toDataURL(type, 0.92).split(",");
  return { data, width: canvas.width, height: canvas.height };
}

/** Most of such a picture is paper, so its median brightness is the paper's, however grey. */
function clearPaper(pixels: Uint8ClampedArray): void {
  const at = (index: number) => pixels[index] as number;
  const brightness = Uint8Array.from({ length: pixels.length / 4 }, (_unused, pixel) => {
    const [red, green, blue] = [at(4 * pixel), at(4 * pixel + 1), at(4 * pixel + 2)];
    return 255 - ((255 - (0.3 * red + 0.6 * green + 0.1 * blue)) * at(4 * pixel + 3)) / 255;
  });
  const paper = brightness.toSorted()[brightness.length >> 1] || 255;
  brightness.forEach((value, pixel) => {
    const ink = clamp((PAPER - value / paper) / (PAPER - INK), 0, 1);
    if (ink === 0) pixels.fill(0, 4 * pixel, 4 * pixel + 4);
    else pixels[4 * pixel + 3] = Math.min(at(4 * pixel + 3), 255 * ink);
  });
}

function inkBounds({ data, width, height }: ImageData) {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((data[4 * (y * width + x) + 3] as number) < FAINTEST_INK) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (right < 0) throw new RangeError("The picture holds no ink");
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}
