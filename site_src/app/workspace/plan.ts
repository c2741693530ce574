/** The workflow that is being put together. It outlasts a move to another page. */

import { signal } from "@preact/signals";
import type { Options, Tool } from "../engine/manifest";
import { defaultsOf, optionsToRun } from "./drafts";
import type { Step } from "./model";
import { type SavedWorkflow, stepsOf } from "./workflow_format";

export interface PlannedStep extends Step {
  key: number;
}

export const plannedSteps = signal<PlannedStep[]>([]);
export const planName = signal("");

let lastKey = 0;

function planned({ tool, options, ask }: Step): PlannedStep {
  return { key: ++lastKey, tool, ask, options: { ...defaultsOf(tool), ...options } };
}

export function openPlan(workflow: SavedWorkflow): void {
  setPlan(workflow.name, stepsOf(workflow));
}

export function setPlan(name: string, steps: Step[]): void {
  planName.value = name;
  plannedSteps.value = steps.map(planned);
}

export function addStep(tool: Tool): void {
  plannedSteps.value = [...plannedSteps.value, planned({ tool, options: {} })];
}

export function editStep(key: number, patch: Options): void {
  plannedSteps.value = plannedSteps.value.map((step) =>
    step.key === key ? { ...step, options: { ...step.options, ...patch } } : step,
  );
}

export function removeStep(key: number): void {
  plannedSteps.value = plannedSteps.value.filter((step) => step.key !== key);
}

export function moveStep(key: number, index: number): void {
  const moved = plannedSteps.value.filter((step) => step.key === key);
  plannedSteps.value = plannedSteps.value
    .filter((step) => step.key !== key)
    .toSpliced(index, 0, ...moved);
}

export function stepsToRun(): Step[] {
  return plannedSteps.value.map(({ tool, options, ask }) => ({
    tool,
    ask,
    options: optionsToRun(tool, options),
  }));
}

export function planAsWorkflow(): SavedWorkflow {
  const steps = stepsToRun().map((step) => ({ ...step, tool: step.tool.name }));
  return { name: planName.value.trim(), steps };
}
