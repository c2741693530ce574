/** This build's cache, and the only code here that uses the network. */
import listing from "lembar:listing";

declare const self: ServiceWorkerGlobalScope;

export const root = self.registration.scope;
/** Other copies of the site may share the origin, each under its own path. */
export const CACHE_PREFIX = `lembar ${root} `;
export const CURRENT_CACHE = CACHE_PREFIX + listing.version;

const DOWNLOADS_AT_ONCE = 6;
const pages = new Set(listing.pages);
const listed = new Set([...listing.pages, ...listing.core, ...Object.keys(listing.sizes)]);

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
  if (await isKept(path)) return;
  const response = await download(path);
  // The browser's own cache may be what holds a bad copy.
  await store(path, response).catch(async () => store(path, await download(path, "reload")));
}

/** Keeps the engine and the languages in use. If one file fails, so does the installation. */
export async function keepCore(): Promise<void> {
  await forEachPath(Object.keys(listing.sizes), carryOver);
  await forEachPath(listing.core, keep);
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const open = tabs
    .filter(({ url }) => url.startsWith(root))
    .map(({ url }) => url.slice(root.length));
  for (const home of ["", ...Object.keys(listing.translations)]) {
    const isInUse =
      open.some((path) => homeOf(path) === home) || (await caches.match(markOf(home)));
    if (isInUse) await keepLanguage(home);
  }
}

/** `home` is the folder of its pages. The core is kept too, as the cache may have been emptied. */
export async function keepLanguage(home: string): Promise<void> {
  const own = listing.pages.filter((path) => homeOf(path) === home);
  await forEachPath([listing.core, listing.translations[home] ?? [], own].flat(), keep);
  await (await caches.open(CURRENT_CACHE)).put(markOf(home), new Response());
}

export function homeOf(path: string): string {
  return Object.keys(listing.translations).find((home) => path.startsWith(home)) ?? "";
}

/** Says that the core and a language are kept whole: to the next build, and to offline/keeper.ts. */
function markOf(home: string): string {
  return `${root}${home}.language`;
}

/** Keeps what a first visit used before this worker could see it, from the browser's own cache. */
export function keepAlreadyDownloaded(): Promise<void> {
  return forEachPath(Object.keys(listing.sizes), async (path) => {
    if (await isKept(path)) return;
    await fetch(root + path, { cache: "only-if-cached", mode: "same-origin" })
      .then((response) => store(path, response))
      .catch(() => undefined);
  });
}

function download(path: string, cache?: RequestCache): Promise<Response> {
  return fetch(root + path, { cache: cache ?? (isHashed(path) ? "default" : "no-cache") });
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

/** During a deployment a host may give half of a file, or the page of another build. */
async function isGenuine(path: string, response: Response): Promise<boolean> {
  if (response.status !== 200) return false;
  if (isHashed(path)) return (await response.clone().blob()).size === listing.sizes[path];
  if (!pages.has(path)) return true;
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
