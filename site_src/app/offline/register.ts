/** Offline use: the core is kept unasked, and everything else once it is used or asked for. */
import { effect, signal } from "@preact/signals";
import { assetPath } from "../engine/assets";
import { manifest } from "../engine/catalogue";
import { engineStatus } from "../engine/engine";
import { language } from "../engine/i18n";
import { latestResult } from "../workspace/history";
import { askToKeep, isCoreKept, isKept } from "./keeper";

export type OfflineStatus =
  | { state: "unavailable" }
  /** `missingBytes` is what `keepEverythingOffline` would fetch, before compression. */
  | { state: "unkept" | "partial" | "failed"; missingBytes: number }
  | { state: "fetching"; fraction: number }
  | { state: "complete" };

export const offlineStatus = signal<OfflineStatus>({ state: "unavailable" });
/** A newer build is kept. This tab goes on with its own until the person reloads it. */
export const updateReady = signal(false);

/** What page tools need for a locked or an unusual file. A first visit is spared it. */
const FOR_REGULARS = [
  "pypdf/pypdf.zip",
  "fontTools/fontTools.zip",
  "later/stdlib.zip",
  "later/encryption.zip",
  "later/font_tables.zip",
];

interface ShippedFile {
  path: string;
  bytes: number;
}

interface LaunchQueue {
  setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

export function startOffline(open: (files: File[]) => void): void {
  openFilesFromTheSystem(open);
  if (!("serviceWorker" in navigator)) return;
  const isFirstVisit = !navigator.serviceWorker.controller;
  let isControlled = !isFirstVisit;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    updateReady.value = isControlled;
    isControlled = true;
  });
  // Each language's pages are kept by themselves, and another tab may keep or clear anything.
  effect(() => void refreshStatus(ownHome()));
  document.addEventListener("visibilitychange", () => document.hidden || refreshStatus());
  effect(() => {
    // Waiting for the engine lets the worker take it from the browser's cache, not the network.
    if (engineStatus.value.state !== "ready") return;
    // A result may have needed a font or a decoder, which the worker may not have seen pass.
    const hasUnseenFiles = latestResult.value !== null && isFirstVisit;
    const kept = [askToKeep(ownHome()), hasUnseenFiles && askToKeep(null)];
    if (!isFirstVisit) kept.push(...FOR_REGULARS.map((path) => askToKeep(assetPath(path))));
    void Promise.allSettled(kept).then(() => refreshStatus());
  });
}

/** Fetches every font, OCR language and decoder. Call it again to retry after a failure. */
export async function keepEverythingOffline(): Promise<void> {
  if (offlineStatus.value.state === "fetching") return;
  offlineStatus.value = { state: "fetching", fraction: 0 };
  const missing = await missingFiles();
  const total = totalBytes(missing);
  let left = total;
  for (const { path, bytes } of [...missing, { path: ownHome(), bytes: 0 }]) {
    if (!(await askToKeep(path).catch(() => false))) {
      offlineStatus.value = { state: "failed", missingBytes: left };
      return;
    }
    left -= bytes;
    offlineStatus.value = { state: "fetching", fraction: 1 - left / (total || 1) };
  }
  offlineStatus.value = await statusOf(ownHome());
  await navigator.storage?.persist?.();
}

function ownHome(): string {
  return language.value in manifest.locales ? `${language.value}/` : "";
}

let refreshes = 0;

async function refreshStatus(home = ownHome()): Promise<void> {
  const own = ++refreshes;
  const status = await statusOf(home).catch(() => ({ state: "unavailable" }) as const);
  if (own === refreshes && offlineStatus.value.state !== "fetching") offlineStatus.value = status;
}

/** From what is in the cache, and not from what was asked for. */
async function statusOf(home: string): Promise<OfflineStatus> {
  const missingBytes = totalBytes(await missingFiles());
  if (!(await isCoreKept(home))) return { state: "unkept", missingBytes };
  return missingBytes ? { state: "partial", missingBytes } : { state: "complete" };
}

async function missingFiles(): Promise<ShippedFile[]> {
  const { locales: _keptWithTheirPages, ...packs } = manifest.packs;
  const missing: ShippedFile[] = [];
  // Pack by pack: asking about hundreds of files at once would hold up a page that is starting.
  for (const { url, files } of Object.values(packs)) {
    const shipped = Object.entries(files).map(([name, bytes]) => ({ path: url + name, bytes }));
    const kept = await Promise.all(shipped.map(({ path }) => isKept(path)));
    missing.push(...shipped.filter((_file, index) => !kept[index]));
  }
  return missing;
}

function totalBytes(files: ShippedFile[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}

/** In the installed app: the PDFs that the person opened with it. */
function openFilesFromTheSystem(open: (files: File[]) => void): void {
  const { launchQueue } = window as { launchQueue?: LaunchQueue };
  launchQueue?.setConsumer(async ({ files }) => {
    if (files.length) open(await Promise.all(files.map((handle) => handle.getFile())));
  });
}
