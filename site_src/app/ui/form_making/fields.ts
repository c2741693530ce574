/** The fields of a form that is being made. Their order is the order in which Tab goes. */

import { _ } from "../../engine/i18n";
import type { FieldPlan } from "../../engine/python_types";
import type { Drawn } from "../editor/model";
import { newId } from "../marking/marks";

export type Kind = FieldPlan["kind"];
export type Field = FieldPlan & { id: string };

export function kindName(kind: Kind): string {
  return {
    text: _("Text field"),
    tick: _("Tick box"),
    radio: _("Radio button"),
    choice: _("List of choices"),
    date: _("Date field"),
    signature: _("Signature field"),
  }[kind];
}

/** In points. */
export const USUAL_SIZES = {
  text: { width: 160, height: 20 },
  tick: { width: 13, height: 13 },
  radio: { width: 13, height: 13 },
  choice: { width: 130, height: 20 },
  date: { width: 90, height: 20 },
  signature: { width: 170, height: 40 },
};
const TWO_LINES = 32;

/** Radio buttons that are placed one after another are of one `group`. */
export function newField(kind: Kind, { page, box }: Drawn, others: Field[], group?: string): Field {
  const names = new Set(others.map(({ name }) => name));
  let number = 1;
  while (names.has(`${kindName(kind)} ${number}`)) number++;
  const name = group ?? `${kindName(kind)} ${number}`;
  const members = others.filter((other) => other.name === name).length;
  return {
    ...{ id: newId(), kind, page, box, name, tooltip: "", choices: [], cells: 0 },
    ...{ date_format: "yyyy-mm-dd", is_required: false, has_border: true },
    value: kind === "radio" ? _("Choice {number}", { number: members + 1 }) : "",
    is_multiline: kind === "text" && box.height > TWO_LINES,
  };
}

/** A new field goes after the last one that is read before it. */
export function withField(fields: Field[], field: Field): Field[] {
  const isEarlier = ({ page, box }: Field) => {
    const drop = field.box.top + field.box.height / 2 - (box.top + box.height / 2);
    const isLevel = Math.abs(drop) < Math.min(box.height, field.box.height) / 2;
    return page === field.page
      ? isLevel
        ? box.left <= field.box.left
        : drop > 0
      : page < field.page;
  };
  return fields.toSpliced(fields.findLastIndex(isEarlier) + 1, 0, field);
}

/** Null at either end of its page, as Tab takes the pages in turn. */
export function withFieldMoved(fields: Field[], field: Field, step: number): Field[] | null {
  const at = fields.indexOf(field);
  const other = fields[at + step];
  return other?.page === field.page ? fields.with(at, other).with(at + step, field) : null;
}
