/** Hands files to the browser: one file as it is, several as one ZIP. */

import { signal } from "@preact/signals";
import { downloadZip } from "client-zip";
import type { Problem } from "../engine/outcomes";
import type { WorkFile } from "./model";
import { safeName, splitExtension, typedName, uniqueNames } from "./names";

const MILLISECONDS_TO_KEEP_A_LINK = 40_000;

const downloaded = new WeakSet<Blob>();
let personActedSinceDownload = true;

/** Set while a download that an agent asked for needs the person's click. */
export const blockedDownload = signal<Problem | null>(null);

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, (event) => (personActedSinceDownload ||= event.isTrusted), true);
}

/** Browsers drop, without an error, a second download that no click came before. */
export function canDownloadUnasked(): boolean {
  return personActedSinceDownload;
}

export function wasDownloaded(file: WorkFile): boolean {
  return downloaded.has(file.blob);
}

export function downloadName(list: Pick<WorkFile, "name">[], typed?: string): string {
  const names = list.map((file) => file.name);
  const usual = names.length === 1 ? safeName(names.join()) : safeName(`${sharedStem(names)}.zip`);
  return typed?.trim() ? typedName(typed, splitExtension(usual)[1]) : usual;
}

export async function download(list: WorkFile[], typedAs?: string): Promise<void> {
  personActedSinceDownload = false;
  blockedDownload.value = null;
  const content = (list.length === 1 && list[0]?.blob) || (await zipOf(list));
  const link = document.createElement("a");
  // With no type of its own, a blob cannot be shown as a page, and keeps the name that it is given.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = downloadName(list, typedAs);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_TO_KEEP_A_LINK);
  for (const file of list) downloaded.add(file.blob);
}

export function canShare(list: WorkFile[]): boolean {
  return list.length > 0 && (navigator.canShare?.({ files: asShared(list) }) ?? false);
}

/** Opens the system's own list of apps. Closing that is no fault. */
export async function share(list: WorkFile[]): Promise<void> {
  try {
    await navigator.share({ files: asShared(list) });
    for (const file of list) downloaded.add(file.blob);
  } catch (error) {
    if ((error as Error).name !== "AbortError") await download(list);
  }
}

function asShared(list: WorkFile[]): File[] {
  return list.map(({ blob, name, kind }) => {
    const extension = splitExtension(name)[1].slice(1).toLowerCase().replace("jpg", "jpeg");
    const type = { pdf: "application/pdf", image: `image/${extension}`, other: "text/plain" }[kind];
    return new File([blob], safeName(name), { type });
  });
}

function zipOf(list: WorkFile[]): Promise<Blob> {
  const names = uniqueNames(list.map((file) => file.name));
  return downloadZip(list.map((file, index) => ({ name: names[index], input: file.blob }))).blob();
}

/** `report-part-1` and `report-part-2` share `report-part`; `a-rotated` and `b-rotated`, `rotated`. */
function sharedStem(names: string[]): string {
  const [first = [], ...others] = names.map((name) => splitExtension(name)[0].split("-"));
  const differs = first.findIndex((word, at) => others.some((words) => words[at] !== word));
  const start = first.slice(0, differs < 0 ? undefined : differs).join("-");
  const end = first.at(-1);
  return start || (others.every((words) => words.at(-1) === end) ? `lembar-${end}` : "lembar");
}
