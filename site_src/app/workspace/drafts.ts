/** What each tool's form holds. The person and an agent both write here. */

import { type Signal, signal } from "@preact/signals";
import type { Field, Options, Tool } from "../engine/manifest";
import type { WorkFile } from "./model";

interface Draft {
  values: Options;
  /** What the person has set and not yet applied. */
  unapplied: Options;
  /** What the person had set when an agent's call took the form. */
  displaced: Options | null;
}

const drafts = new Map<Tool, Signal<Draft>>();

export function draftOf(tool: Tool): Options {
  return signalOf(tool).value.values;
}

export function editDraft(tool: Tool, patch: Options): void {
  const { values, unapplied } = signalOf(tool).peek();
  change(tool, { values: { ...values, ...patch }, unapplied: { ...unapplied, ...patch } });
}

export function defaultsOf(tool: Tool): Options {
  return Object.fromEntries(tool.fields.map((field) => [field.name, field.default]));
}

export function visibleFields(tool: Tool, values = draftOf(tool)): Field[] {
  return tool.fields.filter((field) =>
    Object.entries(field.shownWhen).every(([other, among]) => among.includes(values[other])),
  );
}

export function optionsToRun(tool: Tool, values = draftOf(tool)): Options {
  const given = visibleFields(tool, values).filter((field) => values[field.name] != null);
  return Object.fromEntries(given.map((field) => [field.name, values[field.name]]));
}

export function displacedDraft(tool: Tool): Options | null {
  return signalOf(tool).value.displaced;
}

export function restoreDraft(tool: Tool): void {
  editDraft(tool, displacedDraft(tool) ?? {});
  change(tool, { displaced: null });
}

/** Shows a call's options in the form, and keeps whatever the person had not yet applied. */
export function showOptions(tool: Tool, options: Options): void {
  const before = signalOf(tool).peek();
  const values = { ...defaultsOf(tool), ...options };
  const unapplied: Options = {};
  const displaced = { ...before.displaced };
  for (const { name, access } of tool.fields) {
    if (!(name in before.unapplied)) continue;
    const theirs = before.unapplied[name];
    const both = access === "private" && Array.isArray(theirs);
    if (access === "person" || both) {
      unapplied[name] = theirs;
      values[name] = both ? [...new Set([...theirs, ...[options[name] ?? []].flat()])] : theirs;
    } else if (JSON.stringify(theirs) !== JSON.stringify(values[name])) {
      displaced[name] = theirs;
    }
  }
  change(tool, { values, unapplied, displaced: Object.keys(displaced).length ? displaced : null });
}

/** Shows a call at once, even one that goes no further, as far as the form can hold its values. */
export function showUncheckedOptions(tool: Tool, options: Options): void {
  const holdable = Object.entries(options).filter(([name, value]) => {
    const { type, enum: choices } = tool.definition.inputSchema.properties[name] ?? {};
    if (Array.isArray(choices)) return choices.includes(value);
    return type !== "object" && typeof value === (type === "integer" ? "number" : type);
  });
  showOptions(tool, Object.fromEntries(holdable));
}

/** The form's values have been used. Its passwords are not kept. */
export function markApplied(tool: Tool): void {
  const values = { ...defaultsOf(tool), ...withoutPasswords(tool, signalOf(tool).peek().values) };
  change(tool, { values, unapplied: {} });
}

export function withoutPasswords(tool: Tool, options: Options): Options {
  const passwords = tool.fields.filter((field) => field.widget === "password");
  const kept = Object.entries(options).filter(([name]) => passwords.every((f) => f.name !== name));
  return Object.fromEntries(kept);
}

/** Whether the person has placed or filled in something on the file, and not yet applied it. */
export function hasUnappliedWork(file: WorkFile): boolean {
  return [...drafts.values()].some((draft) =>
    Object.values(draft.peek().unapplied).some((value) => {
      const onFile = (value as Record<string, unknown> | null)?.[file.id];
      return onFile != null && Object.keys(onFile).length > 0;
    }),
  );
}

export function clearDrafts(): void {
  for (const [tool, draft] of drafts) draft.value = emptyDraft(tool);
}

function signalOf(tool: Tool): Signal<Draft> {
  const draft = drafts.get(tool) ?? signal(emptyDraft(tool));
  drafts.set(tool, draft);
  return draft;
}

function emptyDraft(tool: Tool): Draft {
  return { values: defaultsOf(tool), unapplied: {}, displaced: null };
}

function change(tool: Tool, patch: Partial<Draft>): void {
  signalOf(tool).value = { ...signalOf(tool).peek(), ...patch };
}
