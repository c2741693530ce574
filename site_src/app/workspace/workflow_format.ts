/** The stored form of a workflow: versioned JSON with no passwords, private options or files. */

import { toolNamed } from "../engine/catalogue";
import type { Field, Options, Tool } from "../engine/manifest";
import { failure, type Message, type ProblemError, phrase, type Quoted } from "../engine/outcomes";
import type { Step } from "./model";
import { shortened } from "./names";
import { supportingFields } from "./step_files";

export const WORKFLOW_VERSION = 1;
export const MOST_STEPS = 50;
const FORMAT = "lembar-workflow";

export interface SavedStep {
  tool: string;
  options: Options;
  /** The options that were left out, to be asked for when the step comes. */
  ask?: string[];
}

export interface SavedWorkflow {
  name: string;
  steps: SavedStep[];
}

export function isStorable(tool: Tool, field: Field): boolean {
  return field.access === "open" && !supportingFields(tool).includes(field);
}

export function savedStep({ tool, options, ask = [] }: Step): SavedStep {
  const kept: Options = {};
  const asked = new Set(ask);
  for (const field of tool.fields) {
    const value = options[field.name];
    if (isStorable(tool, field)) {
      if (value != null) kept[field.name] = value;
    } else if (field.required || isSet(field, value)) {
      asked.add(field.name);
    }
  }
  return { tool: tool.name, options: kept, ...(asked.size ? { ask: [...asked] } : {}) };
}

/** Throws for a step that this release cannot run. */
export function stepsOf(workflow: SavedWorkflow): Step[] {
  return workflow.steps.map((step, index) => {
    const tool = toolNamed(step.tool);
    const number = index + 1;
    if (!tool) {
      const placeholders = { number, name: quoted(step.tool) };
      throw invalid(
        phrase("Step {number} uses “{name}”, which is not one of Lembar’s tools.", placeholders),
      );
    }
    const unknown = Object.keys(step.options).find((name) =>
      tool.fields.every((f) => f.name !== name),
    );
    if (unknown !== undefined) {
      const placeholders = { number, name: quoted(unknown) };
      throw invalid(
        phrase("Step {number} has an option “{name}” that its tool does not know.", placeholders),
      );
    }
    return { ...savedStep({ ...step, tool }), tool };
  });
}

export function workflowAsText(workflow: SavedWorkflow): string {
  return `${JSON.stringify({ format: FORMAT, version: WORKFLOW_VERSION, ...workflow }, null, 2)}\n`;
}

export function isRecord(value: unknown): value is Options {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isSet(field: Field, value: unknown): boolean {
  return value != null && value !== "" && JSON.stringify(value) !== JSON.stringify(field.default);
}

function quoted(text: string): Quoted {
  return { text: shortened(text, 40), audience: "person" };
}

function invalid(message: Message): ProblemError {
  return failure("invalid_input", message);
}
