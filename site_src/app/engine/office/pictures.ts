/** Follows each picture back to its file in the document, so that it need not be recoded. */

import type { Bytes } from "../imaging/bitmap";
import type { Context } from "./fonts";

export type Picture = ImageBitmap | OffscreenCanvas;
export type Crop = [x: number, y: number, width: number, height: number];

const KEPT_AS_THEY_ARE = /^image\/(png|jpe?g|gif|bmp|webp)$/;
const JPEG_QUALITY = 0.92;

const files = new WeakMap<object, Blob>();
const numbers = new WeakMap<object, Map<string, number>>();
const waiting: Promise<Blob>[] = [];
let count = 0;
let failures = 0;

export function watchPictures(): void {
  const decode = createImageBitmap as (...given: unknown[]) => Promise<ImageBitmap>;
  globalThis.createImageBitmap = async (source: ImageBitmapSource, ...rest: unknown[]) => {
    const bitmap = await decode(source, ...rest).catch((error) => {
      failures += Number(!(source instanceof Blob && source.type.includes("svg")));
      throw error;
    });
    const file = source instanceof Blob ? source : files.get(source);
    const isCropped = rest.length > 1;
    if (file && !isCropped && KEPT_AS_THEY_ARE.test(file.type)) files.set(bitmap, file);
    return bitmap;
  };
}

/** What is cropped away is left out of the PDF, as it may be what the author meant to hide. */
export function numberOf(picture: Picture, crop: Crop): number {
  const file = files.get(picture);
  const isWhole = crop[2] > picture.width - 1 && crop[3] > picture.height - 1;
  // A canvas may be painted again, so it is never known by itself.
  const owner = picture instanceof ImageBitmap ? (file ?? picture) : {};
  const known = numbers.get(owner) ?? new Map<string, number>();
  const key = isWhole ? "" : `${picture.width} ${crop}`;
  if (!known.has(key)) {
    waiting.push(file && isWhole ? Promise.resolve(file) : snapshot(picture, crop, file));
    numbers.set(owner, known.set(key, count++));
  }
  return known.get(key) as number;
}

export function takeNewPictures(): Promise<Bytes[]> {
  return Promise.all(
    waiting.splice(0).map(async (file) => new Uint8Array(await (await file).arrayBuffer())),
  );
}

/** How many pictures could not be decoded since this was last asked. */
export function takeFailures(): number {
  const taken = failures;
  failures = 0;
  return taken;
}

function snapshot(picture: Picture, crop: Crop, file?: Blob): Promise<Blob> {
  const copy = new OffscreenCanvas(Math.ceil(crop[2]), Math.ceil(crop[3]));
  (copy.getContext("2d") as Context).drawImage(picture, ...crop, 0, 0, copy.width, copy.height);
  const type = file?.type.includes("jp") ? "image/jpeg" : "image/png";
  return copy.convertToBlob({ type, quality: JPEG_QUALITY });
}
