/** Carries out the tools that `generator/definitions.py` defines, and each page's PDF tool. */

import type { Options, Tool } from "../engine/manifest";
import { type Problem, phrase } from "../engine/outcomes";
import {
  blockedDownload,
  canDownloadUnasked,
  download,
  downloadName,
} from "../workspace/downloads";
import { takes } from "../workspace/file_kinds";
import { lastStep, latestResult, undo } from "../workspace/history";
import {
  activeJob,
  cancelJob,
  jobWithId,
  latestJob,
  refuseWhileRunning,
  startJob,
} from "../workspace/jobs";
import { filesLoaded } from "../workspace/loading";
import type { Job, Step, WorkFile } from "../workspace/model";
import { shortened } from "../workspace/names";
import { pageUnavailable, showTool } from "../workspace/navigation";
import { files, fileWithId } from "../workspace/store";
import {
  agentError,
  invalidInput,
  readCount,
  readFlag,
  readIds,
  readSteps,
  readText,
  readTool,
} from "./input";
import { optionsOfTool, toolsByCategory, toolsForQuery, toolsOfCategory } from "./listing";
import { fileListReply, jobReply, problemReply, type Reply } from "./replies";
import { type CallContext, forAWhile, replyOnceSettled, replyToStart } from "./waiting";

const LONGEST_QUERY = 500;

export type Handler = (input: Options, context: CallContext) => Reply | Promise<Reply>;

export function pdfToolHandler(tool: Tool): Handler {
  return ({ files: ids, confirm, ...options }, context) => {
    const steps = [{ tool, options, files: readIds(ids) }];
    const request = { steps, confirm: readFlag("confirm", confirm) };
    return replyToStart(startJob({ ...request, startedBy: "agent" }), context);
  };
}

/** `registered` resolves once the tool of the page that is shown can be called. */
export function siteToolHandlers(registered: () => Promise<unknown>): Record<string, Handler> {
  return {
    list_pdf_tools: listPdfTools,
    open_pdf_tool: (input, context) => openPdfTool(input, context, registered),
    list_loaded_files: listLoadedFiles,
    get_job_status: getJobStatus,
    cancel_job: cancelNamedJob,
    undo_last_step: undoLastStep,
    run_workflow: runWorkflow,
    download_result: downloadResult,
  };
}

function listPdfTools({ name, category, query }: Options): Reply {
  if (readText("name", name)) return optionsOfTool(readTool("name", name));
  const request = readText("query", query)?.trim().slice(0, LONGEST_QUERY);
  if (request) return toolsForQuery(request);
  const wanted = readText("category", category);
  return wanted ? toolsOfCategory(wanted) : toolsByCategory();
}

async function openPdfTool(
  input: Options,
  context: CallContext,
  registered: () => Promise<unknown>,
): Promise<Reply> {
  const tool = readTool("name", input.name);
  await forAWhile(showTool(tool).then(registered), context);
  if (context.deadline.aborted) throw pageUnavailable();
  return { status: "done", tool: tool.name };
}

async function listLoadedFiles(input: Options, context: CallContext): Promise<Reply> {
  const offset = readCount("offset", input.offset);
  const folded = (text: string) => text.normalize("NFC").toLowerCase();
  const wanted = folded(readText("name_contains", input.name_contains) ?? "");
  await forAWhile(filesLoaded(), context);
  // Only the name that the agent is told can match, or it could guess at the other.
  const matching = files.peek().filter((file) => folded(file.agentName).includes(wanted));
  return fileListReply(matching, offset);
}

async function getJobStatus(input: Options, context: CallContext): Promise<Reply> {
  const job = namedJob(input, latestJob.peek());
  if (job.state.status === "failed") await forAWhile(filesLoaded(), context);
  return overtakenReply(job) ?? replyOnceSettled(job.id, context);
}

/** A job that stopped for want of a file or a password, which the person has given since. */
function overtakenReply({ id, state, steps, isWorkflow }: Job): Reply | null {
  if (state.status !== "failed") return null;
  const { code, file } = state.problem;
  const { tool } = steps[state.step] as Step;
  const taken = files.peek().filter((one) => takes(tool.accepts, one));
  const given =
    code === "password_needed" && fileWithId(file ?? "")?.state === "ready"
      ? "typed the password"
      : code === "no_files" && state.step === 0 && taken.length >= tool.minFiles && "added files";
  if (!given) return null;
  const again = isWorkflow ? "run_workflow" : tool.name;
  const message = `The person has ${given} since. This job did not run: call ${again} again, with the same input.`;
  return { status: "cancelled", job: id, message, next: "call_again" };
}

function cancelNamedJob(input: Options): Reply {
  const job = namedJob(input, activeJob.peek());
  if (job === activeJob.peek()) cancelJob();
  return jobReply(jobWithId(job.id) ?? job);
}

function undoLastStep(input: Options): Reply {
  refuseWhileRunning();
  const last = lastStep.peek()?.job;
  const named = readText("job", input.job);
  if (!last) throw agentError("no_job", "There is no step to undo.");
  if (named && named !== last.id) {
    throw invalidInput("job", `the last step is ${last.id}, so nothing was undone.`);
  }
  cancelJob();
  undo();
  return fileListReply(files.peek(), 0, { undone: last.id });
}

function runWorkflow(input: Options, context: CallContext): Promise<Reply> {
  const request = { steps: readSteps(input.steps), confirm: readFlag("confirm", input.confirm) };
  return replyToStart(startJob({ ...request, startedBy: "agent", isWorkflow: true }), context);
}

async function downloadResult(input: Options, context: CallContext): Promise<Reply> {
  const ids = readIds(input.files);
  const name = readText("name", input.name);
  const unfinished = ids ? null : unfinishedJob();
  if (unfinished) return jobReply(unfinished);
  const list = ids?.map(namedFile) ?? latestResult.peek()?.result.outputs;
  if (!list?.length) throw agentError("no_job", "There is no result yet. Run a tool first.");
  if (!canDownloadUnasked()) {
    const message = phrase(
      "The browser allows the next download only after a click. Press Download on the page.",
    );
    const problem: Problem = { status: "needs_user", code: "click_download", message };
    blockedDownload.value = problem;
    return problemReply(problem);
  }
  await forAWhile(download(list, name), context);
  const asTheAgentKnows = list.map((file) => ({ name: file.agentName }));
  const started = shortened(downloadName(asTheAgentKnows, name), 80);
  return { status: "done", started, total_files: list.length };
}

/** The file from before an encryption or a redaction must not pass for its result. */
function unfinishedJob(): Job | null {
  const job = latestJob.peek();
  const refused = job?.state.status === "failed" && job.state.problem.status === "refused";
  const secures = job?.steps.some(({ tool }) => tool.category === "secure");
  return refused && secures ? job : activeJob.peek();
}

function namedJob(input: Options, usual: Job | null): Job {
  const id = readText("job", input.job);
  const job = id ? jobWithId(id) : usual;
  if (job) return job;
  throw agentError(
    "no_job",
    id ? `There is no job "${shortened(id, 40)}".` : "There is no such job at present.",
  );
}

function namedFile(id: string): WorkFile {
  const file = fileWithId(id);
  if (file) return file;
  throw invalidInput(
    "files",
    `no file has the id "${shortened(id, 40)}". list_loaded_files gives the ids.`,
  );
}
