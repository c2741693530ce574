/** MozJPEG: slower than a canvas, but its JPEGs are smaller, and may be grey or of any size. */

import { defaultOptions } from "@jsquash/jpeg/meta.js";
import { fetchAsset } from "../assets";
import { type Bitmap, type Bytes, rgbaOf } from "./bitmap";
import { importLibrary } from "./library";

interface Encoder {
  encode(rgba: Uint8ClampedArray, width: number, height: number, options: object): Bytes;
}

const GREYSCALE = 1;
/** The table that browsers use, so that a quality means the same in grey as in colour. */
const STANDARD_QUANTISATION = 0;
const OPTIONS = {
  ...defaultOptions,
  quant_table: STANDARD_QUANTISATION,
  progressive: false,
};
let encoder: Encoder | undefined;

export async function encodeWithMozjpeg(bitmap: Bitmap, quality: number): Promise<Bytes> {
  if (!encoder) {
    const start = await importLibrary<(settings: object) => Encoder>("jpeg/mozjpeg_enc.js");
    encoder = await start({ wasmBinary: await fetchAsset("jpeg/mozjpeg_enc.wasm") });
  }
  const options = { ...OPTIONS, ...(bitmap.channels === 1 && { color_space: GREYSCALE }), quality };
  return encoder.encode(rgbaOf(bitmap), bitmap.width, bitmap.height, options);
}
