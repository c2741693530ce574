/** Image codecs. */

import { decodeOnCanvas, encodeOnCanvas, MOST_CANVAS_PIXELS } from "../imaging/bitmap";
import { decodeHeic } from "../imaging/heic";
import { encodeWithMozjpeg } from "../imaging/mozjpeg";
import type { Given } from "../service_types";

export function decode({ file, format, maxPixels }: Given<"images", "decode">) {
  if (format === "heic") return decodeHeic(file, maxPixels);
  return decodeOnCanvas(file, maxPixels);
}

export function encodeJpeg({ bitmap, quality, unhurried }: Given<"images", "encodeJpeg">) {
  const suitsCanvas = bitmap.channels === 4 && bitmap.width * bitmap.height <= MOST_CANVAS_PIXELS;
  if (suitsCanvas && !unhurried) return encodeOnCanvas(bitmap, "image/jpeg", quality);
  return encodeWithMozjpeg(bitmap, quality);
}

export function encodeWebp({ bitmap, quality }: Given<"images", "encodeWebp">) {
  return encodeOnCanvas(bitmap, "image/webp", quality);
}

/** PNG's codec. The browser's own is quicker than zlib in WebAssembly. */
export async function deflate({ rows }: Given<"images", "deflate">) {
  const deflated = new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(deflated).arrayBuffer());
}
