/** Text recognition, in workers that last for one file: that is how their memory is given back. */

import { assetUrl, fetchAsset } from "../assets";
import { startBlobWorker } from "../blob_worker";
import { affordableWorkers } from "../cores";
import type { Bytes } from "../imaging/bitmap";
import type { Engine, Line, Reply, Request } from "../ocr/protocol";
import type { Given } from "../service_types";

/** The smallest module with a relaxed SIMD instruction, which makes recognition quicker. */
const RELAXED_SIMD_PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoPAQ0AQQH9D0EC/Q/9gAIL";

let workers: { worker: Worker; ready: Promise<unknown> }[] = [];

/** Answers with the number of workers, which load Tesseract while the first page is drawn. */
export async function start({ languages, pageCount }: Given<"ocr", "start">): Promise<number> {
  const engine = await download(languages);
  while (workers.length < Math.min(pageCount, affordableWorkers())) {
    const worker = await startBlobWorker(assetUrl("worker/ocr.worker.js"));
    workers.push({ worker, ready: ask(worker, { engine }) });
  }
  return workers.length;
}

export async function read({
  worker: at,
  scan,
  dpi,
  layout,
}: Given<"ocr", "read">): Promise<Line[]> {
  const { worker, ready } = workers[at] as (typeof workers)[number];
  await ready;
  return ask(worker, { scan, dpi, layout }, [scan.pixels.buffer]);
}

export function stop(): void {
  for (const { worker } of workers) worker.terminate();
  workers = [];
}

async function download(languages: string[]): Promise<Engine> {
  const probe = Uint8Array.from(atob(RELAXED_SIMD_PROBE), (byte) => byte.charCodeAt(0));
  const build = WebAssembly.validate(probe) ? "ocr/relaxedsimd" : "ocr/simd";
  const [wasm, models] = await Promise.all([
    fetchAsset(`${build}.wasm`),
    Promise.all(languages.map(downloadModel)),
    // Fetched here only so that a failure is told as a failed download.
    fetchAsset(`${build}.js`),
  ]);
  return { scriptUrl: assetUrl(`${build}.js`), wasm, models };
}

async function downloadModel(language: string): Promise<[string, Bytes]> {
  const packed = new Blob([await fetchAsset(`ocr/${language}.bin`)]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  return [language, new Uint8Array(await unpacked.arrayBuffer())];
}

function ask(worker: Worker, request: Request, transfer: Transferable[] = []) {
  return new Promise<Line[]>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      "error" in data ? reject(new Error(data.error)) : resolve(data.value);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(request, transfer);
  });
}
