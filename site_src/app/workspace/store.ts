/** Every file that the workspace knows, and which of them are current. */

import { computed, signal } from "@preact/signals";
import { releaseFiles } from "../engine/engine";
import type { WorkFile } from "./model";

const visitTag = Math.random().toString(36).slice(2, 7);
const known = signal<ReadonlyMap<string, WorkFile>>(new Map());
const idsMade = { file: 0, job: 0 };
const holders: (() => WorkFile[])[] = [];

export const currentIds = signal<string[]>([]);
export const setAsideIds = signal<string[]>([]);
export const files = computed(() => filesWithIds(currentIds.value));
/** Files that a job used in a supporting role. They can be named, and are in no default. */
export const setAside = computed(() => filesWithIds(setAsideIds.value));

/** Ids carry a tag of this visit, so one from before a reload cannot name another file. */
export function newId(kind: keyof typeof idsMade): string {
  return `${kind.charAt(0)}${++idsMade[kind]}-${visitTag}`;
}

export function fileWithId(id: string): WorkFile | undefined {
  return known.value.get(id);
}

export function filesWithIds(ids: string[]): WorkFile[] {
  return ids.flatMap((id) => fileWithId(id) ?? []);
}

export function idsOf(list: WorkFile[]): string[] {
  return list.map((file) => file.id);
}

export function register(added: WorkFile[]): void {
  known.value = new Map([...known.peek(), ...added.map((file) => [file.id, file] as const)]);
}

export function updateFile(id: string, change: Partial<WorkFile>): void {
  const file = known.peek().get(id);
  if (file) register([{ ...file, ...change }]);
}

/** Keeps files from being forgotten while `held` lists them. */
export function holdFiles(held: () => WorkFile[]): void {
  holders.push(held);
}

export function forgetUnusedFiles(): void {
  const held = holders.flatMap((holder) => idsOf(holder()));
  const used = new Set([...currentIds.peek(), ...setAsideIds.peek(), ...held]);
  const unused = [...known.peek().values()].filter(({ id }) => !used.has(id));
  if (!unused.length) return;
  known.value = new Map([...known.peek()].filter(([id]) => used.has(id)));
  releaseFiles(unused);
}
