/** Keeps every call within the time that agents allow. */

import { effect } from "@preact/signals";
import { untilAborted } from "../engine/python_worker";
import { cancelJob, jobWithId, latestJob } from "../workspace/jobs";
import type { JobState } from "../workspace/model";
import { drawingLater } from "./drawing_later";
import { jobReply, type Reply } from "./replies";

const LONGEST_WAIT_MILLISECONDS = 18_000;

export interface CallContext {
  /** Aborted when the agent cancels the call. */
  cancelled?: AbortSignal;
  /** Aborted then too, and when the call has to be answered. */
  deadline: AbortSignal;
}

export function contextOfCall(cancelled?: AbortSignal): CallContext {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), LONGEST_WAIT_MILLISECONDS);
  cancelled?.addEventListener("abort", () => deadline.abort());
  return { cancelled, deadline: deadline.signal };
}

/** Waits for the work, or until the call has to be answered. */
export async function forAWhile(work: Promise<unknown>, { deadline }: CallContext): Promise<void> {
  await untilAborted(work, deadline).catch((error) => {
    if (!deadline.aborted) throw error;
  });
}

/** The job's reply once it has ended or has a new question for the person, or at the deadline. */
export async function replyOnceSettled(id: string, context: CallContext): Promise<Reply> {
  const first = jobWithId(id)?.state;
  const isSettled = (state?: JobState) =>
    state?.status === "waiting"
      ? first?.status !== "waiting" || state.step !== first.step
      : state?.status !== "running";
  const settled = Promise.withResolvers<void>();
  const stopWatching = effect(() => {
    if (isSettled(jobWithId(id)?.state)) settled.resolve();
  });
  await forAWhile(settled.promise, context).finally(stopWatching);
  const job = jobWithId(id);
  return job ? jobReply(job) : { status: "cancelled", job: id };
}

/** For the call that started the job: cancelling that call cancels the job. */
export async function replyToStart(id: string, context: CallContext): Promise<Reply> {
  const reply = await drawingLater(replyOnceSettled(id, context));
  if (!context.cancelled?.aborted || latestJob.peek()?.id !== id) return reply;
  cancelJob();
  return replyOnceSettled(id, context);
}
