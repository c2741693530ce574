/** Pictures of pages: drawn a few at a time, urgent ones first, and kept within a memory budget. */

import { signal } from "@preact/signals";
import { type Drawing, draw, measure, type Size } from "./display/drawing";
import { type EngineFile, onFilesReleased } from "./engine";
import { ProblemError } from "./outcomes";

export type { Size };

const CACHE_PIXELS = 24_000_000;
const AT_ONCE = 2;

/** In order of use, oldest first. */
const cache = new Map<string, { fileId: string; picture: HTMLCanvasElement }>();
const waiting: (() => Promise<void>)[] = [];
let working = 0;

/** Why no page can be drawn. It stands until a retry, or each thumbnail would try the network. */
export const outage = signal<ProblemError | null>(null);
/** Whatever failed to be drawn asks again when this changes. */
export const retries = signal(0);

export function retryPictures(): void {
  outage.value = null;
  retries.value++;
}

addEventListener("online", () => outage.peek() && retryPictures());

/** Copy it at once: the cache empties a picture when it lets it go. */
export async function pictureOf(request: Drawing & { urgent: boolean }, signal: AbortSignal) {
  const drawAndKeep = async () =>
    cachedPicture(request) ?? keep(request, await unlessOut(() => draw(request, signal)));
  return cachedPicture(request) ?? inTurn(drawAndKeep, request.urgent, signal);
}

/** In viewport space. */
export function sizeOf(file: EngineFile, page: number): Promise<Size> {
  return unlessOut(() => measure(file, page));
}

function inTurn<T>(work: () => Promise<T>, urgent: boolean, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const task = async () =>
      signal.aborted ? reject(signal.reason) : work().then(resolve, reject);
    if (urgent) waiting.unshift(task);
    else waiting.push(task);
    if (working < AT_ONCE) void workThroughQueue();
  });
}

async function workThroughQueue(): Promise<void> {
  working++;
  for (let task = waiting.shift(); task; task = waiting.shift()) await task();
  working--;
}

async function unlessOut<T>(work: () => Promise<T>): Promise<T> {
  if (outage.peek()) throw outage.peek();
  try {
    return await work();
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

function keyOf({ file, page, within, part, turn, annotations }: Drawing): string {
  return JSON.stringify([file.id, page, within, part, turn, annotations]);
}

function cachedPicture(request: Drawing): HTMLCanvasElement | undefined {
  const key = keyOf(request);
  const entry = cache.get(key);
  if (entry && cache.delete(key)) cache.set(key, entry);
  return entry?.picture;
}

function keep(request: Drawing, picture: HTMLCanvasElement): HTMLCanvasElement {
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

/** Safari gives a canvas's memory back only when it is made empty. */
function forget(key: string): void {
  const entry = cache.get(key);
  if (entry) entry.picture.width = 0;
  cache.delete(key);
}

onFilesReleased((released) => {
  for (const [key, { fileId }] of cache) if (released.includes(fileId)) forget(key);
});
