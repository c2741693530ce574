import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./icon";

export interface Caption {
  label: string;
  hint?: string | null;
  error?: string | null;
}

/** The attributes that tie a control to its label, hint and error. */
export interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": boolean;
}

function useControl({ hint, error }: Caption): ControlProps {
  const id = useId();
  return {
    id,
    "aria-describedby": hint || error ? `${id}-notes` : undefined,
    "aria-invalid": Boolean(error),
  };
}

function Notes({ id, hint, error }: Caption & { id: string | undefined }) {
  return id ? (
    <div id={id}>
      {error && <p class="field-error">{error}</p>}
      {hint && <p class="field-hint">{hint}</p>}
    </div>
  ) : null;
}

/** One control under its label. */
export function Labelled(
  props: Caption & { children: (control: ControlProps) => ComponentChildren },
) {
  const control = useControl(props);
  return (
    <div class="field">
      <label class="field-label" for={control.id}>
        {props.label}
      </label>
      {props.children(control)}
      <Notes {...props} id={control["aria-describedby"]} />
    </div>
  );
}

/** Several controls under one label. */
export function Group(props: Caption & { hideLabel?: boolean; children: ComponentChildren }) {
  const notes = useControl(props)["aria-describedby"];
  return (
    <fieldset class="field" aria-describedby={notes}>
      <legend class={props.hideLabel ? "visually-hidden" : "field-label"}>{props.label}</legend>
      {props.children}
      <Notes {...props} id={notes} />
    </fieldset>
  );
}

export function Checkbox(props: Caption & { checked: boolean; onChange(checked: boolean): void }) {
  const control = useControl(props);
  return (
    <div class="field">
      <label class="check">
        <input
          {...control}
          type="checkbox"
          checked={props.checked}
          onChange={(event) => props.onChange(event.currentTarget.checked)}
        />
        {props.label}
      </label>
      <Notes {...props} id={control["aria-describedby"]} />
    </div>
  );
}

interface SegmentedProps<Value> extends Caption {
  hideLabel?: boolean;
  value: Value;
  choices: { value: Value; label: string; icon?: string }[];
  onChange(value: Value): void;
}

/** A few short choices, side by side. */
export function Segmented<Value>({ value, choices, onChange, ...caption }: SegmentedProps<Value>) {
  const name = useId();
  return (
    <Group {...caption}>
      <div class="segmented">
        {choices.map((choice) => (
          <label key={choice.value}>
            <input
              type="radio"
              name={name}
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            {choice.icon && <Icon svg={choice.icon} />}
            {choice.label}
          </label>
        ))}
      </div>
    </Group>
  );
}
