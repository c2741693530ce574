/** Decides which files a step is given, or says why it cannot run. */

import type { Field, Options, Tool } from "../engine/manifest";
import { type Message, type Problem, ProblemError, phrase, type Quoted } from "../engine/outcomes";
import { converterFor, takes, typeOf } from "./file_kinds";
import type { Step, WorkFile } from "./model";
import { shortened } from "./names";
import { fileWithId } from "./store";

const MOST_NAMES = 5;

/** The files that an id stands for. Within a workflow, an id follows its file. */
export type Follow = (id: string) => WorkFile[];

export const asItIs: Follow = (id) => [fileWithId(id) ?? []].flat();

export function supportingFields(tool: Tool): Field[] {
  return tool.fields.filter((field) => field.widget === "file" || field.widget === "files");
}

/** The options with each supporting file's id brought up to date, and those files. */
export function supportingFiles(
  { tool, options }: Step,
  follow: Follow,
): { options: Options; supporting: WorkFile[] } {
  const followed = { ...options };
  const supporting = supportingFields(tool).flatMap((field) => {
    const named = idsIn(options[field.name]).flatMap((id) => filesNamed(id, field.name, follow));
    if (!named.length) return [];
    for (const file of named) checkKind(file, field.accepts, field.name);
    // Anything can be attached as it is, even a PDF that does not open.
    if (!field.accepts.includes("other")) checkOpens(named);
    followed[field.name] = field.widget === "file" ? named[0]?.id : named.map((file) => file.id);
    return named;
  });
  return { options: followed, supporting };
}

export function defaultTargets({ tool, options }: Step, current: WorkFile[]): WorkFile[] {
  const supporting = supportingFields(tool).flatMap((field) => idsIn(options[field.name]));
  return current.filter((file) => takes(tool.accepts, file) && !supporting.includes(file.id));
}

/** In a batch, an unreadable file is among them: it is reported, and stops no other. */
export function targetFiles(step: Step, current: WorkFile[], follow: Follow): WorkFile[] {
  const { tool } = step;
  const targets = step.files
    ? namedTargets(step, step.files, follow)
    : defaultTargets(step, current);
  if (targets.length < tool.minFiles) {
    const supporting = supportingFields(tool).length > 0;
    const unfit = current.find((file) => !takes(tool.accepts, file));
    // Where a tool takes supporting files, such a one may be waiting for the document.
    if (unfit && !step.files && !supporting) checkKind(unfit, tool.accepts, "files");
    throw tooFewFiles(tool);
  }
  if (tool.maxFiles && targets.length > tool.maxFiles) {
    const placeholders = { limit: tool.maxFiles, count: targets.length };
    throw invalid(
      "files",
      phrase("This tool takes {limit} files, not {count}. Remove the others.", placeholders),
    );
  }
  const isBatch = tool.eachFile && targets.some((file) => !obstacle(tool, file));
  checkOpens(isBatch ? targets.filter((file) => file.state !== "unreadable") : targets);
  return targets;
}

/** Why the tool cannot be given the file, if it cannot. */
export function obstacle(tool: Tool, { state, problem }: WorkFile): Problem | null {
  const canBeMended = tool.takesDamaged && problem?.code === "damaged_file";
  return state === "unreadable" && !canBeMended ? problem : null;
}

/** Checks, before anything runs, that every id of a step names a file. */
export function checkIds(step: Step): void {
  for (const id of step.files ?? []) filesNamed(id, "files", asItIs);
  for (const { name } of supportingFields(step.tool)) {
    for (const id of idsIn(step.options[name])) filesNamed(id, name, asItIs);
  }
}

/** The problem, with the file named before its cause. */
export function aboutFile(file: WorkFile, problem: Problem): Problem {
  const message = phrase("{name}: {cause}", { name: quotedName(file), cause: problem.message });
  return { ...problem, message, file: file.id };
}

