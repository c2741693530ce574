/** Pixels as Python hands them over, and their way to and from a canvas. */

import type { Bitmap } from "../python_types";

export type Bytes = Uint8Array<ArrayBuffer>;

export type { Bitmap };

/** iOS gives no larger canvas. */
export const MOST_CANVAS_PIXELS = 16_777_216;

export function rgbaOf({ channels, pixels }: Bitmap): Uint8ClampedArray<ArrayBuffer> {
  if (channels === 4) return new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
  const opaque = new Uint32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++)
    opaque[at] = 0xff000000 | ((pixels[at] ?? 0) * 0x10101);
  return new Uint8ClampedArray(opaque.buffer);
}

/** Draws on a canvas that is emptied afterwards, as browsers are slow to collect large ones. */
async function withCanvas<Result>(
  { width, height }: { width: number; height: number },
  use: (context: OffscreenCanvasRenderingContext2D) => Result | Promise<Result>,
): Promise<Result> {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("No canvas of this size");
  try {
    return await use(context);
  } finally {
    canvas.width = 0;
  }
}

export function encodeOnCanvas(bitmap: Bitmap, type: string, quality: number): Promise<Bytes> {
  return withCanvas(bitmap, async (context) => {
    context.putImageData(new ImageData(rgbaOf(bitmap), bitmap.width, bitmap.height), 0, 0);
    const blob = await context.canvas.convertToBlob({ type, quality: quality / 100 });
    // A browser that lacks the encoder gives a PNG without a word.
    if (blob.type !== type) throw new Error(`No encoder for ${type}`);
    return new Uint8Array(await blob.arrayBuffer());
  });
}

export async function decodeOnCanvas(file: Bytes, maxPixels: number): Promise<Bitmap | null> {
  const image = await createImageBitmap(new Blob([file]), { premultiplyAlpha: "none" });
  const { width, height } = image;
  try {
    if (width * height > maxPixels) return null;
    const rows = Math.min(height, Math.floor(MOST_CANVAS_PIXELS / width));
    return await withCanvas({ width, height: rows }, (context) => {
      context.globalCompositeOperation = "copy";
      const bandAt = (top: number) => {
        context.drawImage(image, 0, -top);
        const band = context.getImageData(0, 0, width, Math.min(rows, height - top));
        return new Uint8Array(band.data.buffer);
      };
      if (rows === height) return { width, height, channels: 4, pixels: bandAt(0) };
      const pixels = new Uint8Array(width * height * 4);
      for (let top = 0; top < height; top += rows) pixels.set(bandAt(top), top * width * 4);
      return { width, height, channels: 4, pixels };
    });
  } finally {
    image.close();
  }
}
