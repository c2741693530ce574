/** The one script of every page. */

import { effect } from "@preact/signals";
import { startAgent } from "./agent/register";
import { preload, prepareFor, startEngine } from "./engine/engine";
import { setLanguage } from "./engine/i18n";
import { startOffline } from "./offline/register";
import { takeFiles } from "./ui/picking";
import { startUi } from "./ui/start";
import { filesInHand } from "./workspace/in_hand";
import { startKeeping } from "./workspace/keeping";
import { currentTool } from "./workspace/navigation";

startAgent();
// If the translations cannot be fetched, the tools still work in English.
await setLanguage(document.documentElement.lang).catch(() => {});
startUi();
startOffline(takeFiles);
void startKeeping();
warmEngine();

/** The engine starts while the person is still choosing files, but never before the first paint. */
function warmEngine(): void {
  for (const type of ["pointerdown", "keydown", "dragenter"]) {
    addEventListener(type, startEngine, { once: true });
  }
  effect(() => {
    const [tool, left] = [currentTool.value, new AbortController()];
    if (tool) requestAnimationFrame(() => setTimeout(() => preload(tool, left.signal)));
    return () => left.abort();
  });
  effect(() => {
    const changed = new AbortController();
    if (currentTool.value) void prepareFor(currentTool.value, filesInHand.value, changed.signal);
    return () => changed.abort();
  });
}
