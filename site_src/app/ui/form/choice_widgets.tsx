/** The widgets that are chosen from. */

import { useId } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Field } from "../../engine/manifest";
import { Checkbox, Group, Labelled, Segmented } from "../components/field";
import type { WidgetProps } from "./widget";

/** How many characters of labels fit side by side in the form, each with its padding. */
const ROW_CHARACTERS = 36;
const PADDING_CHARACTERS = 4;
const MOST_RADIOS = 4;

interface Choice {
  value: unknown;
  label: string;
}

function choicesOf(field: Field): Choice[] {
  return field.choices.map(({ value, label }) => ({ value, label: _(label) }));
}

export function ToggleWidget({ caption, value, onChange }: WidgetProps) {
  return <Checkbox {...caption} checked={value === true} onChange={onChange} />;
}

export function ChoiceWidget(props: WidgetProps) {
  const { field, caption, value, onChange } = props;
  const isOptional = field.default === null && !field.required;
  const choices = [
    ...(isOptional ? [{ value: null, label: _("Not set") }] : []),
    ...choicesOf(field),
  ];
  const width = choices.reduce((sum, { label }) => sum + label.length + PADDING_CHARACTERS, 0);
  if (width <= ROW_CHARACTERS) {
    return <Segmented {...caption} value={value ?? null} choices={choices} onChange={onChange} />;
  }
  const Control = choices.length <= MOST_RADIOS ? Radios : Select;
  return <Control {...props} value={value ?? null} choices={choices} />;
}

function Radios({ caption, value, choices, onChange }: WidgetProps & { choices: Choice[] }) {
  const name = useId();
  return (
    <Group {...caption}>
      <div class="choice-list">
        {choices.map((choice) => (
          <label class="check" key={choice.value}>
            <input
              type="radio"
              name={name}
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            {choice.label}
          </label>
        ))}
      </div>
    </Group>
  );
}

function Select({ caption, value, choices, onChange }: WidgetProps & { choices: Choice[] }) {
  return (
    <Labelled {...caption}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={String(value)}
          onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.value)}
        >
          {choices.map((choice) => (
            <option key={choice.value} value={String(choice.value)}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function ChoicesWidget(props: WidgetProps) {
  return (
    <Group {...props.caption}>
      <CheckList {...props} choices={choicesOf(props.field)} />
    </Group>
  );
}

export function CheckList({ value, choices, onChange }: WidgetProps & { choices: Choice[] }) {
  const chosen: unknown[] = Array.isArray(value) ? value : [];
  const areShort = choices.every(
    ({ label }) => label.length <= ROW_CHARACTERS / 2 + PADDING_CHARACTERS,
  );
  const toggle = (item: unknown) =>
    onChange(chosen.includes(item) ? chosen.filter((other) => other !== item) : [...chosen, item]);
  return (
    <div class={areShort ? "choice-list columns" : "choice-list"}>
      {choices.map((choice) => (
        <label class="check" key={choice.value}>
          <input
            type="checkbox"
            checked={chosen.includes(choice.value)}
            onChange={() => toggle(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}
