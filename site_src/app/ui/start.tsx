import { effect } from "@preact/signals";
import { mount, unmount } from "./islands";
import { guardLeaving, hasWorkspace } from "./leaving";
import { watchOutcomes } from "./outcome_in_view";
import { startPicking } from "./picking";
import { startRouter } from "./router";
import { startAnnouncements } from "./status/announcements";

export function startUi(): void {
  watchOutcomes();
  startRouter({ mount, unmount });
  startPicking();
  guardLeaving();
  startAnnouncements();
  effect(() => {
    document.documentElement.classList.toggle("has-files", hasWorkspace());
  });
}
