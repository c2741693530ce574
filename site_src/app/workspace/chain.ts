/** Runs a job's steps one after another, apart from the current files until all have finished. */

import { runTool, type ToolOutcome } from "../engine/engine";
import { type Problem, ProblemError, type Progress, phrase } from "../engine/outcomes";
import { newFile } from "./files";
import { filesInHand } from "./in_hand";
import { examine } from "./loading";
import type { JobResult, Step, WorkFile } from "./model";
import { uniqueNames } from "./names";
import {
  aboutFile,
  asItIs,
  type Follow,
  obstacle,
  quotedNames,
  supportingFiles,
  targetFiles,
} from "./step_files";
import { currentIds, files, idsOf, register, setAsideIds } from "./store";

/** For each input's id, the files that take its place. */
type Replacements = Map<string, WorkFile[]>;

export class Chain {
  readonly result: JobResult = {
    outputs: [],
    notices: [],
    summaries: [],
    failed: [],
    reports: [],
    inputs: [],
  };
  readonly supporting: WorkFile[] = [];
  /** Every file that the job has used or made. */
  readonly touched: WorkFile[] = [];
  /** For each file that it has made and not used up, the files from before the job behind it. */
  readonly origins = new Map<string, string[]>();
  private readonly changes: Replacements[] = [];
  private readonly successors: Replacements = new Map();

  constructor(private readonly allOrNothing: boolean) {}

  /** The current files as the steps so far would leave them, whatever was added meanwhile. */
  files(): WorkFile[] {
    return this.changes.reduce(replaced, files.peek());
  }

  inHand(): WorkFile[] {
    return this.changes.reduce(replaced, filesInHand.peek());
  }

  targetsOf(step: Step): WorkFile[] {
    const { options } = supportingFiles(step, this.follow);
    const named = step.optionsByFile ? Object.keys(step.optionsByFile) : step.files;
    return targetFiles({ ...step, options, files: named }, this.inHand(), this.follow);
  }

  async run(step: Step, signal: AbortSignal, onProgress: (at: Progress) => void): Promise<void> {
    const { options, supporting } = supportingFiles(step, this.follow);
    const targets = this.targetsOf(step);
    const readable = targets.filter((file) => !obstacle(step.tool, file));
    this.noteEarlierVersions([...targets, ...supporting]);
    this.noteFilesLeftOut(step, [...targets, ...supporting]);
    this.touched.push(...targets, ...supporting);
    const outcome = await runTool(step.tool, readable, options, supporting, {
      signal,
      onProgress,
      optionsByFile: step.optionsByFile,
    }).catch((error) => Promise.reject(namingItsFile(error, [...targets, ...supporting])));
    const failed = this.failuresOf(step, outcome, targets);
    const made = await filesFrom(outcome);
    signal.throwIfAborted();

    const outputs = [...made.values()].flat();
    const succeeded = targets.filter((file) => failed.every((failure) => failure.file !== file));
    const consumed = step.tool.exports ? [] : succeeded;
    this.touched.push(...outputs);
    register(outputs);
    this.trace(made, step.tool.eachFile ? null : succeeded, consumed);
    this.replace(consumed, made, step.tool.eachFile, supporting);
    const inBatch = (id: string) =>
      step.tool.eachFile && targets.length > 1 ? targets.find((file) => file.id === id) : undefined;
    // What an export was made from stays current, but was only a step on the way.
    const isSuperseded = ({ id }: WorkFile) =>
      this.successors.has(id) || idsOf(succeeded).includes(id);
    Object.assign(this.result, {
      outputs: [...this.result.outputs.filter((file) => !isSuperseded(file)), ...outputs],
      failed,
      reports: outcome.reports,
      inputs: targets,
    });
    const { author } = step;
    this.result.summaries.push(...outcome.summaries.map((message) => ({ message, author })));
    this.result.notices.push(
      ...outcome.notices.map(({ source, notice }) => ({ ...notice, file: inBatch(source) })),
    );
  }

