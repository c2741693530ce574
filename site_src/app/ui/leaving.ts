/** Asks before anything that would lose work. */

import { _ } from "../engine/i18n";
import type { Tool } from "../engine/manifest";
import { targetsOf, unappliedWork } from "../workspace/drafts";
import { files, setAside } from "../workspace/files";
import { history } from "../workspace/history";
import type { WorkFile } from "../workspace/model";
import { costOfRemoving } from "../workspace/removal";
import { hasUnsavedWork, startOver } from "../workspace/session";
import { announce } from "./announcer";
import { shownName } from "./files/facts";

export function hasWorkspace(): boolean {
  return files.value.length + setAside.value.length + history.value.length > 0;
}

export function guardLeaving(): void {
  addEventListener("beforeunload", (event) => {
    // A reload may be harmless, but the browser does not say whether it is one.
    if (hasUnsavedWork()) event.preventDefault();
  });
}

export function mayRemove(file: WorkFile): boolean {
  const placeholders = { name: shownName(file) };
  const cost = costOfRemoving(file);
  const questions = {
    job: _("Remove {name}? The job that is working on it will be cancelled.", placeholders),
    draft: _("Remove {name}? What you have typed or placed on it will be lost.", placeholders),
    result: _(
      "Remove {name}? You have not downloaded the result, and it will be lost.",
      placeholders,
    ),
  };
  return !cost || confirm(questions[cost]);
}

/** A result takes the place of its file, and what was placed on that file stays behind. */
export function mayRun(tools: Tool[]): boolean {
  const replaced = tools.filter((tool) => !tool.exports).flatMap(targetsOf);
  const other = replaced
    .flatMap(unappliedWork)
    .find(({ tool, field }) => !tools.includes(tool) && field.widget === "panel");
  if (!other) return true;
  const placeholders = { tool: _(other.tool.title) };
  return confirm(_("What you did in {tool} is not applied yet. Go on without it?", placeholders));
}

export function confirmStartOver(): void {
  const question = _("Start over? What you have not applied or downloaded will be lost.");
  if (hasUnsavedWork() && !confirm(question)) return;
  startOver();
  announce(_("All files were removed from this page."));
  document.querySelector<HTMLElement>("h1")?.focus();
}
