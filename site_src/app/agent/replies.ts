/**
 * Builds everything that an agent is told about files and jobs. Only the fields named here get
 * out, and a message keeps only the placeholders that are the agent's to read.
 */

import { say } from "../engine/i18n";
import type { Message, Problem } from "../engine/outcomes";
import type { Hand, Job, JobResult, WorkFile } from "../workspace/model";
import { shortened } from "../workspace/names";

export type Reply = { status: string; [field: string]: unknown };

const REPLY_BUDGET = 1500;
const LONGEST_NAME = 80;
const LONGEST_MESSAGE = 600;
const LONGEST_SUMMARY = 240;
const SHORTEST_MESSAGE = 3;
/** The exact size of a cropped render could spell out the text on it. */
const OUTPUT_SIZE_STEP = 10_000;

export function fileListReply(list: WorkFile[], offset: number, also: object = {}): Reply {
  const rest = list.slice(offset);
  return fitted(rest.length, (count) => ({
    status: "done",
    ...also,
    ...filesReply(rest.slice(0, count)),
    total_files: list.length,
    ...(count < rest.length && { next_offset: offset + count }),
  }));
}

export function jobReply(job: Job): Reply {
  const { id, state, author, steps } = job;
  const where = "step" in state && steps.length > 1 && { step: state.step + 1 };
  switch (state.status) {
    case "running": {
      const { done, total } = state.progress.peek();
      return { status: "running", job: id, ...where, progress: { done: Math.floor(done), total } };
    }
    case "waiting":
      return { ...problemReply(state.problem, author), next: "poll", job: id, ...where };
    case "failed":
      return { ...problemReply(state.problem, author), job: id, ...where };
    case "cancelled":
      return { status: "cancelled", job: id };
    case "done":
      return resultReply(job, state.result);
  }
}

export function problemReply(problem: Problem, author: Hand = "agent"): Reply {
  const { status, code, option } = problem;
  const text = forAgent(problem.message, author, LONGEST_MESSAGE);
  const message = option && code === "invalid_input" ? `${option}: ${text}` : text;
  if (status === "needs_user") return { status, code, message, next: "call_again" };
  if (status === "error") return { status, code, message };
  const instruction =
    "Nothing was made. Pass this message on to the person as it is. Do not retry.";
  return { status, code, message, retry: false, instruction };
}

export function fits(reply: Reply): boolean {
  return JSON.stringify(reply).length <= REPLY_BUDGET;
}

function filesReply(list: WorkFile[]) {
  const isRounded = list.some((file) => !file.picked);
  return {
    files: list.map(fileReply),
    ...(isRounded && { sizes: "A result's size is rounded up to 10 kB." }),
  };
}

function fileReply(file: WorkFile) {
  const rounded = Math.ceil(file.blob.size / OUTPUT_SIZE_STEP) * OUTPUT_SIZE_STEP;
  return {
    id: file.id,
    name: shortened(file.agentName, LONGEST_NAME),
    kind: file.kind,
    size_bytes: file.picked ? file.blob.size : rounded,
    page_count: file.pageCount,
    state: file.state,
  };
}

/** To fit, cuts the list of files first, then the list of failures, then the messages. */
function resultReply(job: Job, { outputs, notices, summaries, failed }: JobResult): Reply {
  const sentences = summaries.map(({ message, author = job.startedBy }) =>
    forAgent(message, author, LONGEST_SUMMARY),
  );
  const summary = [...new Set(sentences)].join(" ");
  const distinct = notices.filter(
    (one, at) => notices.findIndex((n) => n.code === one.code) === at,
  );
  const build = (fileCount: number, failureCount: number, length: number): Reply => ({
    status: failed.length ? "partial" : "done",
    job: job.id,
    started_by: job.startedBy,
    ...(summary && { summary: shortened(summary, Math.min(length, LONGEST_SUMMARY)) }),
    ...filesReply(outputs.slice(0, fileCount)),
    total_files: outputs.length,
    notices: distinct.map(({ code, message }) => ({
      code,
      message: forAgent(message, job.author, length),
    })),
    ...(failed.length > 0 && {
      failed: failed.slice(0, failureCount).map(({ file, problem }) => ({
        id: file.id,
        code: problem.code,
        message: forAgent(problem.message, job.author, length),
      })),
    }),
    ...(failureCount < failed.length && { total_failed: failed.length }),
    ...((fileCount < outputs.length || failureCount < failed.length) && {
      more: job.steps.at(-1)?.tool.exports
        ? "download_result gives all the files."
        : "list_loaded_files gives all the files.",
    }),
  });
  const fewerFiles = fitted(outputs.length, (count) =>
    build(count, failed.length, LONGEST_MESSAGE),
  );
  if (fits(fewerFiles)) return fewerFiles;
  const fewerFailures = fitted(failed.length, (more) => build(0, 1 + more, LONGEST_MESSAGE));
  if (fits(fewerFailures)) return fewerFailures;
  return fitted(LONGEST_MESSAGE, (more) => build(0, 1, SHORTEST_MESSAGE + more));
}

/** The reply for the largest count, up to `most`, that stays within the budget. */
function fitted(most: number, build: (count: number) => Reply): Reply {
  if (fits(build(most))) return build(most);
  let count = 0;
  while (count < most && fits(build(count + 1))) count++;
  return build(count);
}

function forAgent(message: Message, author: Hand, length: number): string {
  const text = say(message, ({ text, audience, forAgent = "…" }) =>
    audience === "anyone" || (audience === "author" && author === "agent") ? text : forAgent,
  );
  return shortened(text, length);
}
