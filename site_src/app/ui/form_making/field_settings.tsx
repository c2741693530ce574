import chevronLeft from "lucide-static/icons/chevron-left.svg";
import chevronRight from "lucide-static/icons/chevron-right.svg";
import sliders from "lucide-static/icons/sliders-horizontal.svg";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { Checkbox, Labelled } from "../components/field";
import { isSheetUp, setSheet } from "../desk/drawers";
import { UNOBSERVED } from "../file_panel";
import { type Field, type Kind, kindName, USUAL_SIZES, withFieldMoved } from "./fields";

const LONGEST_TEXT = 500;
const DATE_FORMATS = ["yyyy-mm-dd", "dd/mm/yyyy", "mm/dd/yyyy", "dd.mm.yyyy"] as const;

interface FieldSettingsProps {
  field: Field;
  fields: Field[];
  commit(fields: Field[], run?: string): void;
}

export function FieldSettings({ field, fields, commit }: FieldSettingsProps) {
  const { kind } = field;
  const change = (patch: Partial<Field>, members = [field]) => {
    const changed = fields.map((it) => (members.includes(it) ? { ...it, ...patch } : it));
    commit(changed, `${field.id} ${Object.keys(patch)}`);
  };
  const isInGroup = (it: Field) => it.kind === "radio" && it.name === field.name;
  const group = kind === "radio" ? fields.filter(isInGroup) : [field];
  const mover = (step: number, icon: string, label: string) => {
    const moved = withFieldMoved(fields, field, step);
    return (
      <IconButton {...{ icon, label }} disabled={!moved} onClick={() => moved && commit(moved)} />
    );
  };
  const name = (
    <Words
      label={kind === "radio" ? _("Group") : _("Name")}
      value={field.name}
      onWords={(name) => change({ name })}
    />
  );
  if (!isSheetUp.value) {
    return (
      <div class="field-settings brief">
        {name}
        <Button size="small" icon={sliders} onClick={() => setSheet(true)}>
          {_("More")}
        </Button>
      </div>
    );
  }
  return (
    <div class="field-settings">
      {name}
      {kind === "radio" && (
        <Words label={_("Stands for")} value={field.value} onWords={(value) => change({ value })} />
      )}
      {kind === "choice" && (
        <Labelled label={_("Choices, one on each line")}>
          {(control) => (
            <textarea
              {...control}
              {...UNOBSERVED}
              class="input"
              rows={3}
              value={field.choices.join("\n")}
              onInput={(event) => change({ choices: event.currentTarget.value.split("\n") })}
            />
          )}
        </Labelled>
      )}
      <Words
        label={_("Tooltip")}
        value={field.tooltip}
        onWords={(tooltip) => change({ tooltip }, group)}
      />
      <Choice
        label={_("Kind")}
        among={Object.keys(USUAL_SIZES) as Kind[]}
        nameOf={kindName}
        value={kind}
        onChoice={(kind) => change({ kind })}
      />
      {kind === "date" && (
        <Choice
          label={_("Format")}
          among={DATE_FORMATS}
          nameOf={String}
          value={field.date_format}
          onChoice={(date_format) => change({ date_format })}
        />
      )}
      <div class="row">
        <Checkbox
          label={_("Required")}
          checked={field.is_required}
          onChange={(is_required) => change({ is_required }, group)}
        />
        <Checkbox
          label={_("Border")}
          checked={field.has_border}
          onChange={(has_border) => change({ has_border })}
        />
        {kind === "text" && (
          <Checkbox
            label={_("Several lines")}
            checked={field.is_multiline}
            onChange={(is_multiline) => change({ is_multiline })}
          />
        )}
      </div>
      <div class="inspector-setting">
        <span role="status">{_("Tab stop {number}", { number: fields.indexOf(field) + 1 })}</span>
        {mover(-1, chevronLeft, _("Earlier in the tab order"))}
        {mover(1, chevronRight, _("Later in the tab order"))}
      </div>
    </div>
  );
}

function Words(props: { label: string; value: string; onWords(words: string): void }) {
  return (
    <Labelled label={props.label}>
      {(control) => (
        <input
          {...control}
          {...UNOBSERVED}
          class="input"
          maxLength={LONGEST_TEXT}
          value={props.value}
          onInput={(event) => props.onWords(event.currentTarget.value)}
        />
      )}
    </Labelled>
  );
}

interface ChoiceProps<Value> {
  label: string;
  among: readonly Value[];
  nameOf(value: Value): string;
  value: Value;
  onChoice(value: Value): void;
}

function Choice<Value extends string>({
  label,
  among,
  nameOf,
  value,
  onChoice,
}: ChoiceProps<Value>) {
  return (
    <Labelled label={label}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={value}
          onChange={(event) => onChoice(event.currentTarget.value as Value)}
        >
          {among.map((it) => (
            <option key={it} value={it}>
              {nameOf(it)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
