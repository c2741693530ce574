import historyIcon from "lucide-static/icons/history.svg";
import plus from "lucide-static/icons/plus.svg";
import cross from "lucide-static/icons/x.svg";
import { useRef } from "preact/hooks";
import { manifest, toolNamed, tools } from "../../engine/catalogue";
import { _ } from "../../engine/i18n";
import { visibleFields } from "../../workspace/drafts";
import { history } from "../../workspace/history";
import {
  addStep,
  editStep,
  moveStep,
  openPlan,
  type PlannedStep,
  planName,
  plannedSteps,
  removeStep,
} from "../../workspace/plan";
import { workflowFromHistory } from "../../workspace/workflow_from_history";
import { announce } from "../announcer";
import { Button, IconButton } from "../components/button";
import { Card } from "../components/card";
import { Grip } from "../components/grip";
import { ToolEmblem } from "../components/tool_link";
import { Fields } from "../form/fields";
import { latestSetback } from "../outcome_in_view";
import { Starters } from "./starters";

export function Steps() {
  const steps = plannedSteps.value;
  const actions = (
    <>
      {history.value.length > 0 && (
        <Button
          size="small"
          icon={historyIcon}
          onClick={() => openPlan(workflowFromHistory(planName.value))}
        >
          {_("Use the steps in my history")}
        </Button>
      )}
      {steps.length > 0 && (
        <Button kind="quiet" size="small" onClick={() => openPlan({ name: "", steps: [] })}>
          {_("Clear the steps")}
        </Button>
      )}
    </>
  );
  return (
    <Card title={_("Steps")} actions={actions}>
      <div class="stack">
        {steps.length > 0 && (
          <ol class="workflow-steps">
            {steps.map((step, index) => (
              <StepEditor key={step.key} step={step} index={index} count={steps.length} />
            ))}
          </ol>
        )}
        <AddStep />
        {!steps.length && <Starters />}
      </div>
    </Card>
  );
}

function StepEditor({ step, index, count }: { step: PlannedStep; index: number; count: number }) {
  const { key, tool, options, ask = [] } = step;
  const name = _(tool.title);
  const setback = latestSetback(tool);
  const problem = setback?.step === index ? setback.problem : null;
  // Whatever is for the person alone is asked for on the tool's own page, as the workflow runs.
  const fields = visibleFields(tool, options).filter(
    (field) => field.access !== "person" && !ask.includes(field.name),
  );
  return (
    <li class={problem ? "workflow-step failed" : "workflow-step"}>
      <div class="beside">
        {count > 1 && (
          <Grip name={name} index={index} count={count} onMove={(to) => moveStep(key, to)} />
        )}
        <ToolEmblem tool={tool} />
        <h3>
          {index + 1}. {name}
        </h3>
        <IconButton icon={cross} label={_("Remove {name}", { name })} onClick={() => remove(key)} />
      </div>
      <div class="stack workflow-options">
        {(tool.asks || ask.length > 0) && (
          <p class="muted">{_("The workflow will stop here and ask you to fill this in.")}</p>
        )}
        <Fields
          fields={fields}
          options={options}
          problem={problem}
          onChange={(patch) => editStep(key, patch)}
        />
        {fields
          .filter((field) => field.widget === "panel" && options[field.name])
          .map(({ name, label }) => (
            <p key={name} class="row">
              <span class="field-label">{_(label)}</span>
              {options[name] !== true && [options[name]].flat().join(", ")}
              <IconButton
                icon={cross}
                label={_("Remove {name}", { name: _(label) })}
                onClick={() => editStep(key, { [name]: null })}
              />
            </p>
          ))}
      </div>
    </li>
  );
}

function remove(key: number): void {
  removeStep(key);
  document.querySelector<HTMLElement>(".add-step select")?.focus();
}

function AddStep() {
  const select = useRef<HTMLSelectElement>(null);
  function add() {
    const tool = toolNamed(select.current?.value ?? "");
    if (!tool) return;
    addStep(tool);
    announce(_("{name} was added as the last step.", { name: _(tool.title) }));
  }
  return (
    <div class="beside add-step">
      <select class="input" aria-label={_("Tool for the next step")} ref={select}>
        {manifest.categories.map((category) => (
          <optgroup key={category.name} label={_(category.title)}>
            {tools
              .filter((tool) => tool.category === category.name)
              .map((tool) => (
                <option key={tool.name} value={tool.name}>
                  {_(tool.title)}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <Button icon={plus} onClick={add}>
        {_("Add step")}
      </Button>
    </div>
  );
}
