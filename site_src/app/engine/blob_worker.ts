import { downloadFailed } from "./assets";

/**
 * Starts the module at an absolute URL as a worker, and resolves once it is listening.
 * A `<meta>` policy binds only a worker that comes from a blob, so every worker starts here.
 */
export function startBlobWorker(url: string): Promise<Worker> {
  const line = `import(${JSON.stringify(url)}).then(() => postMessage(true), () => postMessage(false))`;
  const blobUrl = URL.createObjectURL(new Blob([line], { type: "text/javascript" }));
  const worker = new Worker(blobUrl, { type: "module" });
  return new Promise((resolve, reject) => {
    const settle = (loaded: boolean) => {
      URL.revokeObjectURL(blobUrl);
      worker.onmessage = worker.onerror = null;
      if (loaded) return resolve(worker);
      worker.terminate();
      reject(downloadFailed());
    };
    worker.onmessage = (event) => settle(event.data);
    worker.onerror = () => settle(false);
  });
}
