/** The workspace as a whole. */

import { batch, signal } from "@preact/signals";
import { blockedDownload, wasDownloaded } from "./downloads";
import { clearDrafts } from "./drafts";
import { refusedPick } from "./files";
import { clearHistory, latestResult } from "./history";
import { activeJob, forgetJobs } from "./jobs";
import { readStored, writeStored } from "./storage";
import { currentIds, files, forgetUnusedFiles, setAsideIds } from "./store";

const SETTINGS = "lembar.settings";

export const previewsHidden = signal(readStored(SETTINGS)?.previewsHidden === true);

export function setPreviewsHidden(hidden: boolean): void {
  previewsHidden.value = hidden;
  writeStored(SETTINGS, { version: 1, previewsHidden: hidden });
}

/** A job is running, or a result was never downloaded. */
export function hasUnsavedWork(): boolean {
  const made = [...files.peek(), ...(latestResult.peek()?.result.outputs ?? [])];
  const unsaved = made.some((file) => !file.picked && !wasDownloaded(file));
  return unsaved || activeJob.peek()?.state.status === "running";
}

export function startOver(): void {
  batch(() => {
    forgetJobs();
    clearHistory();
    clearDrafts();
    currentIds.value = [];
    setAsideIds.value = [];
    refusedPick.value = blockedDownload.value = null;
    forgetUnusedFiles();
  });
}
