/** The one way to run tools. The form and the agent both come through here. */

import { computed, effect, signal } from "@preact/signals";
import type { Tool } from "../engine/manifest";
import { failure, phrase } from "../engine/outcomes";
import { blockedDownload } from "./downloads";
import { awaitedTargets, stepOfPress } from "./drafts";
import { history, undone } from "./history";
import { leaveAlone } from "./in_hand";
import { type JobRequest, JobRun } from "./job_run";
import type { Attention, Job, Step, WorkFile } from "./model";
import { currentTool } from "./navigation";
import { files, holdFiles } from "./store";

const runs = signal<JobRun[]>([]);
const latestRun = computed(() => runs.value.at(-1));
/** The files as they were when the latest job stopped for want of files or a password. */
const filesWhenStopped = signal<WorkFile[] | null>(null);

export const latestJob = computed(() => latestRun.value?.job.value ?? null);

/** The job that is running, or waiting for the person. */
export const activeJob = computed(() => {
  const status = latestJob.value?.state.status;
  return status === "running" || status === "waiting" ? latestJob.value : null;
});

/** A workflow that was ended on its way. The person must not take a later result for its own. */
export const interruptedWorkflow = signal<Job | null>(null);

export const attention = computed((): Attention | null => {
  const state = latestJob.value?.state;
  if (state?.status === "waiting") return { spot: "form", problem: state.problem };
  if (state?.status === "failed" && filesWhenStopped.value === files.value) {
    const { problem } = state;
    if (problem.code === "no_files") return { spot: "files", problem };
    if (problem.code === "password_needed") return { spot: "password", problem };
  }
  return blockedDownload.value && { spot: "download", problem: blockedDownload.value };
});

holdFiles(() => latestRun.peek()?.chain?.touched ?? []);

effect(() => {
  if (latestJob.value?.state.status === "failed") filesWhenStopped.value = files.peek();
});

// Leaving the tool that a job waits at dismisses the job, unless it is the person's own workflow.
effect(() => {
  const job = latestJob.value;
  const awaited = awaitedTool(job);
  if (awaited && awaited !== currentTool.value && job?.startedBy === "agent") interruptJob();
});

effect(() => {
  const job = latestJob.value;
  const tool = awaitedTool(job);
  const state = job?.state.status === "waiting" ? job.state : null;
  const isNamed = state && (state.step > 0 || job?.steps[state.step]?.files);
  awaitedTargets.value = tool && state && isNamed ? { tool, files: state.files } : null;
});

/** Throws `busy` while another job runs. One that only waits for the person is replaced. */
export function startJob(request: JobRequest): string {
  refuseWhileRunning();
  interruptedWorkflow.value = null;
  if (request.startedBy === "person" && !request.isWorkflow) interruptJob();
  else cancelJob();
  blockedDownload.value = null;
  // An agent's default is every current file, and the page shows that.
  if (request.startedBy === "agent" && request.steps.some((step) => !step.files)) leaveAlone([]);
  const run = new JobRun(request);
  runs.value = [...runs.peek().filter(isStillKept), run];
  return run.job.peek().id;
}

export function refuseWhileRunning(): void {
  if (activeJob.peek()?.state.status !== "running") return;
  throw failure("busy", phrase("Another job is running. Wait for it to finish, or cancel it."));
}

export function jobWithId(id: string): Job | undefined {
  return runs.value.find((run) => run.job.peek().id === id)?.job.value;
}

/** Whether the job that is under way has begun on the file, or is about to. */
export function isUsedByJob(id: string): boolean {
  const chain = activeJob.peek() && latestRun.peek()?.chain;
  return Boolean(chain?.touched.some((file) => file.id === id));
}

export function pressRun(tool: Tool): void {
  const step = stepOfPress(tool);
  if (awaitedTool(latestJob.peek()) === tool) latestRun.peek()?.answer(step);
  else startByPerson({ steps: [step], pressed: true });
}

export function runWorkflow(steps: Step[]): void {
  if (steps.length) startByPerson({ steps, isWorkflow: true });
}

export function cancelJob(): void {
  if (activeJob.peek()) latestRun.peek()?.cancel();
}

export function forgetJobs(): void {
  cancelJob();
  runs.value = [];
  interruptedWorkflow.value = null;
}

function interruptJob(): void {
  const job = activeJob.peek();
  if (job && job.steps.length > 1) interruptedWorkflow.value = job;
  cancelJob();
}

function startByPerson(request: Omit<JobRequest, "startedBy">): void {
  if (activeJob.peek()?.state.status !== "running") startJob({ ...request, startedBy: "person" });
}

export function awaitedTool(job: Job | null): Tool | undefined {
  return job?.state.status === "waiting" ? job.steps[job.state.step]?.tool : undefined;
}

/** A finished job holds its files, so it goes when the history lets them go. */
function isStillKept(run: JobRun): boolean {
  const { id, state } = run.job.peek();
  const entries = [...history.peek(), ...undone.peek()];
  return state.status !== "done" || entries.some((entry) => entry.job.id === id);
}

export function isRunning(): boolean {
  return latestJob.value?.state.status === "running";
}
