import type { ComponentChildren } from "preact";
import { _ } from "../../engine/i18n";
import type { FormControl } from "../../engine/python_types";
import { Inspector, PlacedList } from "../editor/inspector";
import { isToggle, labelOf, shortened } from "./controls";

/** Letters that fit in a row of the side panel. */
const LONGEST_LABEL = 30;

interface EmptyFieldsProps {
  /** Those that can be filled in and are not. */
  empty: FormControl[];
  page: number;
  onShow(control: FormControl): void;
  children: ComponentChildren;
}

/** What is left to do: the required fields of the whole form, and then the blanks of this page. */
export function EmptyFields({ empty, page, onShow, children }: EmptyFieldsProps) {
  const required = empty.filter((control) => control.required);
  const blanks = empty.filter((control) => control.page === page && !isToggle(control));
  const byField = new Map((required.length ? required : blanks).map((it) => [it.key, it]));
  const items = [...byField].map(([id, control]) => ({
    ...{ id, control, page: control.page },
    label: shortened(control.label || labelOf(control), LONGEST_LABEL),
  }));
  return (
    <Inspector title={required.length ? _("Required, and still empty") : _("Empty on this page")}>
      {children}
      <PlacedList
        items={items}
        hint={_("Nothing is left to type on this page.")}
        onShow={({ control }) => onShow(control)}
      />
    </Inspector>
  );
}
