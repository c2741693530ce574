/** What Python can be asked. Jobs run in one worker; previews and panels' questions in another. */

import { withShortNames } from "./endings";
import type {
  Exactly,
  NamedTool,
  Options,
  QueryAnswer,
  QueryName,
  QueryOptions,
  Tool,
  ToolName,
} from "./manifest";
import { ProblemError, type Progress } from "./outcomes";
import type { Call, EngineFile } from "./protocol";
import { type CallSettings, PythonWorker } from "./python_worker";
import {
  forgetRecognitions,
  noteRecognitions,
  recognitionsOf,
  shareOfScansRead,
} from "./recognitions";
import { Helpers, inShares, isBatch, workersFor } from "./sharing";
import {
  joinedShares,
  loadingCall,
  operation,
  outcomeOf,
  pythonCall,
  type ToolOutcome,
  toolCall,
  withArguments,
} from "./tool_calls";

export type { EngineFile, ToolOutcome };

type Inspection = { pageCount: number | null; signaturesPermit?: string[] | null };

const jobWorker = new PythonWorker(300_000_000);
const previewWorker = new PythonWorker(800_000_000);
const helpers = new Helpers(previewWorker, loadingCall);
const releaseListeners: ((ids: string[]) => void)[] = [];
let jobsRunning = 0;
let previewsMade = 0;

export const engineStatus = jobWorker.status;

/** Also tries again after a failure. */
export function startEngine(): void {
  jobWorker.start();
}

/** Starts the engine, with the tool's large libraries. What fails here is told by the job. */
export function preload(tool: Tool, signal: AbortSignal): void {
  startEngine();
  if (tool.preloads) jobWorker.call(loadingCall(tool), { signal }).catch(() => {});
}

/** So that a long job's helpers have started by the time of the press. */
export async function prepareFor(tool: Tool, files: EngineFile[], signal: AbortSignal) {
  let workers = workersFor(tool, files);
  if (workers > 1 && !isBatch(tool, files)) {
    if (!tool.usuallyShares) return;
    const counting = operation("count_shares", files, { name: tool.name, workers });
    workers = (await jobWorker.call<number>(counting, { signal }).catch(() => null))?.value ?? 1;
  }
  if (!signal.aborted) helpers.start(tool, files, workers - 1, true);
}

/** Throws for a file that is locked or cannot be read. */
export async function inspectFile(file: EngineFile): Promise<Inspection> {
  const worker = jobsRunning ? previewWorker : jobWorker;
  return (await worker.call<Inspection>(operation("inspect_file", [file], {}))).value;
}

/** The options as the form would hold them. Unless `whole`, the person may yet add more. */
export async function checkOptions(
  tool: Tool,
  options: Options,
  { byAgent, whole, signal }: { byAgent: boolean; whole: boolean; signal?: AbortSignal },
): Promise<Options> {
  const parameters = { name: tool.name, options, by_agent: byAgent, whole };
  const call = operation("check_options", [], parameters);
  return (await jobWorker.call<Options>(call, { signal })).value;
}

export async function runTool(
  tool: Tool,
  targets: EngineFile[],
  options: Options,
  supporting: EngineFile[],
  { optionsByFile, ...settings }: CallSettings & { optionsByFile?: Record<string, Options> },
): Promise<ToolOutcome> {
  jobsRunning++;
  try {
    const callFor = (files: EngineFile[]) =>
      withArguments(toolCall(tool, files, options, supporting, null), {
        options_by_file: optionsByFile ?? null,
      });
    const stoppable = { ...settings, interruptible: true };
    const outcome = await (isBatch(tool, targets) && workersFor(tool, targets) > 1
      ? batchOutcome(tool, targets, callFor, stoppable)
      : sharedOutcome(tool, targets, callFor(targets), stoppable));
    return { ...outcome, outputs: withShortNames(outcome.outputs, targets) };
  } finally {
    jobsRunning--;
    jobWorker.trim();
    helpers.trim();
  }
}

/** The tool's first output for one file of a batch, made for a look at one page. Release it. */
export async function previewTool(
  tool: Tool,
  file: EngineFile,
  batch: EngineFile[],
  options: Options,
  supporting: EngineFile[],
  page: number,
  signal?: AbortSignal,
): Promise<EngineFile> {
  const call = toolCall(tool, batch, options, supporting, page, [file]);
  const { outputs, failed } = await outcomeOf(previewWorker, call, { signal });
  const [output] = outputs;
  if (!output) throw failed[0] ? new ProblemError(failed[0].problem) : new Error("No output");
  return { ...output, id: `preview-${++previewsMade}`, kind: "pdf" };
}

