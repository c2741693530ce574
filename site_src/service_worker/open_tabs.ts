/**
 * A tab that was open during an update goes on with the build that it loaded, from that build's
 * cache. So an update never has to wait for a tab, or reload one.
 */
import { CACHE_PREFIX, CURRENT_CACHE, root } from "./store";

declare const self: ServiceWorkerGlobalScope;

/** The browser stops an idle worker, so this is kept in the cache. */
interface Handover {
  /** The name of the cache that each earlier tab reads, by the tab's id. */
  tabs: Record<string, string>;
}

const HANDOVER_URL = `${root}.handover`;

/** Ties each open tab to the build that served it until now. */
export async function takeOver(): Promise<void> {
  const earlier = await earlierBuild();
  const tabs: Handover["tabs"] = {};
  if (earlier) {
    for (const id of await openTabs()) tabs[id] = earlier.tabs[id] ?? earlier.cacheName;
    await (await caches.open(earlier.cacheName)).delete(HANDOVER_URL);
  }
  await (await caches.open(CURRENT_CACHE)).put(HANDOVER_URL, Response.json({ tabs }));
}

/** The cache of the tab's own build, if that is an earlier one. */
export async function earlierCacheOf(tab: string): Promise<string | undefined> {
  return (await readHandover(CURRENT_CACHE))?.tabs[tab];
}

export async function deleteUnusedCaches(): Promise<void> {
  const { installing, waiting } = self.registration;
  if (installing || waiting) return; // One of the caches is the next build's.
  const inUse = await Promise.all((await openTabs()).map(earlierCacheOf));
  for (const name of await otherCaches()) if (!inUse.includes(name)) await caches.delete(name);
}

/** Only the build that was active last has a handover. */
async function earlierBuild(): Promise<(Handover & { cacheName: string }) | undefined> {
  for (const cacheName of await otherCaches()) {
    const handover = await readHandover(cacheName);
    if (handover) return { ...handover, cacheName };
  }
  return undefined;
}

async function readHandover(cacheName: string): Promise<Handover | undefined> {
  return (await caches.match(HANDOVER_URL, { cacheName }))?.json();
}

async function otherCaches(): Promise<string[]> {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CURRENT_CACHE);
}

async function openTabs(): Promise<string[]> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  return tabs.map((tab) => tab.id);
}