  private readonly follow: Follow = (id) =>
    this.successors.get(id)?.flatMap((file) => this.follow(file.id)) ?? asItIs(id);

  /** Throws unless the job can go on with the files that did not fail. */
  private failuresOf(
    { tool }: Step,
    outcome: ToolOutcome,
    targets: WorkFile[],
  ): JobResult["failed"] {
    const failed = targets.flatMap((file) => {
      const problem =
        obstacle(tool, file) ?? outcome.failed.find((f) => f.source === file.id)?.problem;
      return problem ? [{ file, problem }] : [];
    });
    const [first] = failed;
    if (first && (this.allOrNothing || !outcome.outputs.length)) {
      const { file, problem } = first;
      throw new ProblemError(targets.length > 1 ? aboutFile(file, problem) : problem);
    }
    return failed;
  }

  private replace(
    consumed: WorkFile[],
    made: Replacements,
    eachFile: boolean,
    supporting: WorkFile[],
  ): void {
    const all = [...made.values()].flat();
    const change: Replacements = new Map();
    for (const { id } of consumed) {
      change.set(id, made.get(id) ?? []);
      this.successors.set(id, eachFile ? (made.get(id) ?? []) : all);
    }
    for (const { id } of supporting) change.set(id, []);
    this.supporting.push(...supporting);
    this.changes.push(change);
  }

  /** `together` are the files of a tool that joins them. */
  private trace(made: Replacements, together: WorkFile[] | null, consumed: WorkFile[]): void {
    for (const [source, outputs] of made) {
      const from = (together ? idsOf(together) : [source]).flatMap(
        (id) => this.origins.get(id) ?? id,
      );
      for (const { id } of outputs) this.origins.set(id, from);
    }
    for (const { id } of consumed) this.origins.delete(id);
  }

  private noteFilesLeftOut({ tool, files: named }: Step, used: WorkFile[]): void {
    const others = this.inHand().filter(({ id }) => !idsOf(used).includes(id));
    if (tool.eachFile || named || !others.length) return;
    const message = phrase("This tool cannot take {names}, so that was left out of the result.", {
      names: quotedNames(others),
    });
    this.result.notices.push({ code: "files_left_out", message });
  }

  private noteEarlierVersions(used: WorkFile[]): void {
    const fresh = new Set([...currentIds.peek(), ...setAsideIds.peek(), ...idsOf(this.touched)]);
    if (used.every((file) => fresh.has(file.id))) return;
    this.result.notices.push({
      code: "earlier_version_used",
      message: phrase(
        "A file that is not among the current ones was used, without any later changes.",
      ),
    });
  }
}

/** Outputs take the place of their input, or come last if that is no longer current. */
function replaced(list: WorkFile[], change: Replacements): WorkFile[] {
  const present = new Set(idsOf(list));
  const homeless = [...change].flatMap(([id, outputs]) => (present.has(id) ? [] : outputs));
  return [...list.flatMap((file) => change.get(file.id) ?? file), ...homeless];
}

async function filesFrom({ outputs }: ToolOutcome): Promise<Replacements> {
  const names = uniqueNames(outputs.map((output) => output.name));
  const agentNames = uniqueNames(outputs.map((output) => output.agentName));
  const made: Replacements = new Map(outputs.map((output) => [output.source, []]));
  for (const [index, { blob, source, pageCount, password }] of outputs.entries()) {
    const named = newFile(blob, names[index] as string, agentNames[index] as string, false);
    const file = { ...named, password };
    const findings: Partial<WorkFile> =
      pageCount === null ? await examine(file) : { kind: "pdf", state: "ready", pageCount };
    made.get(source)?.push({ ...file, ...findings });
  }
  return made;
}

function namingItsFile(error: unknown, used: WorkFile[]): unknown {
  const problem: Problem | null = error instanceof ProblemError ? error.problem : null;
  const file = used.find(({ id }) => id === problem?.file);
  return problem && file && used.length > 1 ? new ProblemError(aboutFile(file, problem)) : error;
}