function namedTargets(step: Step, ids: string[], follow: Follow): WorkFile[] {
  const supporting = supportingFields(step.tool).flatMap(({ name }) => idsIn(step.options[name]));
  const targets: WorkFile[] = [];
  const namedAs = new Map<WorkFile, string>();
  for (const id of ids.filter((named) => !supporting.includes(named))) {
    for (const file of filesNamed(id, "files", follow)) {
      checkKind(file, step.tool.accepts, "files");
      // Naming a file twice repeats it in a merge. Two ids that have become one file do not.
      const repeatsOnPurpose = namedAs.get(file) === id && !step.tool.eachFile;
      if (!namedAs.has(file) || repeatsOnPurpose) targets.push(file);
      if (!namedAs.has(file)) namedAs.set(file, id);
    }
  }
  return targets;
}

function filesNamed(id: string, option: string, follow: Follow): WorkFile[] {
  const named = follow(id);
  if (named.length) return named;
  const typed: Quoted = { text: shortened(id, 40), audience: "author" };
  throw invalid(
    option,
    phrase("No loaded file has the id “{id}”. Choose a loaded file.", { id: typed }),
  );
}

function checkKind(file: WorkFile, accepts: Tool["accepts"], option: string): void {
  if (takes(accepts, file)) return;
  const placeholders = { name: quotedName(file), type: typeOf(file) };
  let message = phrase(
    "{name} is {type}, and this takes a PDF. Save it as a PDF, and add that.",
    placeholders,
  );
  const converter = converterFor(file);
  if (converter && !accepts.includes("image"))
    message = phrase(
      "{name} is {type}, which this does not take. Use {tool} to make a PDF of it.",
      {
        ...placeholders,
        tool: { template: converter.title, placeholders: {} },
      },
    );
  else if (!accepts.includes("pdf") && !accepts.includes("image"))
    message = phrase("{name} is {type}, which this does not take. Add another file.", placeholders);
  else if (!accepts.includes("pdf"))
    message = phrase("{name} is {type}, and this takes an image. Add an image.", placeholders);
  else if (file.kind === "image")
    message = phrase(
      "{name} is an image, and this takes a PDF. Use Images to PDF first.",
      placeholders,
    );
  throw invalid(option, message);
}

function checkOpens(list: WorkFile[]): void {
  for (const file of list) {
    if (file.state === "locked") {
      const placeholders = { name: quotedName(file) };
      const message = phrase("{name} is locked. Type its password on the page.", placeholders);
      throw new ProblemError({
        status: "needs_user",
        code: "password_needed",
        message,
        file: file.id,
      });
    }
    if (file.problem) throw new ProblemError(aboutFile(file, file.problem));
  }
}

function tooFewFiles({ accepts, minFiles }: Tool): ProblemError {
  let message = phrase("Add a PDF on the page first.");
  if (minFiles > 1)
    message = phrase("Add at least {count} files on the page first.", { count: minFiles });
  else if (accepts[0] === "image") message = phrase("Add an image on the page first.");
  else if (!accepts.includes("pdf")) message = phrase("Add a file on the page first.");
  return new ProblemError({ status: "needs_user", code: "no_files", message });
}

function invalid(option: string, message: Message): ProblemError {
  return new ProblemError({ status: "error", code: "invalid_input", message, option });
}

function idsIn(value: unknown): string[] {
  return [value ?? []].flat().map(String).filter(Boolean);
}

export function quotedNames(list: WorkFile[]): Quoted {
  const shown = list.slice(0, MOST_NAMES).map(quotedName);
  const joined = (names: unknown[]) =>
    [...names, ...(list.length > MOST_NAMES ? ["…"] : [])].join(", ");
  const forAgent = joined(shown.map((name) => name.forAgent));
  return { text: joined(shown.map(({ text }) => text)), audience: "person", forAgent };
}

function quotedName(file: WorkFile): Quoted {
  return { text: file.name, audience: "person", forAgent: shortened(file.agentName, 60) };
}
