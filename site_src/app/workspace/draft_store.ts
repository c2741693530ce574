/**
 * Where the values of forms are kept. A setting is kept with its tool. A choice about a document
 * is kept with that version of the file, so no other file or version can ever be given it.
 */

import { signal } from "@preact/signals";
import { onFilesReleased } from "../engine/engine";
import type { Field, Tool } from "../engine/manifest";
import type { WorkFile } from "./model";

export type CountedFile = Pick<WorkFile, "id" | "pageCount">;

export interface Entry {
  value: unknown;
  /** The person set it, and no job has used it yet. */
  isUnapplied: boolean;
  /** What the person had set when an agent's call took its place. */
  displaced?: { value: unknown };
  /** For a choice that counts pages through several files: those files. */
  among?: CountedFile[];
}

export interface Place {
  tool: Tool;
  field: Field;
  /** A file's id, `SETTINGS` or `NEXT_FILES`. */
  holder: string;
}

export const SETTINGS = "settings";
/** Holds what is chosen before any file is there, until files come. */
export const NEXT_FILES = "next";

const holders = new Map<string, Map<Field, Entry & { tool: Tool }>>();
const revision = signal(0);

export function entryAt({ field, holder }: Place): Entry | undefined {
  revision.value;
  return holders.get(holder)?.get(field);
}

export function setEntry({ tool, field, holder }: Place, entry: Entry | undefined): void {
  const entries = holders.get(holder) ?? new Map();
  if (entry) holders.set(holder, entries.set(field, { ...entry, tool }));
  else entries.delete(field);
  revision.value = revision.peek() + 1;
}

export function entriesOf(holder: string): (Place & { entry: Entry })[] {
  revision.value;
  const entries = [...(holders.get(holder) ?? [])];
  return entries.map(([field, entry]) => ({ tool: entry.tool, field, holder, entry }));
}

export function forgetEntries(of: string[] = [...holders.keys()]): void {
  for (const holder of of) holders.delete(holder);
  revision.value = revision.peek() + 1;
}

onFilesReleased(forgetEntries);
