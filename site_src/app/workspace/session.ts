/** The workspace as a whole. */

import { batch, signal } from "@preact/signals";
import { blockedDownload, wasDownloaded } from "./downloads";
import { clearDrafts, unappliedWork } from "./drafts";
import { refusedPick, typedPasswords } from "./files";
import { clearHistory, latestResult } from "./history";
import { leaveAlone } from "./in_hand";
import { activeJob, forgetJobs } from "./jobs";
import { currentIds, files, forgetUnusedFiles, setAsideIds } from "./store";

export { previewsHidden } from "./settings";

/** Counts the times that the person has started over, for whatever must be forgotten then. */
export const freshStarts = signal(0);

/** A job is running, a result was never downloaded, or a choice about a file was never applied. */
export function hasUnsavedWork(): boolean {
  const made = [...files.peek(), ...(latestResult.peek()?.result.outputs ?? [])];
  const unsaved = made.some((file) => !file.picked && !wasDownloaded(file));
  const hasDraft = files.peek().some((file) => unappliedWork(file).length);
  return unsaved || hasDraft || activeJob.peek()?.state.status === "running";
}

export function startOver(): void {
  batch(() => {
    freshStarts.value++;
    forgetJobs();
    clearHistory();
    clearDrafts();
    leaveAlone([]);
    typedPasswords.value = {};
    currentIds.value = [];
    setAsideIds.value = [];
    refusedPick.value = blockedDownload.value = null;
    forgetUnusedFiles();
  });
}
