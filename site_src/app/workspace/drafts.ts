/** What each tool's form holds for the files at hand. The person and an agent both write here. */

import { batch, signal } from "@preact/signals";
import { language } from "../engine/i18n";
import type { Field, Options, Tool } from "../engine/manifest";
import {
  type CountedFile,
  type Entry,
  entriesOf,
  entryAt,
  forgetEntries,
  NEXT_FILES,
  type Place,
  SETTINGS,
  setEntry,
} from "./draft_store";
import { takes } from "./file_kinds";
import { filesInHand } from "./in_hand";
import type { Step, WorkFile } from "./model";
import { filesWithChoices, isPageChoice } from "./page_choices";
import { defaultTargets, supportingFields } from "./step_files";
import { filesWithIds, fileWithId, idsOf } from "./store";

/** Set while a job waits at a tool with files that are not the default ones. */
export const awaitedTargets = signal<{ tool: Tool; files: WorkFile[] } | null>(null);

/** The files that the tool's page shows. */
export function targetsOf(tool: Tool): WorkFile[] {
  const awaited = awaitedTargets.value;
  if (awaited?.tool === tool) return awaited.files;
  return defaultTargets(
    { tool, options: optionsToRun(tool, draftOf(tool, [])) },
    filesInHand.value,
  );
}

/** The files that the tool's button would run on. */
export function filesActedOn(tool: Tool): WorkFile[] {
  return filesWithChoices(tool, visibleFields(tool, draftOf(tool, [])), targetsOf(tool));
}

/** What a press of the tool's button asks for. */
export function stepOfPress(tool: Tool): Step {
  const actedOn = filesActedOn(tool);
  const options = optionsToRun(tool);
  const choices = visibleFields(tool).filter((field) => isPageChoice(tool, field));
  const own = actedOn.map(({ id }): [string, Options] => [
    id,
    Object.fromEntries(choices.map((field) => [field.name, heldValue(tool, field, [id])])),
  ]);
  const isForAll = actedOn.length === targetsOf(tool).length;
  if (isForAll && own.every(([, choice]) => isAlike(choice, own[0]?.[1]))) return { tool, options };
  return { tool, options, optionsByFile: Object.fromEntries(own) };
}

export function draftOf(tool: Tool, targets = targetsOf(tool)): Options {
  const ids = idsOf(targets);
  const choosing = idsOf(filesWithChoices(tool, tool.fields, targets));
  return Object.fromEntries(
    tool.fields.map((field) => [
      field.name,
      heldValue(tool, field, isPageChoice(tool, field) ? choosing : ids),
    ]),
  );
}

/** The options of one file of a batch. No page is chosen in one that the press leaves alone. */
export function draftOfFile(tool: Tool, file: WorkFile): Options {
  const isActedOn = idsOf(filesActedOn(tool)).includes(file.id);
  const unchosen = isActedOn ? [] : tool.fields.filter((field) => isPageChoice(tool, field));
  const blanks = unchosen.filter(({ widget }) => widget === "pages").map(({ name }) => [name, ""]);
  return { ...draftOf(tool, [file]), ...Object.fromEntries(blanks) };
}

/** Unless `targets` are named, pages go to the files that the button would run on. */
export function editDraft(tool: Tool, patch: Options, targets?: WorkFile[]): void {
  const edited = tool.fields.filter(({ name }) => name in patch);
  const [shown, actedOn] = [targets ?? targetsOf(tool), targets ?? filesActedOn(tool)];
  batch(() => {
    for (const field of edited) {
      const ids = idsOf(isPageChoice(tool, field) ? actedOn : shown);
      for (const [place, share] of shares(tool, field, ids, patch[field.name])) {
        const before = entryAt(place);
        const isUntouched = field.scope === "by_file" && before?.value === share.value;
        if (!isUntouched) setEntry(place, { ...before, ...share, isUnapplied: true });
      }
    }
  });
}

