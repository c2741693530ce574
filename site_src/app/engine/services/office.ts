/** Lays out an Office file, in a worker that lasts for that file: so its memory is given back. */

import { assetUrl, downloadFailed, fetchAsset } from "../assets";
import { startBlobWorker } from "../blob_worker";
import type { Bytes } from "../imaging/bitmap";
import type { Reply, Request } from "../office/protocol";
import type { CellBlock, LayoutSettings } from "../python_types";

let worker: Worker | undefined;

/** A browser has no office suite to print with. */
export function hasSuite(): boolean {
  return false;
}

export async function open(file: Bytes, settings: LayoutSettings) {
  const { format, fonts } = settings;
  const parser = `office/${format}.wasm`;
  await startWorker(parser);
  const paths = [parser, ...fonts.faces.flatMap(({ asset, coverage }) => [asset, coverage])];
  const urls = Object.fromEntries(paths.map((path) => [path, assetUrl(path)]));
  return ask({ open: { file, settings, urls } }, [file.buffer]);
}

/** A page or a slide, or with `cells` a part of a sheet. */
export function draw(page: number, cells: CellBlock | null) {
  return ask({ page, cells });
}

export async function calculate(calculation: string) {
  const calculator = "office/formulas.wasm";
  await startWorker(calculator);
  return ask({ calculation, wasmUrl: assetUrl(calculator) });
}

export function close(): void {
  worker?.terminate();
}

async function startWorker(wasm: string): Promise<void> {
  // Fetched here only so that a failure is told as a failed download.
  await fetchAsset(wasm);
  close();
  worker = await startBlobWorker(assetUrl("office/layout.js"));
}

function ask(request: Request, transfer: Transferable[] = []): Promise<unknown> {
  const layout = worker as Worker;
  return new Promise((resolve, reject) => {
    layout.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("value" in data) resolve(data.value);
      else reject(data.isDownload ? downloadFailed() : new Error(data.error));
    };
    layout.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    layout.postMessage(request, transfer);
  });
}
