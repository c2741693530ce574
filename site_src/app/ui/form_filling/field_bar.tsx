import previous from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import type { ComponentChildren } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { Control } from "../../engine/python_types";
import { IconButton } from "../components/button";
import { type History, UndoButtons } from "../editor/bar";
import { labelOf } from "./controls";

interface FieldBarProps {
  control: Control;
  /** From 1, among the fields that can be changed. */
  number: number;
  count: number;
  onStep(by: number): void;
  history: History;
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
  return (
    <div class="fill-bar">
      <p class="fill-caption">
        <strong dir="auto">{labelOf(control)}</strong>
        <span class="muted">{notes.filter(Boolean).join(" · ")}</span>
      </p>
      <UndoButtons {...history} />
      <IconButton icon={previous} label={_("Previous field")} onClick={() => onStep(-1)} />
      <IconButton icon={next} label={_("Next field")} onClick={() => onStep(1)} />
      {children}
    </div>
  );
}
