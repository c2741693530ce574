/** What is open beside the document, or in the sheet under it on a phone. */

import { computed, signal } from "@preact/signals";
import { targetsOf } from "../../workspace/drafts";
import { files, refusedPick } from "../../workspace/files";
import { latestResult } from "../../workspace/history";
import { attention } from "../../workspace/jobs";
import { currentTool } from "../../workspace/navigation";
import { isResultInFront } from "../outcome_in_view";
import { isNarrow } from "../screen";

export type Drawer = "files" | "history" | "activity";

/** The person's choice, for as long as the tool and the files' states are those it was made with. */
const chosen = signal<{ drawer: Drawer | null; occasion: string } | null>(null);
const sheet = signal<{ isUp: boolean; occasion: string } | null>(null);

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
  const all = files.value;
  if (filesNeedingThePerson.value) return "files";
  if (!tool || isResultInFront(tool)) return null;
  return all.length !== 1 || targetsOf(tool).length < tool.minFiles ? "files" : null;
});

export function toggleDrawer(drawer: Drawer): void {
  const isShown = openDrawer.value === drawer && isSheetUp.value;
  chosen.value = { drawer: isShown ? null : drawer, occasion: occasion.value };
  if (isShown) sheet.value = null;
  else setSheet(true);
}

const sheetOccasion = computed(() => {
  const result = isResultInFront(currentTool.value) && latestResult.value?.job.id;
  return `${occasion.value} ${result} ${attention.value?.problem.code}`;
});

/** On a phone. An editor needs the room for the page; any other tool shows its settings. */
export const isSheetUp = computed(() => {
  if (!isNarrow.value) return true;
  if (sheet.value?.occasion === sheetOccasion.value) return sheet.value.isUp;
  const tool = currentTool.value;
  const isEditor =
    tool?.asks?.code !== "confirm" && tool?.fields.some((it) => it.widget === "panel");
  return !isEditor || Boolean(filesNeedingThePerson.value) || isResultInFront(tool);
});

export function setSheet(isUp: boolean): void {
  sheet.value = { isUp, occasion: sheetOccasion.value };
}
