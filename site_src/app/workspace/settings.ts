import { signal } from "@preact/signals";
import { readStored, writeStored } from "./storage";

const SETTINGS = "lembar.settings";
const stored = readStored(SETTINGS);

export const previewsHidden = signal(stored?.previewsHidden === true);
export const keepsWork = signal(stored?.keepsWork === true);

export function saveSettings(): void {
  const settings = { previewsHidden: previewsHidden.peek(), keepsWork: keepsWork.peek() };
  writeStored(SETTINGS, { version: 1, ...settings });
}
