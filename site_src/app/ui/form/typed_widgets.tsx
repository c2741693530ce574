/** The widgets that are typed into. */

import eye from "lucide-static/icons/eye.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { type ControlProps, Labelled } from "../components/field";
import { readAmount, readNumber, withoutThousands, writeNumber } from "./numbers";
import type { WidgetProps } from "./widget";

/** Some browsers send what is typed to a server to check its spelling, or keep it to suggest. */
const UNOBSERVED = { autocomplete: "off", spellcheck: false } as const;

/** Keeps the text as it was typed for as long as it still means the value: "1," stays "1,". */
function useTyped(
  { field, value, onChange }: WidgetProps,
  read: (text: string) => unknown,
  write: (value: unknown) => string,
) {
  const [typed, setTyped] = useState<string | null>(null);
  const isCurrent = typed !== null && write(read(typed)) === write(value);
  return {
    ...UNOBSERVED,
    class: ["number", "length"].includes(field.widget) && !field.hint ? "input short" : "input",
    value: isCurrent ? typed : write(value),
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTyped(currentTarget.value);
      onChange(read(currentTarget.value));
    },
  };
}

function useText(props: WidgetProps) {
  const optional = props.field.default === null;
  const isLength = props.field.widget === "length";
  return useTyped(
    props,
    (text) => (optional && !text ? null : isLength ? withoutThousands(text) : text),
    (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? "")),
  );
}

export function TextWidget(props: WidgetProps) {
  const text = useText(props);

  return (
    <Labelled {...props.caption}>
      {(control) => <input {...control} {...text} dir="auto" />}
    </Labelled>
  );
}

/** The options hold English words, which the engine reads in any language. */
export function PagesWidget(props: WidgetProps) {
  const words = [
    ["all", _("all, everything")],
    ["odd", _("odd, odds")],
    ["even", _("even, evens")],
    ["blank", _("blank, empty")],
  ].map(([english = "", own = ""]) => [english, own.split(",")[0] ?? english] as const);
  const swapped = (text: string, from: 0 | 1, to: 0 | 1) =>
    text.replace(/\p{L}+/gu, (word) => words.find((pair) => pair[from] === word)?.[to] ?? word);
  const text = useTyped(
    props,
    (typed) => (props.field.default === null && !typed ? null : swapped(typed, 1, 0)),
    (value) => swapped([value ?? ""].flat().join(", "), 0, 1),
  );
  return (
    <Labelled {...props.caption}>
      {(control) => <input {...control} {...text} dir="auto" />}
    </Labelled>
  );
}

export function MultilineWidget(props: WidgetProps) {
  const text = useText(props);
  return (
    <Labelled {...props.caption}>
      {(control) => <textarea {...control} {...text} dir="auto" rows={2} />}
    </Labelled>
  );
}

export function LinesWidget(props: WidgetProps) {
  const text = useTyped(
    props,
    (typed) => typed.split("\n").filter((line) => line.trim()),
    (value) => (Array.isArray(value) ? value.join("\n") : String(value ?? "")),
  );
  return (
    <Labelled {...props.caption}>
      {(control) => <textarea {...control} {...text} dir="auto" rows={3} />}
    </Labelled>
  );
}

function NumberInput({ control, ...props }: WidgetProps & { control: ControlProps }) {
  const { integer, minimum, megabytes } = props.field;
  // A phone's number pad has no minus sign, and no letters for a unit.
  const keys = megabytes || (minimum ?? 0) < 0 ? "text" : integer ? "numeric" : "decimal";
  const write = (value: unknown) =>
    writeNumber(value) + (megabytes && typeof value === "number" ? " MB" : "");
  const read = megabytes ? readAmount : readNumber;
  return <input {...control} {...useTyped(props, read, write)} inputMode={keys} />;
}

export function NumberWidget(props: WidgetProps) {
  return (
    <Labelled {...props.caption}>
      {(control) => <NumberInput {...props} control={control} />}
    </Labelled>
  );
}

export function SliderWidget(props: WidgetProps) {
  const { field, value, onChange } = props;
  const [min, max] = [field.minimum ?? 0, field.maximum ?? 100];
  return (
    <Labelled {...props.caption}>
      {(control) => (
        <div class="beside">
          <input
            type="range"
            aria-label={props.caption.label}
            min={min}
            max={max}
            step={field.integer || max - min > 20 ? 1 : (max - min) / 100}
            value={Number(value ?? min)}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          />
          <NumberInput {...props} control={control} />
        </div>
      )}
    </Labelled>
  );
}

export function ColourWidget(props: WidgetProps) {
  const text = useText(props);
  return (
    <Labelled {...props.caption}>
      {(control) => (
        <div class="beside">
          <input
            type="color"
            aria-label={_("Pick a colour for “{label}”", { label: props.caption.label })}
            value={hexOf(text.value)}
            onInput={(event) => props.onChange(event.currentTarget.value)}
          />
          <input {...control} {...text} />
        </div>
      )}
    </Labelled>
  );
}

/** A colour input takes only `#rrggbb`, and a canvas turns any name into that. */
function hexOf(colour: string): string {
  const canvas = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  canvas.fillStyle = /^[\da-f]+$/i.test(colour) ? `#${colour}` : colour;
  return String(canvas.fillStyle);
}

export function PasswordWidget(props: WidgetProps) {
  const text = useText(props);
  const [shown, setShown] = useState(false);
  return (
    <Labelled {...props.caption}>
      {(control) => (
        <div class="beside">
          <input
            {...control}
            {...text}
            {...(shown ? { type: "text" } : { type: "password" })}
            autocapitalize="off"
          />
          <IconButton
            icon={eye}
            label={_("Show what is typed")}
            aria-pressed={shown}
            onClick={() => setShown(!shown)}
          />
        </div>
      )}
    </Labelled>
  );
}
