/**
 * Which of the current files the person's press acts on. The others stay in the list, unticked.
 * An agent names its files, or gets them all.
 */

import { computed, signal } from "@preact/signals";
import type { WorkFile } from "./model";
import { files, idsOf } from "./store";

const unticked = signal<ReadonlySet<string>>(new Set());

/** Never empty while there are files: when the last one in hand goes, the others come back. */
export const filesInHand = computed(() => {
  const ticked = files.value.filter(({ id }) => !unticked.value.has(id));
  return ticked.length ? ticked : files.value;
});

export const filesLeftAlone = computed(() => {
  const inHand = new Set(filesInHand.value);
  return files.value.filter((file) => !inHand.has(file));
});

export function leaveAlone(ids: string[]): void {
  unticked.value = new Set(ids);
}

export function setInHand(list: WorkFile[], isInHand: boolean): void {
  const named = new Set(idsOf(list));
  const others = idsOf(filesLeftAlone.peek()).filter((id) => !named.has(id));
  leaveAlone(isInHand ? others : [...others, ...named]);
}
