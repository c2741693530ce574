import { useEffect } from "preact/hooks";
import type { Problem } from "../../engine/outcomes";
import type { FormControl } from "../../engine/python_types";
import { boxStyle, type PageView } from "../editor/model";
import type { FileProps } from "../file_panel";
import { Letters } from "../marking/letters";
import { clamp } from "../viewer/numbers";
import { useQuery } from "../viewer/use_query";
import { isEmpty, isToggle, labelOf, shownText } from "./controls";
import { FieldInput, type FieldInputProps } from "./field_input";

const USUAL_SIZE = 12;
/** In CSS pixels: text is never smaller than this while it is being typed. */
const LEGIBLE = 11;
const LETTERS_DELAY_MS = 80;

interface WidgetProps extends FieldInputProps, Pick<FileProps<"fill_form">, "tool" | "file"> {
  view: PageView;
  index: number;
  isActive: boolean;
  /** The value is typed in the bar under the page, as the widget is too small for a finger. */
  compact: boolean;
  hasProblem: boolean;
  /** The value as the form's scripts format it. */
  formatted: string | undefined;
  onFocus(): void;
  /** Only where it is `compact`. */
  onPress(): void;
  onProblem(problem: Problem | null): void;
}

/**
 * A field on the page. The rendered page shows the file's own value; a changed one is drawn over
 * it as it will be saved, and the browser's control shows only while it has the focus.
 */
export function Widget(props: WidgetProps) {
  const { control, value, view, compact } = props;
  const { box, frame, turn } = control;
  const scale = (view.scale * (turn % 180 ? box.height : box.width)) / frame.width;
  const height = frame.height * scale;
  const isChanged = String(value) !== String(control.value);
  const size = frame.size || (frame.multiline ? USUAL_SIZE : frame.height * 0.72);
  const style = {
    width: `${frame.width * scale}px`,
    height: `${height}px`,
    rotate: `${turn}deg`,
    textAlign: frame.align,
    fontSize: `${clamp(size * scale, LEGIBLE, Math.max(height, LEGIBLE))}px`,
    "--ink": control.ink,
    "--field-paper": control.paper,
    "--border": `${frame.border * scale}px`,
  };
  const states = {
    active: props.isActive,
    changed: isChanged,
    round: control.round,
    locked: control.readOnly,
    wanting: props.hasProblem || (control.required && isEmpty(control, value)),
  };
  const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));

  return (
    <div
      class={["fill-widget", `fill-${control.kind}`, ...classes].join(" ")}
      style={boxStyle(box, view)}
      data-control={props.index}
      onFocusIn={props.onFocus}
    >
      <div class="fill-upright" style={style}>
        {isChanged && <NewValue {...props} />}
        {compact && !isToggle(control) && control.kind !== "list" ? (
          <button
            type="button"
            class="fill-input"
            aria-label={labelOf(control)}
            disabled={control.readOnly}
            onClick={props.onPress}
          />
        ) : (
          <FieldInput {...props} class="fill-input" />
        )}
      </div>
    </div>
  );
}

function NewValue(props: WidgetProps) {
  const { control, value } = props;
  if (isToggle(control)) {
    const [was, is] = [control.value === control.onState, value === control.onState];
    if (was === is) return null;
    return is ? <Tick control={control} /> : <span class="fill-cover" />;
  }
  if (control.kind === "list") return <span class="fill-cover" />;
  return (
    <>
      {control.value !== "" && <span class="fill-cover" />}
      <SavedLetters {...props} />
    </>
  );
}

function Tick({ control }: { control: FormControl }) {
  return (
    <svg class="mark-art" viewBox="0 0 1 1" aria-hidden="true">
      <polygon points={control.symbol.join(" ")} fill={control.ink} />
    </svg>
  );
}

function SavedLetters({ tool, file, control, value, formatted, onProblem }: WidgetProps) {
  const question = { text: formatted ?? shownText(control, value), frame: control.frame };
  const letters = useQuery(tool, "letters", file, question, LETTERS_DELAY_MS);
  useEffect(() => {
    onProblem(letters.problem);
    return () => onProblem(null);
  }, [letters.problem]);
  if (letters.value) return <Letters outline={letters.value} colour={control.ink} />;
  return <span class="fill-plain">{!control.frame.masked && question.text}</span>;
}
