/** Taking a file out of the workspace, with all that belongs to its document. */

import { batch } from "@preact/signals";
import { wasDownloaded } from "./downloads";
import { unappliedWork } from "./drafts";
import { forgetInHistory, history, lineageOf } from "./history";
import { cancelJob, isUsedByJob } from "./jobs";
import { without } from "./lineage";
import type { WorkFile } from "./model";
import { currentIds, forgetUnusedFiles, setAsideIds } from "./store";

export function removeFile(id: string): void {
  batch(() => {
    if (isUsedByJob(id)) cancelJob();
    forgetInHistory(lineageOf(id));
    for (const ids of [currentIds, setAsideIds]) ids.value = ids.peek().filter((at) => at !== id);
    forgetUnusedFiles();
  });
}

/** What removing the file would lose for good, if anything. */
export function costOfRemoving(file: WorkFile): "job" | "draft" | "result" | null {
  if (isUsedByJob(file.id)) return "job";
  if (unappliedWork(file).length) return "draft";
  const gone = lineageOf(file.id);
  const last = history
    .peek()
    .findLast(({ origins }) => [...origins.keys()].some((id) => gone.has(id)));
  // One part of a split comes back with Undo, for as long as another part is there.
  const isLost =
    last && (!without(last, gone).length || last.before.some(({ id }) => gone.has(id)));
  const isUnsaved = last?.result.outputs.some((made) => gone.has(made.id) && !wasDownloaded(made));
  return isLost && isUnsaved ? "result" : null;
}
