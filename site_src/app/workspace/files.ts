/** What the person does to the list of files. */

import { batch, signal } from "@preact/signals";
import { language } from "../engine/i18n";
import { type Problem, phrase, tooLarge } from "../engine/outcomes";
import { adoptChoices } from "./drafts";
import { kindByName } from "./file_kinds";
import { filesLeftAlone, leaveAlone } from "./in_hand";
import { examine, load } from "./loading";
import type { WorkFile } from "./model";
import { splitExtension, typedName } from "./names";
import { currentIds, files, fileWithId, idsOf, newId, register, updateFile } from "./store";

export { files, fileWithId, setAside } from "./store";

const MOST_PICKED_FILES = 1000;

/** Why the last files that were offered were not taken. */
export const refusedPick = signal<Problem | null>(null);

export function addFiles(offered: File[]): WorkFile[] {
  const picked = files.peek().filter((file) => file.picked).length;
  if (picked + offered.length > MOST_PICKED_FILES) {
    const placeholders = { limit: MOST_PICKED_FILES };
    const message = phrase("Lembar takes up to {limit} files at a time. Add fewer.", placeholders);
    refusedPick.value = tooLarge(message).problem;
    return [];
  }
  const added = offered.map((file) => newFile(file, file.name, file.name, true));
  batch(() => {
    refusedPick.value = null;
    register(added);
    leaveAlone(idsOf(filesLeftAlone.peek()));
    adoptChoices(added);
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

/** What stands in the password field of each locked file, by its id. */
export const typedPasswords = signal<Record<string, string>>({});

/** A tool's own button takes a password that was typed and not sent. */
export async function tryTypedPasswords(): Promise<void> {
  const locked = files.peek().filter(({ state }) => state === "locked");
  await Promise.all(locked.map(({ id }) => unlockFile(id)));
}

/** The file stays `locked` while the password is tried, so that its field keeps the focus. */
export async function unlockFile(id: string): Promise<void> {
  const [file, password] = [fileWithId(id), typedPasswords.peek()[id]];
  if (!file || !password) return;
  const findings = await examine({ ...file, password });
  updateFile(id, { password, ...findings });
  if (findings.state !== "locked") typedPasswords.value = { ...typedPasswords.peek(), [id]: "" };
}

/** An agent keeps the name that it knows: what the person types is not for it. */
export function renameFile(id: string, name: string): void {
  const file = fileWithId(id);
  if (file && name.trim()) updateFile(id, { name: typedName(name, splitExtension(file.name)[1]) });
}
