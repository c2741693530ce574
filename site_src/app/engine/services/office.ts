/** Lays out an Office file, in a worker that lasts for that file: so its memory is given back. */

import { assetUrl, downloadFailed, fetchAsset } from "../assets";
import { startBlobWorker } from "../blob_worker";
import type { Reply, Request } from "../office/protocol";
import type { DrawnPage, OfficeLayout } from "../python_types";
import type { Given } from "../service_types";

let worker: Worker | undefined;

/** A browser has no office suite to print with. */
export function hasSuite(): boolean {
  return false;
}

export async function open({ file, settings }: Given<"office", "open">) {
  const { format, fonts } = settings;
  const parser = `office/${format}.wasm`;
  await startWorker(parser);
  const paths = [parser, ...fonts.faces.flatMap(({ asset, coverage }) => [asset, coverage])];
  const urls = Object.fromEntries(paths.map((path) => [path, assetUrl(path)]));
  return ask<OfficeLayout>({ open: { file, settings, urls } }, [file.buffer]);
}

export function draw({ page, cells }: Given<"office", "draw">) {
  return ask<DrawnPage>({ page, cells });
}

export async function calculate({ calculation }: Given<"office", "calculate">) {
  const calculator = "office/formulas.wasm";
  await startWorker(calculator);
  return ask<string>({ calculation, wasmUrl: assetUrl(calculator) });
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

function ask<Value>(request: Request, transfer: Transferable[] = []): Promise<Value> {
  const layout = worker as Worker;
  return new Promise((resolve, reject) => {
    layout.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("value" in data) resolve(data.value as Value);
      else reject(data.isDownload ? downloadFailed() : new Error(data.error));
    };
    layout.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    layout.postMessage(request, transfer);
  });
}
