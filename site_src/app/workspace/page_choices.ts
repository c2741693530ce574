/** Pages and margins that were chosen in one file of a batch are that file's alone. */

import type { Field, Tool } from "../engine/manifest";
import { type Entry, entryAt } from "./draft_store";
import type { WorkFile } from "./model";

export function isPageChoice(tool: Tool, { scope, widget }: Field): boolean {
  return tool.eachFile && scope === "file" && (widget === "pages" || widget === "length");
}

/** Those of a batch in which something was chosen, among these fields. If in none, then all. */
export function filesWithChoices(tool: Tool, fields: Field[], batch: WorkFile[]): WorkFile[] {
  const choices = fields.filter((field) => isPageChoice(tool, field));
  const having = (counts: (entry: Entry) => boolean) =>
    batch.filter(({ id }) =>
      choices.some((field) => {
        const entry = entryAt({ tool, field, holder: id });
        return entry && counts(entry);
      }),
    );
  const chosenIn = having(({ value }) => (value ?? "") !== "");
  // A field that is emptied to be typed anew is still about the same files.
  const emptiedIn = having(({ isUnapplied }) => isUnapplied);
  return [chosenIn, emptiedIn].find((list) => list.length) ?? batch;
}
