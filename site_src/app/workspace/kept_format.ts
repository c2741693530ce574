/** The stored form of kept work. It holds no password, and no earlier version of a file. */

import { toolNamed } from "../engine/catalogue";
import type { Options } from "../engine/manifest";
import type { Entry } from "./draft_store";
import { withoutPasswords } from "./drafts";
import type { HistoryEntry, Job, JobResult, Step, WorkFile } from "./model";
import { filesWithIds, fileWithId, idsOf, newId } from "./store";
import { savedStep } from "./workflow_format";

type KeptStep = { tool: string; options: Options; ask?: string[] };

interface KeptResult extends Pick<Job, "startedBy" | "isWorkflow">, Pick<JobResult, "reports"> {
  steps: KeptStep[];
  outputs: string[];
  inputs: string[];
  after: string[];
  notices: (Omit<JobResult["notices"][number], "file"> & { file?: string })[];
  failed: { file: string; problem: JobResult["failed"][number]["problem"] }[];
}

interface Version1 {
  version: 1;
  files: (Pick<WorkFile, "id" | "name" | "agentName" | "picked"> & { place: string })[];
  drafts: { tool: string; field: string; holder: string; entry: Entry }[];
}

export interface KeptWork extends Omit<Version1, "version"> {
  version: 2;
  /** The rest of `files` are the outputs of an export. */
  current: string[];
  leftAlone: string[];
  result: KeptResult | null;
  plan: { name: string; steps: KeptStep[] };
}

export function upgraded(kept: Version1 | KeptWork): KeptWork {
  if (kept.version === 2) return kept;
  const current = kept.files.map(({ id }) => id);
  const plan = { name: "", steps: [] };
  return { ...kept, version: 2, current, leftAlone: [], result: null, plan };
}

export function keptStep({ tool, options, ask }: Step): KeptStep {
  return { tool: tool.name, options: withoutPasswords(tool, options), ask };
}

export function restoredSteps(steps: KeptStep[]): Step[] {
  return steps.flatMap((step) => {
    const tool = toolNamed(step.tool);
    return tool ? [{ ...step, tool }] : [];
  });
}

export function keptResult({ job, result, after }: HistoryEntry): KeptResult {
  return {
    startedBy: job.startedBy,
    isWorkflow: job.isWorkflow,
    steps: job.steps.map(savedStep),
    outputs: idsOf(result.outputs),
    inputs: idsOf(result.inputs),
    after: idsOf(after),
    notices: result.notices.map((notice) => ({ ...notice, file: notice.file?.id })),
    failed: result.failed.map(({ file, problem }) => ({ file: file.id, problem })),
    reports: result.reports,
  };
}

/** Its files have been registered, as far as they were kept. */
export function restoredResult(kept: KeptResult, leftAlone: string[]): HistoryEntry {
  const [outputs, inputs, after] = [kept.outputs, kept.inputs, kept.after].map(filesWithIds) as [
    WorkFile[],
    WorkFile[],
    WorkFile[],
  ];
  const result: JobResult = {
    outputs,
    inputs,
    notices: kept.notices.map((notice) => ({ ...notice, file: fileWithId(notice.file ?? "") })),
    failed: kept.failed.flatMap(({ file: id, problem }) =>
      filesWithIds([id]).map((file) => ({ file, problem })),
    ),
    summaries: [],
    // A report is shown beside the files that it is about.
    reports: inputs.length === kept.inputs.length ? kept.reports : null,
  };
  const { startedBy, isWorkflow } = kept;
  const steps = restoredSteps(kept.steps);
  const state = { status: "done" as const, result };
  return {
    job: { id: newId("job"), startedBy, author: "person", isWorkflow, steps, state },
    result,
    before: after,
    after,
    leftAlone,
    setAside: [],
    origins: new Map(outputs.map(({ id }) => [id, idsOf(inputs)])),
    isRestored: true,
  };
}
