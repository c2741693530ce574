/** A tool's form, generated from its options: the common ones first, the rest folded. */

import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { _, say } from "../../engine/i18n";
import type { Field, Options, Widget } from "../../engine/manifest";
import type { Problem } from "../../engine/outcomes";
import { ChoicesWidget, ChoiceWidget, ToggleWidget } from "./choice_widgets";
import { FilesWidget, FileWidget } from "./file_widgets";
import { inNewUnit } from "./lengths";
import { PagesOfEachWidget } from "./pages_of_each";
import { PairsWidget } from "./pairs_widget";
import { asChange, presentValues } from "./present_values";
import {
  ColourWidget,
  LinesWidget,
  MultilineWidget,
  NumberWidget,
  PagesWidget,
  PasswordWidget,
  SliderWidget,
  TextWidget,
} from "./typed_widgets";
import type { WidgetProps } from "./widget";

const WIDGETS: Record<Widget, ComponentType<WidgetProps> | null> = {
  choice: ChoiceWidget,
  choices: ChoicesWidget,
  toggle: ToggleWidget,
  number: NumberWidget,
  slider: SliderWidget,
  text: TextWidget,
  multiline: MultilineWidget,
  lines: LinesWidget,
  pairs: PairsWidget,
  pages: PagesWidget,
  pages_of_each: PagesOfEachWidget,
  length: TextWidget,
  colour: ColourWidget,
  file: FileWidget,
  files: FilesWidget,
  password: PasswordWidget,
  panel: null,
};

interface FieldsProps {
  fields: Field[];
  options: Options;
  targets?: WidgetProps["targets"];
  /** Shown at the field that it names. */
  problem: Problem | null;
  onChange(patch: Options): void;
}

export function fieldAtFault(fields: Field[], problem: Problem | null): Field | undefined {
  return fields.find(({ name, widget }) => name === problem?.option && WIDGETS[widget]);
}

export function Fields({ fields, options, targets, problem, onChange }: FieldsProps) {
  const atFault = fieldAtFault(fields, problem);
  const folded = fields.filter(({ advanced, widget }) => advanced && WIDGETS[widget]);
  const fold = useRef<HTMLDetailsElement>(null);
  // What an agent set must be seen before the person presses the button.
  const matters = folded.some((field) => field === atFault || isChanged(field, options));

  useEffect(() => {
    if (matters && fold.current) fold.current.open = true;
    if (atFault) document.querySelector<HTMLElement>('form [aria-invalid="true"]')?.focus();
  }, [matters, problem]);

  function draw(field: Field) {
    const Control = WIDGETS[field.widget];
    const caption = {
      label: _(field.label),
      hint: field.hint && _(field.hint),
      error: problem && field === atFault ? say(problem.message) : null,
    };
    return (
      Control && (
        <Control
          key={field.name}
          field={field}
          caption={caption}
          targets={targets}
          value={options[field.name] ?? presentValues.value[field.name] ?? null}
          onChange={(value) =>
            onChange({
              ...inNewUnit(fields, options, field, value),
              [field.name]: asChange(field.name, value),
            })
          }
        />
      )
    );
  }

  return (
    <div class="fields">
      {fields.filter(({ advanced }) => !advanced).map(draw)}
      {folded.length > 0 && (
        <details class="fold more-options" ref={fold}>
          <summary>{_("More options")}</summary>
          <div class="fields">{folded.map(draw)}</div>
        </details>
      )}
    </div>
  );
}

function isChanged(field: Field, options: Options): boolean {
  return JSON.stringify(options[field.name] ?? null) !== JSON.stringify(field.default);
}
