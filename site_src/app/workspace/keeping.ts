/** "Keep my work through a reload": the files, the latest result, the forms and the workflow. */

import { batch, effect, signal } from "@preact/signals";
import { toolNamed } from "../engine/catalogue";
import { entriesOf, SETTINGS, setEntry } from "./draft_store";
import { newFile } from "./files";
import { latestResult, restoreResult } from "./history";
import { filesLeftAlone, leaveAlone } from "./in_hand";
import {
  type KeptWork,
  keptResult,
  keptStep,
  restoredResult,
  restoredSteps,
  upgraded,
} from "./kept_format";
import { load } from "./loading";
import type { WorkFile } from "./model";
import { planName, plannedSteps, setPlan } from "./plan";
import { keepsWork } from "./settings";
import { currentIds, files, filesWithIds, idsOf, register } from "./store";
import { emptyVault, hasVault, keepOnly, seal, unseal } from "./vault";

const CONTENTS = "contents";
const PAUSE_MS = 400;
/** Certificates hold private keys, which are never stored. */
const NEVER_KEPT = /\.(p12|pfx)$/i;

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
    const store = snapshot();
    let isCurrent = true;
    const write = async () => {
      if (isCurrent) await store();
    };
    const timer = setTimeout(inTurn, PAUSE_MS, write);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
}

/** Gives the function that stores the work as it is now. */
export function snapshot(): () => Promise<void> {
  const entry = latestResult.value;
  const all = new Set([...files.value, ...(entry?.result.outputs ?? [])]);
  const kept = [...all].filter(({ name }) => !NEVER_KEPT.test(name));
  const work: KeptWork = {
    version: 2,
    files: [],
    drafts: draftsOf(kept),
    current: currentIds.value,
    leftAlone: idsOf(filesLeftAlone.value),
    result: entry && keptResult(entry),
    plan: { name: planName.value, steps: plannedSteps.value.map(keptStep) },
  };
  return () => store(kept, work);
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

function draftsOf(kept: WorkFile[]): KeptWork["drafts"] {
  return [SETTINGS, ...idsOf(kept)]
    .flatMap(entriesOf)
    .filter(({ field, entry }) => field.widget !== "password" && entry.isUnapplied)
    .map(({ tool, field, holder, entry: { value, among } }) => ({
      ...{ tool: tool.name, field: field.name, holder },
      entry: { value, among, isUnapplied: true },
    }));
}

async function store(kept: WorkFile[], work: KeptWork): Promise<void> {
  if (!kept.length && !work.plan.steps.length) return void (await keepOnly([]));
  const stored = new Set(
    await keepOnly([CONTENTS, ...kept.map(({ blob }) => places.get(blob) ?? "")]),
  );
  for (const { id, name, agentName, picked, blob } of kept) {
    const place = places.get(blob) ?? crypto.randomUUID();
    if (!stored.has(place)) await seal(place, blob);
    places.set(blob, place);
    work.files.push({ id, name, agentName, picked, place });
  }
  await seal(CONTENTS, new Blob([JSON.stringify(work)]));
}

/** The files get new ids, as one from before a reload must name nothing. */
export async function restore(): Promise<void> {
  const sealed = await unseal(CONTENTS).catch(() => null);
  if (!sealed) return;
  let contents = await sealed.text();
  const restored: WorkFile[] = [];
  for (const { id, name, agentName, picked, place } of upgraded(JSON.parse(contents)).files) {
    const file = newFile(await unseal(place), name, agentName, picked);
    places.set(file.blob, place);
    restored.push(file);
    contents = contents.replaceAll(JSON.stringify(id), JSON.stringify(file.id));
  }
  const work = upgraded(JSON.parse(contents));
  batch(() => {
    register(restored);
    currentIds.value = [...idsOf(filesWithIds(work.current)), ...currentIds.peek()];
    leaveAlone(work.leftAlone);
    if (work.result) restoreResult(restoredResult(work.result, work.leftAlone));
    if (work.plan.steps.length) setPlan(work.plan.name, restoredSteps(work.plan.steps));
    for (const draft of work.drafts) {
      const tool = toolNamed(draft.tool);
      const field = tool?.fields.find(({ name }) => name === draft.field);
      if (tool && field) setEntry({ tool, field, holder: draft.holder }, draft.entry);
    }
  });
  for (const file of restored) load(file);
}
