/** What OCR has found in the loaded files, so that a job does not read again what its panel read. */

import { signal } from "@preact/signals";

/** Opaque but for its keys, each of which begins with a file's id and a space. */
type Recognitions = Record<string, string>;

const known = new Map<string, string>();
/** Ids are never used again, and an answer about a file may come after the file has gone. */
const released = new Set<string>();

/** Under 1 while a panel waits for scans to be read. */
export const shareOfScansRead = signal(1);

export function noteRecognitions(answer: unknown): void {
  const { recognitions = {} } = answer as { recognitions?: Recognitions };
  for (const [key, page] of Object.entries(recognitions))
    if (!released.has(fileOf(key))) known.set(key, page);
}

export function recognitionsOf(files: { id: string }[]): Recognitions {
  const ids = new Set(files.map(({ id }) => id));
  return Object.fromEntries([...known].filter(([key]) => ids.has(fileOf(key))));
}

export function forgetRecognitions(ids: string[]): void {
  for (const id of ids) released.add(id);
  for (const key of known.keys()) if (released.has(fileOf(key))) known.delete(key);
}

function fileOf(key: string): string {
  return key.slice(0, key.indexOf(" "));
}
