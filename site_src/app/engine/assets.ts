/** Finds and fetches the files that the site ships, from the page or from a worker. */

import type { Runtime } from "./manifest";
import { failure, type ProblemError, phrase } from "./outcomes";

let site: { root: string; runtime: Runtime };

export function useAssets(root: string, runtime: Runtime): void {
  site = { root, runtime };
}

/** `path` is `pack/file`. The URL is absolute, as a blob worker has no base. */
export function assetUrl(path: string): string {
  return new URL(assetPath(path), site.root).href;
}

/** From the site's root. */
export function assetPath(path: string): string {
  const { pack, file } = locate(path);
  return pack.url + file;
}

export function assetSize(path: string): number {
  const { pack, file } = locate(path);
  return pack.files[file] ?? 0;
}

export async function fetchAsset(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const url = assetUrl(path);
  try {
    const response = await fetchOrKept(url);
    if (response.ok) return whole(path, await response.arrayBuffer());
  } catch {
    // The same problem as for any other answer that is not the file.
  }
  throw downloadFailed();
}

const plainFetch = fetch;

/** Offline, Firefox fails a worker's `fetch` before the service worker can answer it. */
export function fetchOrKept(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  return plainFetch(input, init).catch(
    async (error) => (await caches.match(input)) ?? Promise.reject(error),
  );
}

/** Blocks, so it is for workers: Python cannot wait in the middle of an import. */
export function fetchAssetNow(path: string): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("GET", assetUrl(path), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw downloadFailed();
  }
  if (request.status !== 200) throw downloadFailed();
  return whole(path, request.response);
}

export function downloadFailed(): ProblemError {
  return failure(
    "engine_unavailable",
    phrase("A part that this tool needs could not be downloaded. Go online and try again."),
  );
}

/** Some hosts and captive portals answer any request with a page of their own. */
function whole(path: string, body: ArrayBuffer): Uint8Array<ArrayBuffer> {
  if (body.byteLength !== assetSize(path)) throw downloadFailed();
  return new Uint8Array(body);
}

function locate(path: string) {
  const slash = path.indexOf("/");
  const pack = site.runtime.packs[path.slice(0, slash)];
  if (!pack) throw new Error(`The build has no ${path}`);
  return { pack, file: path.slice(slash + 1) };
}
