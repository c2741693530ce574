/** A form's widgets. */

import { _ } from "../../engine/i18n";
import type { Control } from "../../engine/python_types";

export type Value = string | string[];

export const OFF = "Off";

export function isToggle({ kind }: Control): boolean {
  return kind === "check" || kind === "radio";
}

export function labelOf(control: Control): string {
  const label = control.label || _("Unnamed field");
  return control.kind === "radio" ? `${label}: ${control.choice}` : label;
}

/** What a text field or a combo box shows for a value. */
export function shownText({ options }: Control, value: Value): string {
  return options.find(([exported]) => exported === value)?.[1] ?? String(value);
}

export function isEmpty(control: Control, value: Value): boolean {
  return isToggle(control) ? value === OFF : value.length === 0;
}
