/** Image codecs. */

import {
  type Bitmap,
  type Bytes,
  decodeOnCanvas,
  encodeOnCanvas,
  MOST_CANVAS_PIXELS,
} from "../imaging/bitmap";
import { decodeHeic } from "../imaging/heic";
import { encodeWithMozjpeg } from "../imaging/mozjpeg";

/** An image file as RGBA, or null if it has more than `maxPixels`. */
export function decode(file: Bytes, format: string, maxPixels: number): Promise<Bitmap | null> {
  if (format === "heic") return decodeHeic(file, maxPixels);
  return decodeOnCanvas(file, maxPixels);
}

export function encodeJpeg(bitmap: Bitmap, quality: number, unhurried: boolean): Promise<Bytes> {
  const suitsCanvas = bitmap.channels === 4 && bitmap.width * bitmap.height <= MOST_CANVAS_PIXELS;
  if (suitsCanvas && !unhurried) return encodeOnCanvas(bitmap, "image/jpeg", quality);
  return encodeWithMozjpeg(bitmap, quality);
}

export function encodeWebp(bitmap: Bitmap, quality: number): Promise<Bytes> {
  return encodeOnCanvas(bitmap, "image/webp", quality);
}

/** PNG's codec. The browser's own is quicker than zlib in WebAssembly. */
export async function deflate(rows: Bytes): Promise<Bytes> {
  const deflated = new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(deflated).arrayBuffer());
}
