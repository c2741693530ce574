/** What the person does to the list of files. */

import { batch, signal } from "@preact/signals";
import { language } from "../engine/i18n";
import { type Problem, phrase, tooLarge } from "../engine/outcomes";
import { kindByName } from "./file_kinds";
import { examine, load } from "./loading";
import type { WorkFile } from "./model";
import { splitExtension, typedName } from "./names";
import {
  currentIds,
  files,
  fileWithId,
  forgetUnusedFiles,
  idsOf,
  newId,
  register,
  setAsideIds,
  updateFile,
} from "./store";

export { files, fileWithId, setAside } from "./store";

const MOST_PICKED_FILES = 1000;

/** Why the last files that were offered were not taken. */
export const refusedPick = signal<Problem | null>(null);

export function addFiles(offered: File[]): WorkFile[] {
  const picked = files.peek().filter((file) => file.picked).length;
  if (picked + offered.length > MOST_PICKED_FILES) {
    const blanks = { limit: MOST_PICKED_FILES };
    const message = phrase("Lembar takes up to {limit} files at a time. Add fewer.", blanks);
    refusedPick.value = tooLarge(message).problem;
    return [];
  }
  const added = offered.map((file) => newFile(file, file.name, file.name, true));
  batch(() => {
    refusedPick.value = null;
    register(added);
    currentIds.value = [...currentIds.peek(), ...idsOf(added)];
  });
  for (const file of added) load(file);
  return added;
}

export function newFile(blob: Blob, name: string, agentName: string, picked: boolean): WorkFile {
  return {
    id: newId("file"),
    name,
    agentName,
    blob,
    kind: kindByName(name),
    state: "loading",
    pageCount: null,
    picked,
    password: null,
    problem: null,
  };
}

export function removeFile(id: string): void {
  batch(() => {
    for (const ids of [currentIds, setAsideIds]) ids.value = ids.peek().filter((at) => at !== id);
    forgetUnusedFiles();
  });
}

export function moveFile(id: string, index: number): void {
  if (!currentIds.peek().includes(id)) return;
  const others = currentIds.peek().filter((other) => other !== id);
  currentIds.value = others.toSpliced(Math.max(index, 0), 0, id);
}

/** As people count: 2 comes before 10. */
export function sortFilesByName(): void {
  const { compare } = new Intl.Collator(language.peek(), { numeric: true });
  const stem = (file: WorkFile) => splitExtension(file.name)[0];
  currentIds.value = idsOf(files.peek().toSorted((a, b) => compare(stem(a), stem(b))));
}

/** The file stays `locked` while the password is tried, so that its field keeps the focus. */
export async function unlockFile(id: string, password: string): Promise<void> {
  const file = fileWithId(id);
  if (!file) return;
  const findings = await examine({ ...file, password });
  updateFile(id, { password, ...findings });
}

/** An agent keeps the name that it knows: what the person types is not for it. */
export function renameFile(id: string, name: string): void {
  const file = fileWithId(id);
  if (file && name.trim()) updateFile(id, { name: typedName(name, splitExtension(file.name)[1]) });
}
