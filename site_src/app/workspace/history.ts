/** The finished jobs, with undo and redo. */

import { batch, computed, signal } from "@preact/signals";
import { type Notice, phrase } from "../engine/outcomes";
import { leaveAlone } from "./in_hand";
import { goneWith, without } from "./lineage";
import type { HistoryEntry, WorkFile } from "./model";
import { currentIds, fileWithId, forgetUnusedFiles, holdFiles, idsOf, setAsideIds } from "./store";

const MOST_BYTES_KEPT = 1_000_000_000;

const applied = signal<HistoryEntry[]>([]);

/** Oldest first, with the outputs under the names that they have now. */
export const history = computed(() => applied.value.map(withCurrentOutputs));
/** The last one is the next to redo. */
export const undone = signal<HistoryEntry[]>([]);
export const latestResult = computed(() => history.value.at(-1) ?? null);
/** The step that Undo would take back. */
export const lastStep = computed(() =>
  latestResult.value?.isRestored ? null : latestResult.value,
);
export const historyNotice = signal<Notice | null>(null);

holdFiles(() => [...applied.peek(), ...undone.peek()].flatMap(filesOf));

export function record(entry: HistoryEntry): void {
  // A job that only showed the files is no step, and leaves the latest result as it was.
  const { outputs, notices, reports } = entry.result;
  if (!outputs.length && !notices.length && !reports?.length) return;
  batch(() => {
    undone.value = [];
    historyNotice.value = null;
    apply(entry);
    letOldestGo();
  });
}

export function restoreResult(entry: HistoryEntry): void {
  if (entry.result.outputs.length) applied.value = [entry, ...applied.peek()];
}

export function undo(): void {
  const entry = applied.peek().at(-1);
  if (!entry || entry.isRestored) return;
  batch(() => {
    applied.value = applied.peek().slice(0, -1);
    undone.value = [...undone.peek(), entry];
    showFiles(entry.before, entry.after, entry.leftAlone);
    setAsideIds.value = setAsideIds.peek().filter((id) => !currentIds.peek().includes(id));
  });
}

export function redo(): void {
  const entry = undone.peek().at(-1);
  if (!entry) return;
  batch(() => {
    undone.value = undone.peek().slice(0, -1);
    apply(entry);
  });
}

/** The ids of the versions and results that would go with a file. */
export function lineageOf(id: string): Set<string> {
  const entries = [...applied.peek(), ...undone.peek().toReversed()];
  const staying = currentIds.peek().filter((other) => other !== id);
  return goneWith(id, entries, applied.peek().length, staying);
}

export function forgetInHistory(gone: Set<string>): void {
  for (const entries of [applied, undone]) {
    entries.value = entries.peek().flatMap((entry) => without(entry, gone));
  }
}

export function clearHistory(): void {
  applied.value = [];
  undone.value = [];
  historyNotice.value = null;
}

function apply(entry: HistoryEntry): void {
  applied.value = [...applied.peek(), entry];
  showFiles(entry.after, entry.before, entry.leftAlone);
  setAsideIds.value = [...new Set([...setAsideIds.peek(), ...idsOf(entry.setAside)])];
}

/** Files that were added since stay, after the others, and are no part of that job. */
function showFiles(wanted: WorkFile[], replaced: WorkFile[], leftAlone: string[]): void {
  const involved = new Set(idsOf([...wanted, ...replaced]));
  const added = currentIds.peek().filter((id) => !involved.has(id));
  currentIds.value = [...idsOf(wanted), ...added];
  leaveAlone([...leftAlone, ...added]);
}

function letOldestGo(): void {
  while (applied.peek().length > 1 && bytesOfEarlierVersions() > MOST_BYTES_KEPT) {
    applied.value = applied.peek().slice(1);
    historyNotice.value = {
      code: "history_trimmed",
      message: phrase("The history keeps 1 GB of earlier versions, so the oldest step was let go."),
    };
  }
  forgetUnusedFiles();
}

function bytesOfEarlierVersions(): number {
  const kept = applied.peek().flatMap(filesOf);
  const sizes = new Map(kept.map((file) => [file.id, file.blob.size]));
  for (const id of currentIds.peek()) sizes.delete(id);
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

function filesOf({ before, after, result }: HistoryEntry): WorkFile[] {
  return [...before, ...after, ...result.inputs, ...result.outputs];
}

function withCurrentOutputs(entry: HistoryEntry): HistoryEntry {
  const outputs = entry.result.outputs.map((file) => fileWithId(file.id) ?? file);
  const unchanged = outputs.every((file, index) => file === entry.result.outputs[index]);
  return unchanged ? entry : { ...entry, result: { ...entry.result, outputs } };
}
