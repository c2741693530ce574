/** A file that is picked after a finished job starts a new one. */

import { batch } from "@preact/signals";
import { kindByName, takes } from "./file_kinds";
import { addFiles } from "./files";
import { latestResult } from "./history";
import { filesInHand, leaveAlone, setInHand } from "./in_hand";
import { activeJob, isRunning } from "./jobs";
import type { WorkFile } from "./model";
import { currentTool } from "./navigation";
import { supportingFields } from "./step_files";
import { currentIds, idsOf } from "./store";

export function pickFiles(offered: File[]): WorkFile[] {
  const earlier = currentIds.peek();
  const startsAnew = isJobFinished() && !isCompleting(offered);
  return batch(() => {
    const added = addFiles(offered);
    if (isRunning()) setInHand(added, false);
    else if (added.length && startsAnew) leaveAlone(earlier);
    return added;
  });
}

function isJobFinished(): boolean {
  const finished = new Set(idsOf(latestResult.peek()?.after ?? []));
  return !activeJob.peek() && filesInHand.peek().every(({ id }) => finished.has(id));
}

/** The person took a result on to a tool that can do nothing with the new files alone. */
function isCompleting(offered: File[]): boolean {
  const tool = currentTool.peek();
  if (!tool) return false;
  const typed = offered.map(({ name }) => ({ name, kind: kindByName(name) }));
  const targets = typed.filter((file) => takes(tool.accepts, file));
  if (!targets.length) return supportingFields(tool).length > 0;
  const cameFromAnother = latestResult.peek()?.job.steps.at(-1)?.tool !== tool;
  return cameFromAnother && targets.length < tool.minFiles;
}
