/** A form's widgets. */

import { _ } from "../../engine/i18n";
import type { FormControl } from "../../engine/python_types";

export type Value = string | string[];

export const OFF = "Off";

export function isToggle({ kind }: FormControl): boolean {
  return kind === "check" || kind === "radio";
}

export function labelOf(control: FormControl): string {
  const label = control.label || _("Unnamed field");
  return control.kind === "radio" ? `${label}: ${control.choice}` : label;
}

/** What a text field or a combo box shows for a value. */
export function shownText({ options }: FormControl, value: Value): string {
  return options.find(([exported]) => exported === value)?.[1] ?? String(value);
}

export function isEmpty(control: FormControl, value: Value): boolean {
  return isToggle(control) ? value === OFF : value.length === 0;
}

/** Long labels often start alike, with their section's name, so more is kept of their end. */
export function shortened(label: string, longest: number): string {
  const letters = [...label];
  if (letters.length <= longest) return label;
  const head = Math.floor(longest / 3);
  return [...letters.slice(0, head), "…", ...letters.slice(head - longest)].join("");
}
