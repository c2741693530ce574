/**
 * Serves the site from a cache. The page's policy does not bind a service worker, so this one is
 * never handed a document, and fetches only the addresses that the build listed.
 */
import { deleteUnusedCaches, earlierCacheOf, takeOver } from "./open_tabs";
import {
  homeOf,
  isHashed,
  isListed,
  keep,
  keepAlreadyDownloaded,
  keepCore,
  keepLanguage,
  respond,
  root,
} from "./store";

declare const self: ServiceWorkerGlobalScope;

/** An address with this query is left to the browser. */
const BYPASS = "?network";

self.addEventListener("install", (event) => {
  event.waitUntil(keepCore().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(takeOver().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(root) || url.search === BYPASS) return;
  const path = (url.origin + url.pathname).slice(root.length).replace(/(^|\/)index\.html$/, "$1");
  if (event.request.mode === "navigate") event.waitUntil(deleteUnusedCaches());
  if (isListed(path)) event.respondWith(listedFile(path, event));
  else if (isHashed(path)) event.respondWith(fileOfAnotherBuild(path));
});

/**
 * From app/offline/keeper.ts: a listed file to keep, a home page for all of its language, or null
 * for all that was used so far.
 */
self.addEventListener("message", (event) => {
  const path: string | null = event.data;
  const reply = (isKept: boolean) => event.ports[0]?.postMessage(isKept);
  if (path !== null && !isListed(path)) return reply(false);
  const work =
    path === null ? keepAlreadyDownloaded() : (path === homeOf(path) ? keepLanguage : keep)(path);
  event.waitUntil(
    work
      .then(
        () => true,
        () => false,
      )
      .then(reply),
  );
});

async function listedFile(path: string, event: FetchEvent): Promise<Response> {
  const isSwap = event.request.mode !== "navigate" && !isHashed(path);
  const cacheName = isSwap && (await earlierCacheOf(event.clientId));
  return (cacheName && (await caches.match(root + path, { cacheName }))) || respond(path, event);
}

async function fileOfAnotherBuild(path: string): Promise<Response> {
  return (await caches.match(root + path)) ?? Response.redirect(root + path + BYPASS);
}
