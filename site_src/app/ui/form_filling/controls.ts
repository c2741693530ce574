/** A form's widgets. See `tools/edit/fields/controls.py`. */

import { _ } from "../../engine/i18n";
import type { Box } from "../editor/model";

export type Value = string | string[];

export const OFF = "Off";

export interface Frame {
  width: number;
  height: number;
  border: number;
  size: number;
  align: "start" | "center" | "right";
  multiline: boolean;
  cells: number;
  masked: boolean;
}

export interface Control {
  key: string;
  kind: "text" | "check" | "radio" | "combo" | "list";
  label: string;
  /** As the file has it. */
  value: Value;
  page: number;
  box: Box;
  turn: number;
  frame: Frame;
  ink: string;
  paper: string;
  readOnly: boolean;
  required: boolean;
  maxLength: number | null;
  /** The export value and the shown text of each choice. */
  options: [string, string][];
  editable: boolean;
  multiple: boolean;
  onState: string;
  symbol: [number, number][];
  round: boolean;
}

export function isToggle({ kind }: Control): boolean {
  return kind === "check" || kind === "radio";
}

export function labelOf(control: Control): string {
  const label = control.label || _("Unnamed field");
  return control.kind === "radio" ? `${label}: ${control.onState}` : label;
}

/** What a text field or a combo box shows for a value. */
export function shownText({ options }: Control, value: Value): string {
  return options.find(([exported]) => exported === value)?.[1] ?? String(value);
}

export function isEmpty(control: Control, value: Value): boolean {
  return isToggle(control) ? value === OFF : value.length === 0;
}
