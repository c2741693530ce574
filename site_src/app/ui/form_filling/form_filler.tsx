import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Problem } from "../../engine/outcomes";
import type { FormControl } from "../../engine/python_types";
import { Button } from "../components/button";
import { Callout, Outcome } from "../components/callout";
import { isSheetUp } from "../desk/drawers";
import type { FileProps } from "../file_panel";
import { isNarrow } from "../screen";
import { PageStage } from "../viewer/page_stage";
import { isEmpty, isToggle, labelOf, type Value } from "./controls";
import { EmptyFields } from "./empty_fields";
import { FieldBar } from "./field_bar";
import { FieldInput, type FieldInputProps } from "./field_input";
import { type Sought, useFieldInHand } from "./use_field_in_hand";
import { useValues } from "./use_values";
import { Widget } from "./widget";

/** CSS pixels in a point, at which a form's small print can still be read on a phone. */
const LEGIBLE_SCALE = 1.25;

const narrowScreen = matchMedia("(width < 40rem)");
const isCompact = signal(narrowScreen.matches);
narrowScreen.onchange = () => {
  isCompact.value = narrowScreen.matches;
};

export function FormFiller(props: FileProps<"fill_form"> & { controls: FormControl[] }) {
  const { tool, file, controls } = props;
  const compact = isCompact.value;
  const values = useValues(props);
  const fillable = controls.filter((control) => !control.readOnly);
  const hand = useFieldInHand(fillable);
  const { active, page, sought, goTo } = hand;
  const [problems, setProblems] = useState<Map<FormControl, Problem>>(new Map());
  const root = useRef<HTMLDivElement>(null);

  // At once, without waiting for the field's page: a phone's keyboard stays up only then.
  useLayoutEffect(() => {
    if (compact && sought) focusIn(root.current?.querySelector(".fill-bar"), sought);
  }, [sought]);
  const reveal = (arrival: Sought) => {
    const index = controls.indexOf(arrival.control);
    const widget = root.current?.querySelector(`[data-control="${index}"]`);
    if (!compact) focusIn(widget, arrival);
    widget?.scrollIntoView({ block: "nearest", inline: "nearest" });
    hand.arrived();
  };

  const inputProps = (control: FormControl) => ({
    control,
    value: values.valueOf(control, control === active && !isToggle(control)),
    onChange: (value: Value) => values.enter(control, value),
    onDone: () => goTo(hand.beside(control, 1), true),
  });
  // The browser knows only the fields of the pages that are drawn, and only one in the bar.
  const tabOn = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.key !== "Tab" || !active || !target.closest(".fill-widget, .fill-entry")) return;
    const by = event.shiftKey ? -1 : 1;
    const next = compact ? hand.beside(active, by) : hand.tabStopBeside(active, by);
    if (!next || (!compact && next.page === active.page)) return;
    event.preventDefault();
    goTo(next, true);
  };
  const rejected = fillable.filter((it) => it !== active && values.rejection(it) !== undefined);
  const hasSide = !isNarrow.value && isSheetUp.value;
  const caveat = values.caveat && <Callout>{values.caveat}</Callout>;
  const noteProblem = (control: FormControl, problem: Problem | null) =>
    setProblems((known) => {
      const others = [...known].filter(([other]) => other !== control);
      if (!problem && others.length === known.size) return known;
      return new Map(problem ? [...others, [control, problem]] : others);
    });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are pressed in the fields inside
    <div ref={root} class={compact ? "fill-form compact" : "fill-form"} onKeyDown={tabOn}>
      <PageStage
        file={file}
        page={page}
        paging={{ page, count: file.pageCount ?? 1, onPage: hand.turnTo }}
        fit="width"
        leastScale={compact ? LEGIBLE_SCALE : undefined}
      >
        {(view) => (
          <>
            {controls.map(
              (control, index) =>
                control.page === view.page && (
                  <Widget
                    key={index}
                    {...{ tool, file, view, index, compact, ...inputProps(control) }}
                    isActive={control === active}
                    hasProblem={problems.has(control) || rejected.includes(control)}
                    formatted={values.formatted(control)}
                    onFocus={() => hand.setActive(control)}
                    onPress={() => goTo(control)}
                    onProblem={(problem) => noteProblem(control, problem)}
                  />
                ),
            )}
            {sought?.control.page === view.page && <Seeker sought={sought} arrive={reveal} />}
          </>
        )}
      </PageStage>
      <div role="alert" class="fill-remarks">
        {rejected.map((control) => (
          <Callout key={control.key} tone="danger">
            <p>
              {_("The form does not accept what is in “{field}”.", { field: labelOf(control) })}{" "}
              {values.rejection(control)}
            </p>
            <Button size="small" onClick={() => goTo(control, true)}>
              {_("Go to the field")}
            </Button>
          </Callout>
        ))}
        {!hasSide && !(compact && values.history.undo) && caveat}
        {[...problems].map(([control, problem]) => (
          <Outcome key={control.key} of={problem}>
            <p class="muted">{labelOf(control)}</p>
          </Outcome>
        ))}
      </div>
      {hasSide && (
        <EmptyFields
          empty={fillable.filter((control) => isEmpty(control, values.valueOf(control, false)))}
          page={page}
          onShow={goTo}
        >
          {caveat}
        </EmptyFields>
      )}
      {active && (
        <FieldBar
          control={active}
          number={fillable.indexOf(active) + 1}
          count={fillable.length}
          onStep={hand.step}
          history={values.history}
        >
          {/* Each field gets an element of its own, with no limit, caret or undo of the last. */}
          {compact && <Entry key={controls.indexOf(active)} {...inputProps(active)} />}
        </FieldBar>
      )}
    </div>
  );
}

/** The field in hand, at a size for a finger. */
function Entry(props: FieldInputProps) {
  const { control } = props;
  const isTick = isToggle(control);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: FieldInput is the control
    <label class={isTick ? "fill-entry toggle" : "fill-entry"}>
      <FieldInput {...props} class={isTick ? "fill-tick" : "input"} />
      {isTick && <span dir="auto">{control.kind === "radio" ? control.choice : _("Tick")}</span>}
    </label>
  );
}

/** Acts once the page that holds the sought field is on show. */
function Seeker({ sought, arrive }: { sought: Sought; arrive(sought: Sought): void }) {
  useLayoutEffect(() => arrive(sought), [sought]);
  return null;
}

function focusIn(holder: Element | null | undefined, { selectsText }: Sought): void {
  const input = holder?.querySelector<HTMLElement>("input, textarea, select");
  input?.focus();
  if (selectsText && input instanceof HTMLInputElement) input.select();
}
