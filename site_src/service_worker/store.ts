/** This build's cache, and the only code here that uses the network. */
import listing from "lembar:listing";

declare const self: ServiceWorkerGlobalScope;

export const root = self.registration.scope;
/** Other copies of the site may share the origin, each under its own path. */
export const CACHE_PREFIX = `lembar ${root} `;
export const CURRENT_CACHE = CACHE_PREFIX + listing.version;

const DOWNLOADS_AT_ONCE = 6;
const pages = new Set(listing.pages);
const listed = new Set([...listing.pages, ...listing.core, ...listing.onDemand]);

export const isListed = (path: string) => listed.has(path);
export const isHashed = (path: string) => path.startsWith("assets/");

/** A listed file, from the cache if it is there. Otherwise it is kept as it passes. */
export async function respond(path: string, event: ExtendableEvent): Promise<Response> {
  const kept = await caches.match(root + path, { cacheName: CURRENT_CACHE });
  if (kept) return kept;
  const response = await download(path);
  // A full disk must not stop the page from getting its file.
  if (response.ok) event.waitUntil(store(path, response.clone()).catch(() => undefined));
  return response;
}

/** Rejects unless the listed file is in the cache afterwards. */
export async function keep(path: string): Promise<void> {
  if (!(await isKept(path))) await store(path, await download(path));
}

/** Keeps every page and the engine. If one file fails, so does the installation. */
export async function keepCore(): Promise<void> {
  await forEachPath([...listed].filter(isHashed), carryOver);
  await forEachPath([...listing.core, ...listing.pages], keep);
}

/** Keeps what a first visit used before this worker could see it, from the browser's own cache. */
export function keepAlreadyDownloaded(): Promise<void> {
  return forEachPath(listing.onDemand, async (path) => {
    if (await isKept(path)) return;
    await fetch(root + path, { cache: "only-if-cached", mode: "same-origin" })
      .then((response) => store(path, response))
      .catch(() => undefined);
  });
}

function download(path: string): Promise<Response> {
  return fetch(root + path, { cache: isHashed(path) ? "default" : "no-cache" });
}

async function isKept(path: string): Promise<boolean> {
  return (await caches.match(root + path, { cacheName: CURRENT_CACHE })) !== undefined;
}

/** A hashed file that an earlier build kept is the same file. */
async function carryOver(path: string): Promise<void> {
  const kept = await caches.match(root + path);
  if (kept && !(await isKept(path))) await store(path, kept);
}

async function store(path: string, response: Response): Promise<void> {
  if (!(await isGenuine(path, response))) throw new Error(`${path} is not of this build`);
  // A browser refuses a redirected response for a navigation, so only its content is kept.
  const plain = response.redirected ? new Response(response.body, response) : response;
  await (await caches.open(CURRENT_CACHE)).put(root + path, plain);
}

/** During a deployment a host may give another build's page, or a page for a missing file. */
async function isGenuine(path: string, response: Response): Promise<boolean> {
  if (response.status !== 200) return false;
  if (!pages.has(path)) return !response.headers.get("Content-Type")?.startsWith("text/html");
  const html = await response.clone().text();
  return listing.entryPoints.every((folder) => html.includes(folder));
}

async function forEachPath(paths: string[], visit: (path: string) => Promise<void>): Promise<void> {
  const queue = paths.values();
  const lanes = Array.from({ length: DOWNLOADS_AT_ONCE }, async () => {
    for (const path of queue) await visit(path);
  });
  await Promise.all(lanes);
}