/** Asks a `@query` of the tool's module. The answer is for the person alone. */
export async function ask<Name extends ToolName, Query extends QueryName<Name>, Given>(
  tool: NamedTool<Name>,
  name: Query,
  files: EngineFile[],
  options: Exactly<Given, QueryOptions<Name, Query>> | undefined,
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<QueryAnswer<Name, Query>> {
  type Reply = { answer: QueryAnswer<Name, Query>; share_read: number };
  const call = operation("ask", files, { tool: tool.name, name, options: options ?? {} });
  const onAnswer = noteRecognitions;
  const step = async () =>
    (await previewWorker.call<Reply>(call, { signal, onAnswer, onProgress })).value;
  let reply = await step();
  while (reply.share_read < 1) {
    shareOfScansRead.value = reply.share_read;
    reply = await step().finally(() => {
      shareOfScansRead.value = 1;
    });
  }
  return reply.answer;
}

/** The pages of each typed range, counted from 0. Null is a blank page. */
export function readPages(
  text: string,
  pageCount: number,
  signal?: AbortSignal,
): Promise<(number | null)[][]> {
  return inPreviewWorker(operation("read_pages", [], { text, page_count: pageCount }), signal);
}

export async function readWorkflow<Value>(file: EngineFile): Promise<Value> {
  return (await jobWorker.call<Value>(operation("read_workflow", [file], {}))).value;
}

export function callPreview<Value>(
  module: string,
  name: string,
  files: EngineFile[],
  parameters: object,
  signal?: AbortSignal,
): Promise<Value> {
  return inPreviewWorker(pythonCall(module, name, files, parameters), signal);
}

export function onFilesReleased(listener: (ids: string[]) => void): void {
  releaseListeners.push(listener);
}

/** For files that are gone for good: the workers drop their hold on them. */
export function releaseFiles(files: EngineFile[]): void {
  if (!files.length) return;
  const ids = files.map((file) => file.id);
  const bytes = files.reduce((sum, file) => sum + file.blob.size, 0);
  for (const listener of releaseListeners) listener(ids);
  forgetRecognitions(ids);
  jobWorker.release(ids, bytes);
  previewWorker.release(ids, bytes);
  helpers.release(ids, bytes);
}

async function inPreviewWorker<Value>(call: Call, signal?: AbortSignal): Promise<Value> {
  return (await previewWorker.call<Value>(call, { signal })).value;
}

/** The three steps of `lembar/framework/division.py`. A job that is not shared ends at the first. */
async function sharedOutcome(
  tool: Tool,
  files: EngineFile[],
  call: Call,
  settings: CallSettings,
): Promise<ToolOutcome> {
  const asking = withArguments(call, { workers: workersFor(tool, files) });
  const first = await outcomeOf(jobWorker, asking, settings);
  if (!first.plan) return first;
  const { count, scanned_pages } = first.plan;
  const planned = withArguments(call, { scanned_pages, recognitions: recognitionsOf(files) });
  const workers = [Promise.resolve(jobWorker), ...helpers.start(tool, files, count - 1)];
  const shares = await inShares(count, workers, settings, (worker, position, own) =>
    outcomeOf(worker, withArguments(planned, { share: [position, count] }), own),
  );
  const joined = shares.reduce(joinedShares);
  if (!joined.pieces.length) return joined;
  return outcomeOf(jobWorker, withArguments(planned, { pieces: joined.pieces }), settings);
}

/** Each file goes to the next free worker. */
async function batchOutcome(
  tool: Tool,
  files: EngineFile[],
  callFor: (files: EngineFile[]) => Call,
  { signal, onProgress }: CallSettings,
): Promise<ToolOutcome> {
  await jobWorker.call(operation("check_batch", files, {}), { signal });
  const helping = helpers.start(tool, files, workersFor(tool, files) - 1);
  const inFiles = ({ done, total }: Progress) =>
    onProgress?.({ done: (done / total) * files.length, total: files.length });
  const each = await inShares(
    files.length,
    [Promise.resolve(jobWorker), ...helping],
    { signal, onProgress: inFiles },
    (worker, position, own) => outcomeOf(worker, callFor(files.slice(position, position + 1)), own),
  );
  return {
    outputs: each.flatMap((it) => it.outputs),
    notices: each.flatMap((it) => it.notices),
    failed: each.flatMap((it) => it.failed),
    reports: each.flatMap((it) => it.reports),
    summaries: each.flatMap((it) => it.summaries),
  };
}
