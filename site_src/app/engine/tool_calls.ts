/** The calls of `lembar/hosts/browser/operations.py`, and what comes of running a tool. */

import { diagnosed } from "./deployment";
import type { Options, Tool } from "./manifest";
import type { Message, Notice, Problem } from "./outcomes";
import type { Call, EngineFile } from "./protocol";
import type { CallSettings, PythonWorker } from "./python_worker";
import { noteRecognitions, recognitionsOf } from "./recognitions";

export interface ToolOutcome {
  outputs: {
    blob: Blob;
    source: string;
    name: string;
    agentName: string;
    pageCount: number | null;
    /** That of the input whose lock it has kept. */
    password: string | null;
  }[];
  notices: { source: string; notice: Notice }[];
  failed: { source: string; problem: Problem }[];
  reports: unknown[];
  summaries: Message[];
}

/** Pieces mean something only to Python. */
type ShareOutcome = ToolOutcome & { pieces: string[]; plan: SharePlan | null };

type SharePlan = { count: number; scanned_pages: number[] | null };

type SavedOutput = {
  handle: number;
  source: string;
  name: string;
  agent_name: string;
  page_count: number | null;
  locked_like: string | null;
};

export async function outcomeOf(
  worker: PythonWorker,
  call: Call,
  settings: CallSettings,
): Promise<ShareOutcome> {
  type Saved = Omit<ShareOutcome, "outputs"> & { outputs: SavedOutput[] };
  const { value, blobs } = await worker.call<Saved>(call, {
    ...settings,
    onAnswer: noteRecognitions,
  });
  const passwords = new Map<string | null, string | null>(
    call.files.map(({ id, password }) => [id, password]),
  );
  const outputs = value.outputs.map((output) => ({
    blob: blobs[output.handle] as Blob,
    source: output.source,
    name: output.name,
    agentName: output.agent_name,
    pageCount: output.page_count,
    password: passwords.get(output.locked_like) ?? null,
  }));
  const failed = await Promise.all(
    value.failed.map(async (it) => ({ ...it, problem: await diagnosed(it.problem) })),
  );
  return { ...value, outputs, failed };
}

/** Of two workers that shared one file. If either failed, the file has. */
export function joinedShares(first: ShareOutcome, second: ShareOutcome): ShareOutcome {
  if (first.failed.length) return first;
  if (second.failed.length) return second;
  const told = new Set(first.notices.map((it) => JSON.stringify(it)));
  return {
    ...first,
    outputs: [...first.outputs, ...second.outputs],
    pieces: [...first.pieces, ...second.pieces],
    notices: [...first.notices, ...second.notices.filter((it) => !told.has(JSON.stringify(it)))],
  };
}

export function toolCall(
  tool: Tool,
  targets: EngineFile[],
  options: Options,
  supporting: EngineFile[],
  previewPage: number | null,
  shown = targets,
): Call {
  return operation("run_tool", [...targets, ...supporting], {
    name: tool.name,
    targets: shown.map((file) => file.id),
    batch: targets.map((file) => file.id),
    options,
    preview_page: previewPage,
    recognitions: recognitionsOf(targets),
  });
}

export function loadingCall({ name }: Tool, toOpen: EngineFile[] = []): Call {
  return operation("load_tool", toOpen, { name });
}

export function withArguments(call: Call, more: object): Call {
  return { ...call, arguments: { ...call.arguments, ...more } };
}

export function operation(name: string, files: EngineFile[], parameters: object): Call {
  return pythonCall("lembar.hosts.browser.operations", name, files, parameters);
}

export function pythonCall(
  module: string,
  name: string,
  files: EngineFile[],
  parameters: object,
): Call {
  return { module, function: name, files, arguments: parameters };
}
