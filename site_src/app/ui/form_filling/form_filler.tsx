import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Problem } from "../../engine/outcomes";
import type { Control } from "../../engine/python_types";
import { Callout, Outcome } from "../components/callout";
import type { FileProps } from "../file_panel";
import { PageStage } from "../viewer/page_stage";
import { isToggle, labelOf, type Value } from "./controls";
import { FieldBar } from "./field_bar";
import { FieldInput } from "./field_input";
import { useValues } from "./use_values";
import { Widget } from "./widget";

/** CSS pixels in a point, at which a form's small print can still be read on a phone. */
const LEGIBLE_SCALE = 1.25;

const narrowScreen = matchMedia("(width < 40rem)");
const isCompact = signal(narrowScreen.matches);
narrowScreen.onchange = () => {
  isCompact.value = narrowScreen.matches;
};

export function FormFiller(props: FileProps & { controls: Control[] }) {
  const { tool, file, controls } = props;
  const compact = isCompact.value;
  const values = useValues(props);
  const fillable = controls.filter((control) => !control.readOnly);
  const [active, setActive] = useState(fillable[0]);
  const [page, setPage] = useState(active?.page ?? 0);
  const [problems, setProblems] = useState<Map<Control, Problem>>(new Map());
  const root = useRef<HTMLDivElement>(null);
  const [sought, seek] = useState<{ control: Control } | null>(null);

  const goTo = (control: Control | undefined) => {
    if (!control) return;
    setActive(control);
    setPage(control.page);
    seek({ control });
  };
  const step = (by: number) =>
    goTo(fillable.at((fillable.indexOf(active as Control) + by) % fillable.length));
  const turnTo = (next: number) => {
    setPage(next);
    setActive(fillable.find((control) => control.page === next) ?? active);
  };
  const inputProps = (control: Control) => ({
    control,
    value: values.valueOf(control, control === active && !isToggle(control)),
    onChange: (value: Value) => values.enter(control, value),
    onDone: () => step(1),
  });
  // The next page may not be drawn yet, and then the browser knows nothing of its fields.
  const tabAcrossPages = (event: KeyboardEvent) => {
    if (event.key !== "Tab" || !active || !(event.target as Element).closest(".fill-widget"))
      return;
    const at = fillable.indexOf(active);
    const ahead = event.shiftKey ? fillable.slice(0, at).reverse() : fillable.slice(at + 1);
    const next = ahead.find(({ kind, key }) => kind !== "radio" || key !== active.key);
    if (!next || next.page === active.page) return;
    event.preventDefault();
    goTo(next);
  };
  const rejected = fillable.filter((it) => it !== active && values.rejection(it) !== undefined);
  const noteProblem = (control: Control, problem: Problem | null) =>
    setProblems((known) => {
      const others = [...known].filter(([other]) => other !== control);
      if (!problem && others.length === known.size) return known;
      return new Map(problem ? [...others, [control, problem]] : others);
    });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are pressed in the fields inside
    <div ref={root} class={compact ? "fill-form compact" : "fill-form"} onKeyDown={tabAcrossPages}>
      <PageStage
        file={file}
        page={page}
        paging={{ page, count: file.pageCount ?? 1, onPage: turnTo }}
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
                    onActivate={() => (compact && !isToggle(control) ? goTo : setActive)(control)}
                    onProblem={(problem) => noteProblem(control, problem)}
                  />
                ),
            )}
            {sought?.control.page === view.page && (
              <Seeker
                sought={sought}
                arrive={() => {
                  reveal(root.current, controls.indexOf(sought.control), compact);
                  seek(null);
                }}
              />
            )}
          </>
        )}
      </PageStage>
      {active && (
        <FieldBar
          control={active}
          number={fillable.indexOf(active) + 1}
          count={fillable.length}
          onStep={step}
          history={values.history}
        >
          {compact && (
            <FieldInput {...inputProps(active)} class={isToggle(active) ? "fill-tick" : "input"} />
          )}
        </FieldBar>
      )}
      <div role="alert" class="stack">
        {rejected.map((control) => (
          <Callout key={control.key} tone="danger">
            <p>
              {_("The form does not accept what is in “{field}”.", { field: labelOf(control) })}{" "}
              {values.rejection(control)}
            </p>
          </Callout>
        ))}
        {values.caveat && !(compact && values.history.undo) && <Callout>{values.caveat}</Callout>}
        {[...problems].map(([control, problem]) => (
          <Outcome key={control.key} of={problem}>
            <p class="muted">{labelOf(control)}</p>
          </Outcome>
        ))}
      </div>
    </div>
  );
}

/** Acts once the page that holds the sought field is on show. */
function Seeker({ sought, arrive }: { sought: object; arrive(): void }) {
  useLayoutEffect(arrive, [sought]);
  return null;
}

function reveal(root: Element | null, index: number, compact: boolean): void {
  const widget = root?.querySelector(`[data-control="${index}"]`);
  const holder = compact ? root?.querySelector(".fill-bar") : widget;
  holder?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  widget?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
