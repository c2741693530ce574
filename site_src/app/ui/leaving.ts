/** Asks before anything that would lose work. */

import { _ } from "../engine/i18n";
import { files, setAside } from "../workspace/files";
import { history } from "../workspace/history";
import { hasUnsavedWork, startOver } from "../workspace/session";
import { announce } from "./announcer";

export function hasWorkspace(): boolean {
  return files.value.length + setAside.value.length + history.value.length > 0;
}

export function guardLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
}

export function confirmStartOver(): void {
  const question = _("Start over? What you have not downloaded will be lost.");
  if (hasUnsavedWork() && !confirm(question)) return;
  startOver();
  announce(_("All files were removed from this page."));
  document.querySelector<HTMLElement>("h1")?.focus();
}
