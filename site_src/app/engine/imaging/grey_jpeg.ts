/** JPEG with one channel, which no canvas writes. */

import encode, { init } from "@jsquash/jpeg/encode.js";
import { fetchAsset } from "../assets";
import { type Bitmap, type Bytes, rgbaOf } from "./bitmap";

const GREYSCALE = 1;
/** The table that browsers use, so that a quality means the same in grey as in colour. */
const STANDARD_QUANTISATION = 0;
let isLoaded = false;

export async function encodeGreyJpeg(grey: Bitmap, quality: number): Promise<Bytes> {
  if (!isLoaded) {
    const wasmBinary = await fetchAsset("jpeg/mozjpeg_enc.wasm");
    await init({ wasmBinary, locateFile: (name: string) => name });
    isLoaded = true;
  }
  const image = new ImageData(rgbaOf(grey), grey.width, grey.height);
  const options = { color_space: GREYSCALE, quant_table: STANDARD_QUANTISATION };
  return new Uint8Array(await encode(image, { ...options, quality, progressive: false }));
}
