/** TIFF through UTIF, with the layouts that it gets wrong: separate planes, CMYK, grey with alpha. */

import type { IFD } from "utif2";
import type { Bitmap, Bytes } from "./bitmap";
import { importLibrary } from "./library";

const BITS = "t258";
const PHOTOMETRIC = "t262";
const SAMPLES = "t277";
const PLANAR = "t284";
const PIECE_LISTS = ["t273", "t279", "t324", "t325"];
const BLACK_IS_ZERO = 1;
const RGB = 2;
const CMYK = 5;

let UTIF: typeof import("utif2");

export async function decodeTiff(file: Bytes, frame: number): Promise<Bitmap> {
  UTIF ??= await importLibrary("tiff/utif.js");
  const { buffer } = file.slice();
  const page = UTIF.decode(buffer)[frame];
  if (!page) throw new Error("No such page");
  if (tag(page, PLANAR)[0] === 2) decodePlanes(buffer, page);
  else UTIF.decodeImage(buffer, page);
  const pixels = toRgba(page);
  // UTIF leaves the pixels of a layout that it does not know untouched.
  if (!pixels.some(Boolean)) throw new Error("Unknown sample layout");
  return { width: page.width, height: page.height, channels: 4, pixels };
}

function tag(page: IFD, name: string): number[] {
  return Array.from((page[name] ?? []) as ArrayLike<number>);
}

function decodePlanes(buffer: ArrayBuffer, page: IFD): void {
  const count = tag(page, SAMPLES)[0] ?? 1;
  const planes = Array.from({ length: count }, (_, index) => {
    const plane: IFD = { ...page, [SAMPLES]: [1], [PLANAR]: [1] };
    for (const name of PIECE_LISTS.filter((name) => name in page)) {
      const each = tag(page, name).length / count;
      plane[name] = tag(page, name).slice(index * each, (index + 1) * each);
    }
    UTIF.decodeImage(buffer, plane);
    return plane;
  });
  const size = Math.ceil((tag(page, BITS)[0] ?? 1) / 8);
  const data = new Uint8Array(count * (planes[0]?.data.length ?? 0));
  planes.forEach((plane, index) => {
    plane.data.forEach((byte, at) => {
      data[(Math.floor(at / size) * count + index) * size + (at % size)] = byte;
    });
  });
  Object.assign(page, { width: planes[0]?.width, height: planes[0]?.height, data });
}

function toRgba(page: IFD): Bytes {
  const [photometric] = tag(page, PHOTOMETRIC);
  const [samples = 1] = tag(page, SAMPLES);
  const inks = photometric === CMYK ? 4 : photometric === BLACK_IS_ZERO && samples > 1 ? 1 : 0;
  if (!inks) {
    // UTIF's JPEG decoder has already turned YCbCr into RGB.
    const isJpeg = [6, 7].includes(tag(page, "t259")[0] ?? 1) && samples === 3;
    return UTIF.toRGBA8(isJpeg ? { ...page, [PHOTOMETRIC]: [RGB] } : page) as Bytes;
  }
  const size = (tag(page, BITS)[0] ?? 8) / 8;
  const rgba = new Uint8Array(page.width * page.height * 4);
  const sample = (pixel: number, index: number) =>
    page.data[(pixel * samples + index + 1) * size - 1] ?? 0;
  for (let pixel = 0; pixel < rgba.length / 4; pixel++) {
    for (let colour = 0; colour < 3; colour++) {
      rgba[pixel * 4 + colour] =
        inks === 1
          ? sample(pixel, 0)
          : ((255 - sample(pixel, colour)) * (255 - sample(pixel, 3))) / 255;
    }
    rgba[pixel * 4 + 3] = samples > inks ? sample(pixel, inks) : 255;
  }
  return rgba;
}
