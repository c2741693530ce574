/** Reads a call's input. The browser validates nothing, and models are loose with types. */

import { toolNamed } from "../engine/catalogue";
import type { Options, Tool } from "../engine/manifest";
import { failure, ProblemError, phrase } from "../engine/outcomes";
import type { Step } from "../workspace/model";
import { shortened } from "../workspace/names";
import { isRecord, MOST_STEPS } from "../workspace/workflow_format";

const PASSWORD_KEY = /passw(or)?d|pass_?(phrase|code)|^(user_?|owner_?)?(pwd?|pass)$/i;

/** An error for the agent alone, so it stays in English. `text` quotes only the agent's input. */
export function agentError(code: string, text: string): ProblemError {
  return failure(code, {
    template: "{text}",
    placeholders: { text: { text, audience: "anyone" } },
  });
}

export function invalidInput(option: string, text: string): ProblemError {
  return agentError("invalid_input", `${shortened(option, 40)}: ${text}`);
}

/** The input with any password blanked out, and whether it had one. */
export function screened(input: unknown): { shown: unknown; hasPassword: boolean } {
  let hasPassword = false;
  const blank = (key: string, value: unknown) => {
    if (!PASSWORD_KEY.test(key) || value == null) return unwrapped(value);
    hasPassword = true;
    return "•••";
  };
  const blanked = JSON.parse(JSON.stringify(input ?? {}, blank));
  return { shown: hasPassword ? blanked : input, hasPassword };
}

export function passwordRefusal(): ProblemError {
  const message = phrase(
    "Lembar takes no password from an agent. Type passwords into the page, where they stay.",
  );
  return new ProblemError({ status: "refused", code: "password_from_agent", message });
}

/** Null counts as left out. */
export function readObject(option: string, value: unknown): Options {
  const read = unwrapped(value ?? {});
  if (!isRecord(read)) throw invalidInput(option, "must be an object.");
  return Object.fromEntries(Object.entries(read).filter(([, item]) => item != null));
}

export function refuseUnknown(input: Options, known: string[]): void {
  const unknown = Object.keys(input).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw invalidInput(unknown, `there is no such option. The options are: ${known.join(", ")}.`);
}

export function readText(option: string, value: unknown): string | undefined {
  if (value === undefined || value === "") return undefined;
  if (typeof value === "string" || typeof value === "number") return String(value);
  throw invalidInput(option, "must be a string.");
}

export function readCount(option: string, value: unknown): number {
  const count = typeof value === "object" ? Number.NaN : Number(value ?? 0);
  if (Number.isInteger(count) && count >= 0) return count;
  throw invalidInput(option, "must be a whole number, 0 or more.");
}

export function readFlag(option: string, value: unknown): boolean {
  const spelled = String(value ?? false).toLowerCase();
  if (["true", "1", "false", "0"].includes(spelled)) return spelled === "true" || spelled === "1";
  throw invalidInput(option, "must be true or false.");
}

/** An empty list counts as left out. */
export function readIds(value: unknown): string[] | undefined {
  const read = unwrapped(value ?? []);
  const ids = typeof read === "string" ? read.split(/[\s,]+/).filter(Boolean) : read;
  if (Array.isArray(ids) && ids.every((id) => typeof id === "string")) {
    return ids.length ? ids : undefined;
  }
  throw invalidInput("files", "must be a list of file ids from list_loaded_files.");
}

export function readTool(option: string, value: unknown): Tool {
  const name = readText(option, value) ?? "";
  const tool = toolNamed(name.trim().toLowerCase().replaceAll("-", "_"));
  if (tool) return tool;
  throw invalidInput(
    option,
    `there is no tool "${shortened(name, 40)}". list_pdf_tools gives the names.`,
  );
}

export function readSteps(value: unknown): Step[] {
  const steps = unwrapped(value);
  if (!Array.isArray(steps) || !steps.length || steps.length > MOST_STEPS) {
    throw invalidInput(
      "steps",
      `must be a list of 1 to ${MOST_STEPS} of {tool, options?, files?}.`,
    );
  }
  return steps.map((given, index) => {
    const step = readObject(`steps[${index}]`, given);
    refuseUnknown(step, ["tool", "options", "files"]);
    const { files = step.files, ...options } = readObject(`steps[${index}].options`, step.options);
    return { tool: readTool(`steps[${index}].tool`, step.tool), options, files: readIds(files) };
  });
}

/** Models often send a list or an object as a string of JSON. */
function unwrapped(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
