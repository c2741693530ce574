/** A form's scripts. The sandbox has no time limit of its own, so it lives where it can be ended. */

import { assetUrl } from "../assets";
import { startBlobWorker } from "../blob_worker";
import type { Given } from "../service_types";

let idle: Worker | undefined;

export async function run({ form, events, seconds }: Given<"scripts", "run">) {
  const kept = idle;
  idle = undefined;
  const worker = kept ?? (await startBlobWorker(assetUrl("worker/sandbox.worker.js")));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const replies = await new Promise<Record<string, unknown>[][] | null>((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data === "started") timer = setTimeout(resolve, seconds * 1000, null);
      else resolve(data);
    };
    worker.postMessage({ form, events, parts: assetUrl("pdfjs/") });
  });
  clearTimeout(timer);
  if (replies && !idle) idle = worker;
  else worker.terminate();
  return replies ?? Promise.reject(new Error("The scripts did not finish"));
}
