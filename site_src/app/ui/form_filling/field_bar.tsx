import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import type { ComponentChildren } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { FormControl } from "../../engine/python_types";
import { IconButton } from "../components/button";
import { type History, UndoButtons } from "../editor/bar";
import { labelOf, shortened } from "./controls";

/** Letters that fit in two lines on a phone. */
const LONGEST_COMPACT_LABEL = 64;

interface FieldBarProps {
  control: FormControl;
  /** From 1, among the fields that can be changed. */
  number: number;
  count: number;
  onStep(by: number): void;
  history: History;
  /** The field's control, where it is not used on the page itself. */
  children: ComponentChildren;
}

/** Says which field is in hand, and steps through them across pages. */
export function FieldBar({ control, number, count, onStep, history, children }: FieldBarProps) {
  const { required, maxLength } = control;
  const notes = [
    _("Field {number} of {count}", { number, count }),
    required && _("Required"),
    maxLength && ngettext("At most {count} character", "At most {count} characters", maxLength),
  ];
  const stepper = (by: number, icon: string, label: string) => (
    <IconButton
      {...{ icon, label }}
      kind="plain"
      // The field keeps the focus, or a phone would lower its keyboard between two fields.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => onStep(by)}
    />
  );
  return (
    <div class="fill-bar">
      <p class="fill-caption">
        <strong dir="auto" title={labelOf(control)}>
          {children ? shortened(labelOf(control), LONGEST_COMPACT_LABEL) : labelOf(control)}
        </strong>
        <span class="muted">{notes.filter(Boolean).join(" · ")}</span>
      </p>
      <UndoButtons {...history} />
      {children}
      <div class="fill-steps">
        {stepper(-1, previous, _("Previous field"))}
        {stepper(1, next, _("Next field"))}
      </div>
    </div>
  );
}
