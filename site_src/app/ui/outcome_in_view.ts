/** A result or a failure stays in front until the person moves on, by editing or by new files. */

import { computed, signal } from "@preact/signals";
import type { Options, Tool } from "../engine/manifest";
import type { Problem } from "../engine/outcomes";
import { editDraft, unappliedWork } from "../workspace/drafts";
import { files } from "../workspace/files";
import { latestResult } from "../workspace/history";
import { filesLeftAlone } from "../workspace/in_hand";
import { activeJob, latestJob } from "../workspace/jobs";
import type { Job, WorkFile } from "../workspace/model";
import { plannedSteps } from "../workspace/plan";

/** A job that failed, or a press that did not get a waiting job going. */
export interface Setback {
  job: Job;
  step: number;
  problem: Problem;
  file: WorkFile | null;
}

const idsOf = (list: WorkFile[]) => list.map(({ id }) => id).join();
const resultId = computed(() => latestResult.value?.job.id);
/** The route of the page that the latest result arrived on, until it is put away. */
const resultRoute = signal<string | null>(null);
const seenFailure = signal<Job | null>(null);

export function watchOutcomes(): void {
  resultId.subscribe(() => {
    const entry = latestResult.peek();
    const hasMovedOn = entry?.isRestored && entry.after.some((it) => unappliedWork(it).length);
    resultRoute.value = hasMovedOn ? null : (document.body.dataset.route ?? null);
  });
  computed(() => activeJob.value?.id).subscribe((id) => {
    if (id) resultRoute.value = null;
  });
  plannedSteps.subscribe(() => {
    if (!latestResult.peek()?.isRestored) moveOn();
  });
  computed(() => idsOf(files.value)).subscribe(() => {
    seenFailure.value = latestJob.peek();
  });
}

export function moveOn(): void {
  resultRoute.value = null;
  seenFailure.value = latestJob.peek();
}

export function editOptions(tool: Tool, patch: Options, targets?: WorkFile[]): void {
  editDraft(tool, patch, targets);
  moveOn();
}

/** Whether the result fills the stage of this tool's page, in place of the tool's own panel. */
export function isResultInFront(tool: Tool | null): boolean {
  const entry = latestResult.value;
  return (
    entry !== null &&
    resultRoute.value === document.body.dataset.route &&
    filesLeftAlone.value.length === entry.leftAlone.length &&
    idsOf(entry.after) === idsOf(files.value) &&
    (!tool || entry.job.steps.some((step) => step.tool === tool))
  );
}

/** What went wrong last, if that still concerns the page of this tool. */
export function latestSetback(tool: Tool | null): Setback | null {
  const job = latestJob.value;
  if (!job || job === seenFailure.value) return null;
  if (tool && !job.steps.some((step) => step.tool === tool)) return null;
  const { state } = job;
  if (state.status === "waiting" && state.fault) {
    return { job, step: state.step, problem: state.fault, file: null };
  }
  // What only the person can supply is pointed at where it belongs.
  if (state.status !== "failed" || state.problem.status === "needs_user") return null;
  return { job, ...state };
}
