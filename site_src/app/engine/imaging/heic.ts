/** HEIC through libheif, which is LGPL and so is served as its own unmodified file. */

import type { Bitmap, Bytes } from "./bitmap";
import { importLibrary } from "./library";

interface HeifImage {
  get_width(): number;
  get_height(): number;
  is_primary(): boolean;
  display(target: { data: Bytes }, done: (result: unknown) => void): void;
  free(): void;
}

interface HeifDecoder {
  decode(file: Bytes): HeifImage[];
}

interface Libheif {
  HeifDecoder: new () => HeifDecoder;
}

/** One is enough: it frees the last file when it is given the next. */
let decoder: HeifDecoder | undefined;

async function loadDecoder(): Promise<HeifDecoder> {
  const start = await importLibrary<() => Promise<Libheif>>("heic/libheif-bundle.js");
  return new (await start()).HeifDecoder();
}

export async function decodeHeic(file: Bytes, maxPixels: number): Promise<Bitmap | null> {
  decoder ??= await loadDecoder();
  const images = decoder.decode(file);
  try {
    const image = images.find((candidate) => candidate.is_primary()) ?? images[0];
    if (!image) throw new Error("No image");
    const [width, height] = [image.get_width(), image.get_height()];
    if (width * height > maxPixels) return null;
    const pixels = new Uint8Array(width * height * 4);
    if (!(await new Promise((done) => image.display({ data: pixels }, done)))) {
      throw new Error("Broken image");
    }
    return { width, height, channels: 4, pixels };
  } finally {
    for (const image of images) image.free();
  }
}
