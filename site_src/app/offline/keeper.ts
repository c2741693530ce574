/** The page's side of the service worker. All that it ever sends is the path of a shipped file. */
import { siteRoot } from "../engine/catalogue";

async function activeKeeper(): Promise<ServiceWorker | null> {
  const known = await navigator.serviceWorker.getRegistration(siteRoot);
  return known?.scope === siteRoot.href ? known.active : null;
}

/** Resolves once the pages and the engine are kept. Rejects if they could not be. */
async function installKeeper(): Promise<ServiceWorker> {
  const known = await activeKeeper();
  if (known) return known;
  const registration = await navigator.serviceWorker.register(new URL("sw.js", siteRoot));
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("The site could not be kept");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker;
}

/** Whether the file is now kept. With null, it keeps what the browser has downloaded so far. */
export async function askToKeep(path: string | null): Promise<boolean> {
  const worker = await installKeeper();
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(path, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** Whether the engine and the pages under `home` would load now, with no network. */
export async function isCoreKept(home: string): Promise<boolean> {
  return (await activeKeeper()) !== null && isKept(`${home}.language`);
}

export async function isKept(path: string): Promise<boolean> {
  return (await caches.match(new URL(path, siteRoot))) !== undefined;
}
