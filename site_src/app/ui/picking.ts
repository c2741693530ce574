/** Every way in which a person adds files: the picker, a drop and a paste. */

import { tools } from "../engine/catalogue";
import { pdfjs } from "../engine/display/pdfjs";
import { showTool } from "../workspace/navigation";
import { pickFiles } from "../workspace/picking";

const picker = () => document.getElementById("picker") as HTMLInputElement;

export function openPicker(): void {
  picker().click();
  warmViewer();
}

/** It starts while the person is still choosing or dragging. */
function warmViewer(): void {
  pdfjs().catch(() => {});
}

/** On the home page, with no tool in mind, the files are opened. */
export function takeFiles(offered: File[]): void {
  const reader = tools.find(({ panel }) => panel === "reader");
  const isHome = document.getElementById("catalogue") !== null;
  if (pickFiles(offered).length && isHome && reader) showTool(reader).catch(() => {});
}

export function startPicking(): void {
  picker().addEventListener("change", takePicked);
  takePicked();
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-pick]")) openPicker();
  });
  document.addEventListener("paste", (event) => {
    // Office programs copy a picture of the text along with the text.
    const isTyping = document.activeElement?.matches("input, textarea");
    if (!isTyping || !event.clipboardData?.getData("text/plain")) take(event, event.clipboardData);
  });
  watchDrags();
}

function takePicked(): void {
  const picked = [...(picker().files ?? [])];
  // Otherwise choosing the same file again would not count as a change.
  picker().value = "";
  if (picked.length) takeFiles(picked);
}

/** A script's event is ignored: an agent must not be able to put files of its own here. */
function take(event: Event, transfer: DataTransfer | null): void {
  if (!event.isTrusted || !transfer?.files.length) return;
  event.preventDefault();
  takeFiles([...transfer.files]);
}

function watchDrags(): void {
  let depth = 0;
  const setDepth = (value: number) => {
    depth = Math.max(value, 0);
    document.documentElement.classList.toggle("dropping", depth > 0);
  };
  const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act: (e: DragEvent) => void) =>
    document.addEventListener(type, (event) => {
      if (event.isTrusted && event.dataTransfer?.types.includes("Files")) act(event);
    });

  on("dragenter", () => {
    setDepth(depth + 1);
    warmViewer();
  });
  on("dragleave", () => setDepth(depth - 1));
  // No `dragleave` comes from an element that was replaced during the drag.
  document.addEventListener("pointermove", () => depth && setDepth(0));
  on("dragover", (event) => event.preventDefault());
  on("drop", (event) => {
    setDepth(0);
    take(event, event.dataTransfer);
  });
}
