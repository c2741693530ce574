/** Pictures of pages: drawn one at a time, urgent ones first, and kept within a memory budget. */

import { signal } from "@preact/signals";
import { callPreview, type EngineFile, onFilesReleased } from "./engine";
import { ProblemError } from "./outcomes";

const MODULE = "lembar.hosts.browser.previews";
const CACHE_PIXELS = 24_000_000;
// Safari refuses a larger canvas.
const PICTURE_PIXELS = 16_000_000;

export interface Size {
  width: number;
  height: number;
}

export interface PictureRequest {
  file: EngineFile;
  page: number;
  /** In device pixels. The picture keeps the page's proportions. */
  within: Size;
  annotations: boolean;
  /** The page that is being looked at goes before any thumbnail. */
  urgent: boolean;
}

/** In order of use, oldest first. */
const cache = new Map<string, { fileId: string; picture: ImageBitmap }>();
const filesInWorker = new Set<string>();
const waiting: (() => Promise<void>)[] = [];
let isWorking = false;

/** Why no page can be drawn. It stands until a retry, or each thumbnail would restart the worker. */
export const outage = signal<ProblemError | null>(null);
/** Whatever failed to be drawn asks again when this changes. */
export const retries = signal(0);

export function retryPictures(): void {
  outage.value = null;
  retries.value++;
}

addEventListener("online", () => outage.peek() && retryPictures());

/** Draw it at once: the cache closes a picture when it lets it go. */
export async function pictureOf(request: PictureRequest, signal: AbortSignal) {
  const drawAndKeep = async () => cachedPicture(request) ?? keep(request, await draw(request));
  return cachedPicture(request) ?? inTurn(drawAndKeep, request.urgent, signal);
}

/** With `inPoints`, the size in viewport space. Otherwise only the proportions can be relied on. */
export function sizeOf(file: EngineFile, page: number, inPoints: boolean, signal: AbortSignal) {
  const measure = async (): Promise<Size> => {
    const image = await decodedByBrowser(file);
    if (!image) return callPython("measure", file, { page, in_points: inPoints });
    const size = { width: image.width, height: image.height };
    image.close();
    return size;
  };
  return inTurn(measure, true, signal);
}

/** The engine's queue holds only one of ours, so a typed range never waits behind thumbnails. */
function inTurn<T>(work: () => Promise<T>, urgent: boolean, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const task = async () =>
      signal.aborted ? reject(signal.reason) : work().then(resolve, reject);
    if (urgent) waiting.unshift(task);
    else waiting.push(task);
    if (!isWorking) void workThroughQueue();
  });
}

async function workThroughQueue(): Promise<void> {
  isWorking = true;
  for (let task = waiting.shift(); task; task = waiting.shift()) await task();
  isWorking = false;
}

async function draw({ file, page, within, annotations }: PictureRequest): Promise<ImageBitmap> {
  const shrink = Math.min(1, Math.sqrt(PICTURE_PIXELS / area(within)));
  const bounds = { width: within.width * shrink, height: within.height * shrink };
  const image = await decodedByBrowser(file);
  if (image) return fitted(image, bounds);
  const { width, height, pixels } = await callPython<Size & { pixels: Uint8Array<ArrayBuffer> }>(
    "picture",
    file,
    { page, ...bounds, annotations },
  );
  const rgba = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
  return createImageBitmap(new ImageData(rgba, width, height));
}

/** Null leaves the file to Python: a PDF, or an image such as a TIFF. */
async function decodedByBrowser(file: EngineFile): Promise<ImageBitmap | null> {
  return file.kind === "image" ? createImageBitmap(file.blob).catch(() => null) : null;
}

function fitted(image: ImageBitmap, bounds: Size): Promise<ImageBitmap> {
  const scale = Math.min(bounds.width / image.width, bounds.height / image.height);
  return createImageBitmap(image, {
    resizeWidth: Math.ceil(image.width * scale),
    resizeHeight: Math.ceil(image.height * scale),
    resizeQuality: "high",
  }).finally(() => image.close());
}

async function callPython<T>(name: string, file: EngineFile, parameters: object): Promise<T> {
  if (outage.peek()) throw outage.peek();
  filesInWorker.add(file.id);
  try {
    return await callPreview<T>(MODULE, name, [file], parameters);
  } catch (error) {
    if (error instanceof ProblemError && error.problem.code === "engine_unavailable") {
      outage.value = error;
    }
    throw error;
  }
}

function area({ width, height }: Size): number {
  return width * height;
}

function keyOf({ file, page, within, annotations }: PictureRequest): string {
  return [file.id, page, within.width, within.height, annotations].join();
}

function cachedPicture(request: PictureRequest): ImageBitmap | undefined {
  const key = keyOf(request);
  const entry = cache.get(key);
  if (entry && cache.delete(key)) cache.set(key, entry);
  return entry?.picture;
}

function keep(request: PictureRequest, picture: ImageBitmap): ImageBitmap {
  let pixels = area(picture);
  for (const entry of cache.values()) pixels += area(entry.picture);
  for (const [key, entry] of cache) {
    if (pixels <= CACHE_PIXELS) break;
    pixels -= area(entry.picture);
    forget(key);
  }
  cache.set(keyOf(request), { fileId: request.file.id, picture });
  return picture;
}

function forget(key: string): void {
  cache.get(key)?.picture.close();
  cache.delete(key);
}

onFilesReleased((released) => {
  const gone = new Set(released);
  for (const [key, { fileId }] of cache) if (gone.has(fileId)) forget(key);
  const ids = released.filter((id) => filesInWorker.delete(id));
  // A worker that fails here is replaced, which closes the files just as well.
  if (ids.length > 0 && !outage.peek())
    callPreview(MODULE, "close_files", [], { ids }).catch(() => {});
});
