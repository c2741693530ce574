/** Turns a picked picture into one that is small enough to travel with a tool's options. */

import { _ } from "../../engine/i18n";
import { rgbaOf } from "../../engine/imaging/bitmap";
import type { Size } from "../../engine/previews";
import type { PanelProps } from "../panels";
import { clearPaper } from "./ink";
import { newId } from "./marks";

export interface Picture extends Size {
  /** A PNG or a JPEG, in base64. */
  data: string;
}

type ToolWithPictures = "annotate_pdf" | "certify_pdf" | "edit_text" | "sign_pdf";

const LONGEST_SIDE = 2400;
const LONGEST_SIDE_OF_SIGNATURE = 1400;
const FAINTEST_INK = 60;
const MOST_PIXELS = 100_000_000;

export const PICTURE_TYPES = "image/*,.heic,.heif";

/** The option `pictures`, which holds each picture once, and the way to add one. */
export function picturesOf({ options, setOptions }: PanelProps<ToolWithPictures>) {
  const { pictures } = options;
  const keepPicture = (data: string): string => {
    const key = Object.keys(pictures).find((key) => pictures[key] === data) ?? newId();
    setOptions({ pictures: { ...pictures, [key]: data } });
    return key;
  };
  return { pictures, keepPicture };
}

export function unreadablePicture(): string {
  return _("This picture cannot be read. Choose a PNG, JPEG, WebP or HEIC file.");
}

export function pictureUrl(data: string): string {
  return `data:image/${data.startsWith("/9j/") ? "jpeg" : "png"};base64,${data}`;
}

export async function readPicture(file: File): Promise<Picture> {
  const context = await drawn(file, LONGEST_SIDE);
  const isPhoto = /\.(jpe?g|hei[cf])$/i.test(file.name) || file.type === "image/jpeg";
  return encoded(context.canvas, isPhoto ? "image/jpeg" : "image/png");
}

/** The ink alone: the paper is made transparent, and the margins are cut off. */
export async function readInk(file: File): Promise<Picture> {
  const context = await drawn(file, LONGEST_SIDE_OF_SIGNATURE);
  const { canvas } = context;
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  clearPaper(image);
  const { left, top, width, height } = inkBounds(image);
  Object.assign(canvas, { width, height });
  context.putImageData(image, -left, -top);
  return encoded(canvas, "image/png");
}

async function drawn(file: File, longestSide: number): Promise<CanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(file).catch(() => fromHeic(file));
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

/** Only Safari reads it by itself. */
async function fromHeic(file: File): Promise<ImageBitmap> {
  if ((await file.slice(4, 8).text()) !== "ftyp") throw new TypeError("Not a picture");
  const { decodeHeic } = await import("../../engine/imaging/heic");
  const bitmap = await decodeHeic(new Uint8Array(await file.arrayBuffer()), MOST_PIXELS);
  if (!bitmap) throw new RangeError("The picture is too large");
  return createImageBitmap(new ImageData(rgbaOf(bitmap), bitmap.width, bitmap.height));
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
