import { effect } from "@preact/signals";
import { currentTool } from "../workspace/navigation";
import { mount, unmount } from "./islands";
import { offerLanguage } from "./language_offer";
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
  offerLanguage();
  startAnnouncements();
  effect(() => {
    document.documentElement.classList.toggle("has-files", hasWorkspace());
    document.documentElement.classList.toggle("has-tool", currentTool.value !== null);
  });
}
