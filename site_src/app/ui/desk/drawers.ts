/** What is open beside the document, or in the sheet under it on a phone. */

import { computed, effect, signal } from "@preact/signals";
import type { Tool } from "../../engine/manifest";
import { targetsOf } from "../../workspace/drafts";
import { files, refusedPick } from "../../workspace/files";
import { latestResult } from "../../workspace/history";
import { filesInHand } from "../../workspace/in_hand";
import { attention } from "../../workspace/jobs";
import { currentTool } from "../../workspace/navigation";
import { isResultInFront } from "../outcome_in_view";
import { isNarrow } from "../screen";

export type Drawer = "files" | "history" | "activity";

/** The person's choice, for as long as the tool and the files' states are those it was made with. */
const chosen = signal<{ drawer: Drawer | null; occasion: string } | null>(null);
const sheet = signal<{ isUp: boolean; occasion: string } | null>(null);
/** On a desktop, it stays closed from tool to tool. */
const isSideClosed = signal(false);

effect(() => {
  if (files.value.length) return;
  chosen.value = null;
  sheet.value = null;
});

const filesNeedingThePerson = computed(() => {
  const stuck = files.value.filter(({ state }) => state === "locked" || state === "unreadable");
  const isPointedAt = attention.value?.spot === "files" || attention.value?.spot === "password";
  const made = isResultInFront(currentTool.value) ? latestResult.value?.result.outputs : [];
  const unforeseen = stuck.filter(({ id }) => isPointedAt || !made?.some((it) => it.id === id));
  return [...unforeseen.map(({ id }) => id), isPointedAt || "", refusedPick.value?.code].join("");
});

const occasion = computed(() => `${currentTool.value?.name} ${filesNeedingThePerson.value}`);

export const openDrawer = computed<Drawer | null>(() => {
  if (chosen.value?.occasion === occasion.value) return chosen.value.drawer;
  const tool = currentTool.value;
  if (filesNeedingThePerson.value) return "files";
  if (!tool || isResultInFront(tool)) return null;
  const targets = targetsOf(tool);
  if (!targets.length) return "files";
  // A tool that joins files needs their order, which its own panel shows if it has one.
  if (!tool.eachFile && tool.panel !== "reader") return tool.panel ? null : "files";
  return filesInHand.value.length > 1 && !isNarrow.value ? "files" : null;
});

export function toggleDrawer(drawer: Drawer): void {
  const isShown = openDrawer.value === drawer && isSheetUp.value;
  chosen.value = { drawer: isShown ? null : drawer, occasion: occasion.value };
  if (isShown) sheet.value = null;
  else setSheet(true);
}

const sheetOccasion = computed(() => {
  const result = isResultInFront(currentTool.value) && latestResult.value?.job.id;
  return `${occasion.value} ${result} ${attention.value?.problem.code} ${isNarrow.value}`;
});

/** These panels only show what the settings will do. In any other, the work is on the pages. */
const PANELS_THAT_ONLY_SHOW = [
  "live_preview",
  "proposal",
  "metadata",
  "certify",
  "redact",
  "page_cuts",
  "attachments",
  "reader",
];

/** Whether the side panel is open. A phone gives its room to the task: the pages or the settings. */
export const isSheetUp = computed(() => {
  if (sheet.value?.occasion === sheetOccasion.value) return sheet.value.isUp;
  const tool = currentTool.value;
  if (filesNeedingThePerson.value || isResultInFront(tool)) return true;
  if (!isNarrow.value) return !isSideClosed.value || attention.value !== null;
  return !tool?.panel || PANELS_THAT_ONLY_SHOW.includes(tool.panel) || !targetsOf(tool).length;
});

/** With nothing to look at but the file as it is, the settings get most of a phone's screen. */
export function leadsOnPhone(tool: Tool): boolean {
  return !isResultInFront(tool) && (!tool.panel || openDrawer.value !== null);
}

export function setSheet(isUp: boolean): void {
  sheet.value = { isUp, occasion: sheetOccasion.value };
}

export function toggleSide(): void {
  isSideClosed.value = isSheetUp.value;
  setSheet(!isSideClosed.value);
}