/** A choice that counts through several files, made before one of them came, went or moved. */
export function outdatedDraft(tool: Tool): { among: CountedFile[]; options: Options } | null {
  const ids = idsOf(targetsOf(tool));
  const joint = ids
    .flatMap(entriesOf)
    .filter((it) => it.tool === tool && it.entry.among && it.entry.isUnapplied);
  const among = joint[0]?.entry.among;
  if (!among || joint.some(({ entry }) => isAmong(entry, ids))) return null;
  const made = joint.filter(({ entry }) => isAlike(entry.among, among));
  // A file may have been loading when the choice was made.
  return {
    among: among.map((it) => fileWithId(it.id) ?? it),
    options: Object.fromEntries(made.map((it) => [it.field.name, it.entry.value])),
  };
}

/** What was chosen on a page that had no file yet is meant for these. */
export function adoptChoices(added: WorkFile[]): void {
  batch(() => {
    for (const { tool, field, entry } of entriesOf(NEXT_FILES)) {
      const targets = added.filter((file) => takes(tool.accepts, file));
      if (!targets.length) continue;
      setEntry({ tool, field, holder: NEXT_FILES }, undefined);
      if (entry.isUnapplied) editDraft(tool, { [field.name]: entry.value }, targets);
    }
  });
}

export function defaultsOf(tool: Tool): Options {
  return Object.fromEntries(tool.fields.map((field) => [field.name, field.default]));
}

export function visibleFields(tool: Tool, values = draftOf(tool)): Field[] {
  return tool.fields.filter((field) =>
    Object.entries(field.shownWhen).every(([other, among]) => among.includes(values[other])),
  );
}

export function optionsToRun<Values extends Options>(tool: Tool, values: Values): Partial<Values>;
export function optionsToRun(tool: Tool): Options;
export function optionsToRun(tool: Tool, values = draftOf(tool)): Options {
  const given = visibleFields(tool, values).filter((field) => values[field.name] != null);
  return Object.fromEntries(given.map((field) => [field.name, values[field.name]]));
}

export function hasDisplacedDraft(tool: Tool): boolean {
  return entriesInUse(tool, targetsOf(tool)).some(({ entry }) => entry.displaced);
}

export function restoreDraft(tool: Tool): void {
  batch(() => {
    for (const { entry, ...place } of entriesInUse(tool, targetsOf(tool))) {
      const { displaced, among } = entry;
      if (displaced) setEntry(place, { value: displaced.value, among, isUnapplied: true });
    }
  });
}

/** Shows a call's options in the form, and keeps whatever the person had not yet applied. */
export function showOptions(tool: Tool, options: Options, targets: WorkFile[]): void {
  batch(() => {
    for (const field of tool.fields) {
      const given = options[field.name] ?? field.default;
      for (const [place, share] of shares(tool, field, idsOf(targets), given)) {
        setEntry(place, besideThePersons(field, entryAt(place), share));
      }
    }
  });
}

/** Shows a call at once, even one that goes no further, as far as the form can hold its values. */
export function showUncheckedOptions(tool: Tool, options: Options, targets: WorkFile[]): void {
  const holdable = Object.entries(options).filter(([name, value]) => {
    const { type, enum: choices } = tool.definition.inputSchema.properties[name] ?? {};
    if (Array.isArray(choices)) return choices.includes(value);
    return type !== "object" && typeof value === (type === "integer" ? "number" : type);
  });
  showOptions(tool, Object.fromEntries(holdable), targets);
}

/** The form's values have been used on these files. Its passwords are not kept. */
export function markApplied(tool: Tool, used: WorkFile[]): void {
  for (const { entry, ...place } of entriesInUse(tool, used)) {
    setEntry(
      place,
      place.field.widget === "password" ? undefined : { ...entry, isUnapplied: false },
    );
  }
}

export function withoutPasswords(tool: Tool, options: Options): Options {
  const passwords = tool.fields.filter((field) => field.widget === "password");
  const kept = Object.entries(options).filter(([name]) => passwords.every((f) => f.name !== name));
  return Object.fromEntries(kept);
}

