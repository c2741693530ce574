import { useId } from "preact/hooks";
import type { FormControl } from "../../engine/python_types";
import { UNOBSERVED } from "../file_panel";
import { isToggle, labelOf, OFF, shownText, type Value } from "./controls";

export interface FieldInputProps {
  control: FormControl;
  value: Value;
  onChange(value: Value): void;
  /** Enter was pressed in a one-line field, or the last cell of a comb was filled. */
  onDone(): void;
  class?: string;
}

/** The browser's own control for a field. */
export function FieldInput(props: FieldInputProps) {
  const { control, value, onChange } = props;
  const shared = {
    class: props.class,
    "aria-label": labelOf(control),
    "aria-required": control.required && control.kind !== "radio" ? true : undefined,
    disabled: control.readOnly,
  };
  const suggestions = useId();

  if (isToggle(control)) {
    const isOn = value === control.onState;
    return (
      <input
        {...shared}
        {...(control.kind === "radio"
          ? { type: "radio", name: `${props.class} ${control.key}` }
          : { type: "checkbox" })}
        checked={isOn}
        onClick={() => onChange(isOn ? OFF : control.onState)}
      />
    );
  }
  if (control.kind === "list" || (control.kind === "combo" && !control.editable)) {
    return <Choice {...props} shared={shared} />;
  }

  // A correction further left, or a letter that is still being composed, stays in the field.
  const leaveIfFull = ({ value: typed, selectionStart }: HTMLInputElement) => {
    if (typed.length === control.frame.cells && selectionStart === typed.length) props.onDone();
  };
  const enter = (typed: string) =>
    onChange(control.options.find(([, shown]) => shown === typed)?.[0] ?? typed);
  const typing = {
    ...shared,
    ...UNOBSERVED,
    maxLength: control.maxLength ?? undefined,
    value: shownText(control, value).replace(/\r\n?/g, "\n"),
  };
  if (control.frame.multiline) {
    return <textarea {...typing} rows={3} onInput={(event) => enter(event.currentTarget.value)} />;
  }
  const isComb = control.frame.cells > 0;
  return (
    <>
      <input
        {...typing}
        {...(control.frame.masked
          ? { type: "password" }
          : { type: "text", list: control.kind === "combo" ? suggestions : undefined })}
        enterKeyHint="next"
        onInput={({ currentTarget, isComposing }) => {
          enter(currentTarget.value);
          if (isComb && !isComposing) leaveIfFull(currentTarget);
        }}
        onCompositionEnd={({ currentTarget }) =>
          isComb && currentTarget.matches(":focus") && leaveIfFull(currentTarget)
        }
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && props.onDone()}
      />
      {control.kind === "combo" && (
        <datalist id={suggestions}>
          {control.options.map(([exported, shown]) => (
            <option key={exported} value={shown} />
          ))}
        </datalist>
      )}
    </>
  );
}

function Choice({ control, value, onChange, shared }: FieldInputProps & { shared: object }) {
  const chosen = [value].flat();
  const isList = control.kind === "list";
  // A combo box may be empty, or hold a value that it no longer offers.
  const unlisted = [...new Set(["", String(control.value)])]
    .filter((extra) => !isList && control.options.every(([exported]) => exported !== extra))
    .map((extra) => [extra, extra]);
  return (
    <select
      {...shared}
      {...(isList ? { multiple: control.multiple, size: 4 } : {})}
      onChange={({ currentTarget }) => {
        const picked = [...currentTarget.selectedOptions].map((option) => option.value);
        onChange(isList ? picked : currentTarget.value);
      }}
    >
      {[...unlisted, ...control.options].map(([exported = "", shown]) => (
        <option key={exported} value={exported} selected={chosen.includes(exported)}>
          {shown}
        </option>
      ))}
    </select>
  );
}
