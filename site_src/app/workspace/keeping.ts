/** "Keep my work through a reload": the current files and the forms, but no password or history. */

import { batch, effect, signal } from "@preact/signals";
import { toolNamed } from "../engine/catalogue";
import { type Entry, entriesOf, SETTINGS, setEntry } from "./draft_store";
import { newFile } from "./files";
import { load } from "./loading";
import type { WorkFile } from "./model";
import { keepsWork } from "./settings";
import { currentIds, files, idsOf, register } from "./store";
import { emptyVault, hasVault, keepOnly, seal, unseal } from "./vault";

const CONTENTS = "contents";
const PAUSE_MS = 400;
/** Certificates hold private keys, which are never stored. */
const NEVER_KEPT = /\.(p12|pfx)$/i;

interface Contents {
  version: 1;
  files: (Pick<WorkFile, "id" | "name" | "agentName" | "picked"> & { place: string })[];
  drafts: { tool: string; field: string; holder: string; entry: Entry }[];
}

export const keepingFailed = signal(false);

const places = new WeakMap<Blob, string>();
let writing = Promise.resolve();

export async function startKeeping(): Promise<void> {
  if (keepsWork.peek() && hasVault()) keepingFailed.value = await fails(restore);
  let wasOn = keepsWork.peek();
  effect(() => {
    const isOn = keepsWork.value;
    if (wasOn && !isOn) inTurn(emptyVault);
    wasOn = isOn;
    if (!isOn) return;
    const kept = files.value.filter(({ name }) => !NEVER_KEPT.test(name));
    const drafts = draftsOf(kept);
    let isCurrent = true;
    const write = async () => {
      if (isCurrent) await store(kept, drafts);
    };
    const timer = setTimeout(inTurn, PAUSE_MS, write);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
}

function inTurn(work: () => Promise<void>): void {
  writing = writing.then(async () => {
    keepingFailed.value = await fails(work);
  });
}

function fails(work: () => Promise<void>): Promise<boolean> {
  return work().then(
    () => false,
    () => true,
  );
}

function draftsOf(kept: WorkFile[]): Contents["drafts"] {
  return [SETTINGS, ...idsOf(kept)]
    .flatMap(entriesOf)
    .filter(({ field, entry }) => field.widget !== "password" && entry.isUnapplied)
    .map(({ tool, field, holder, entry: { value, among } }) => ({
      ...{ tool: tool.name, field: field.name, holder },
      entry: { value, among, isUnapplied: true },
    }));
}

async function store(kept: WorkFile[], drafts: Contents["drafts"]): Promise<void> {
  if (!kept.length) return void (await keepOnly([]));
  const contents: Contents = { version: 1, files: [], drafts };
  const stored = new Set(
    await keepOnly([CONTENTS, ...kept.map(({ blob }) => places.get(blob) ?? "")]),
  );
  for (const { id, name, agentName, picked, blob } of kept) {
    const place = places.get(blob) ?? crypto.randomUUID();
    if (!stored.has(place)) await seal(place, blob);
    places.set(blob, place);
    contents.files.push({ id, name, agentName, picked, place });
  }
  await seal(CONTENTS, new Blob([JSON.stringify(contents)]));
}

/** The files get new ids, as one from before a reload must name nothing. */
async function restore(): Promise<void> {
  const sealed = await unseal(CONTENTS).catch(() => null);
  if (!sealed) return;
  const contents: Contents = JSON.parse(await sealed.text());
  const restored: WorkFile[] = [];
  let drafts = JSON.stringify(contents.drafts);
  for (const { id, name, agentName, picked, place } of contents.files) {
    const file = newFile(await unseal(place), name, agentName, picked);
    places.set(file.blob, place);
    restored.push(file);
    drafts = drafts.replaceAll(JSON.stringify(id), JSON.stringify(file.id));
  }
  batch(() => {
    register(restored);
    currentIds.value = [...idsOf(restored), ...currentIds.peek()];
    for (const draft of JSON.parse(drafts) as Contents["drafts"]) {
      const tool = toolNamed(draft.tool);
      const field = tool?.fields.find(({ name }) => name === draft.field);
      if (tool && field) setEntry({ tool, field, holder: draft.holder }, draft.entry);
    }
  });
  for (const file of restored) load(file);
}