/** What the person has typed, chosen or placed for the file, and not yet applied. */
export function unappliedWork(file: WorkFile): Place[] {
  return entriesOf(file.id).filter(
    ({ field, entry }) => entry.displaced || (entry.isUnapplied && !isBlank(field, entry.value)),
  );
}

export function clearDrafts(): void {
  forgetEntries();
}

function heldValue(tool: Tool, field: Field, ids: string[]): unknown {
  const entries = placesOf(tool, field, ids).map(entryAt);
  if (field.scope === "by_file") {
    return Object.fromEntries(
      ids.flatMap((id, at) => (entries[at]?.value == null ? [] : [[id, entries[at].value]])),
    );
  }
  if (field.widget === "pages_of_each" && ids.length) {
    const ranges = entries.map((entry) => entry?.value ?? "");
    return ranges.some(Boolean) ? ranges : null;
  }
  if (isPageChoice(tool, field)) {
    const values = entries.map((entry) => (entry ? entry.value : field.default));
    return values.every((value) => isAlike(value, values[0])) ? values[0] : null;
  }
  const fitting = entries.filter((entry) => entry && (!entry.among || isAmong(entry, ids)));
  const entry = fitting.find((it) => it?.isUnapplied) ?? fitting[0];
  if (!entry) return field.localDefaults[language.value.slice(0, 2)] ?? field.default;
  return supportingFields(tool).includes(field) ? stillLoaded(entry.value) : entry.value;
}

type Share = Pick<Entry, "value" | "among">;

/** An option's value, dealt out to the places that keep it. */
function shares(tool: Tool, field: Field, ids: string[], value: unknown): [Place, Share][] {
  const among = tool.eachFile
    ? undefined
    : filesWithIds(ids).map(({ id, pageCount }) => ({ id, pageCount }));
  return placesOf(tool, field, ids).map((place, at) => {
    const parts = (value ?? {}) as Record<string, unknown>;
    if (field.scope === "by_file") return [place, { value: parts[place.holder] }];
    if (field.scope === "setting" || !ids.length) return [place, { value }];
    if (field.widget === "pages_of_each") return [place, { value: parts[at] }];
    return [place, { value, among }];
  });
}

function placesOf(tool: Tool, field: Field, ids: string[]): Place[] {
  const holders = field.scope === "setting" ? [SETTINGS] : ids.length ? ids : [NEXT_FILES];
  return holders.map((holder) => ({ tool, field, holder }));
}

function entriesInUse(tool: Tool, targets: WorkFile[]) {
  const holders = targets.length ? idsOf(targets) : [NEXT_FILES];
  return [SETTINGS, ...holders].flatMap(entriesOf).filter((it) => it.tool === tool);
}

function besideThePersons(
  field: Field,
  theirs: Entry | undefined,
  given: Share,
): Entry | undefined {
  if (theirs?.isUnapplied && field.access === "person") return theirs;
  if (theirs?.isUnapplied && field.access === "private" && Array.isArray(theirs.value)) {
    return { ...theirs, value: [...new Set([...theirs.value, ...[given.value ?? []].flat()])] };
  }
  const differs = theirs?.isUnapplied && !isAlike(theirs.value, given.value);
  const displaced = differs ? { value: theirs.value } : theirs?.displaced;
  if (given.value === undefined && !displaced) return undefined;
  return { ...given, isUnapplied: false, displaced };
}

function stillLoaded(ids: unknown): unknown {
  if (Array.isArray(ids)) return ids.filter(fileWithId);
  return fileWithId(String(ids)) ? ids : null;
}

function isAmong({ among }: Entry, ids: string[]): boolean {
  return among?.length === ids.length && among.every(({ id }, at) => id === ids[at]);
}

function isBlank(field: Field, value: unknown): boolean {
  const isEmpty = typeof value === "object" && !Object.keys(value ?? {}).length;
  return value == null || isEmpty || isAlike(value, field.default);
}

function isAlike(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
