/** The person's saved workflows: keeping, exporting and importing them. */

import { signal } from "@preact/signals";
import { checkOptions, readWorkflow, releaseFiles } from "../engine/engine";
import { failure, ProblemError, phrase, problemOf } from "../engine/outcomes";
import { download } from "./downloads";
import { newFile } from "./files";
import { readStored, writeStored } from "./storage";
import {
  type SavedWorkflow,
  savedStep,
  stepsOf,
  WORKFLOW_VERSION,
  workflowAsText,
} from "./workflow_format";

export { isStorable, type SavedStep, type SavedWorkflow, stepsOf } from "./workflow_format";

const KEY = "lembar.workflows";

export const savedWorkflows = signal(stored());

// Another tab saved one.
addEventListener("storage", () => {
  savedWorkflows.value = stored();
});

/** Whether saving it would replace other steps that are kept under its name. */
export function wouldReplaceAnother(workflow: SavedWorkflow): boolean {
  const steps = JSON.stringify(storable(workflow).steps);
  return stored().some((it) => it.name === workflow.name && JSON.stringify(it.steps) !== steps);
}

/** Replaces a workflow of the same name. Throws if the browser will not store it. */
export function saveWorkflow(workflow: SavedWorkflow): void {
  const list = stored();
  const at = list.findIndex(({ name }) => name === workflow.name);
  store(list.toSpliced(at < 0 ? list.length : at, 1, storable(workflow)));
}

export function deleteWorkflow(name: string): void {
  store(stored().filter((workflow) => workflow.name !== name));
}

export function exportWorkflow(workflow: SavedWorkflow): Promise<void> {
  const name = `${workflow.name}.lembar.json`;
  return download([newFile(new Blob([workflowAsText(storable(workflow))]), name, name, false)]);
}

/** Checks the file and saves its workflow, under a name that replaces no other. */
export async function importWorkflow(file: File): Promise<SavedWorkflow> {
  const picked = newFile(file, file.name, file.name, true);
  const read = readWorkflow<SavedWorkflow>(picked).finally(() => releaseFiles([picked]));
  const workflow = storable(await read);
  for (const [index, { tool, options }] of stepsOf(workflow).entries()) {
    await checkOptions(tool, options, { byAgent: false, whole: false }).catch((error) => {
      const problem = problemOf(error);
      const message = phrase("Step {number}: {cause}", {
        number: index + 1,
        cause: problem.message,
      });
      throw new ProblemError({ ...problem, message });
    });
  }
  const imported = { ...workflow, name: freeName(workflow.name.trim() || file.name) };
  saveWorkflow(imported);
  return imported;
}

function storable(workflow: SavedWorkflow): SavedWorkflow {
  return { name: workflow.name, steps: stepsOf(workflow).map(savedStep) };
}

function stored(): SavedWorkflow[] {
  const workflows = readStored(KEY)?.workflows;
  return Array.isArray(workflows) ? workflows : [];
}

function store(workflows: SavedWorkflow[]): void {
  if (!writeStored(KEY, { version: WORKFLOW_VERSION, workflows })) {
    throw failure(
      "storage_denied",
      phrase("This browser will not store workflows. Export it as a file instead."),
    );
  }
  savedWorkflows.value = workflows;
}

export function freeName(name: string): string {
  const taken = new Set(stored().map((workflow) => workflow.name));
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `${name} (${copy})`;
  return free;
}
