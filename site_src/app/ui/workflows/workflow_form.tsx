import exportIcon from "lucide-static/icons/file-down.svg";
import saveIcon from "lucide-static/icons/save.svg";
import { _ } from "../../engine/i18n";
import { latestJob, runWorkflow } from "../../workspace/jobs";
import { exportWorkflow, saveWorkflow, wouldReplaceAnother } from "../../workspace/workflows";
import { announce } from "../announcer";
import { Button } from "../components/button";
import { Labelled } from "../components/field";
import { mayRun } from "../leaving";
import { isResultInFront, latestSetback } from "../outcome_in_view";
import { WorkflowSignatureWarning } from "../signatures/signature_warning";
import { RunBar } from "../status/run_bar";
import { attempt } from "./library";
import { planAsWorkflow, planName, plannedSteps, stepsToRun } from "./plan";
import { describeSteps } from "./starters";

export function WorkflowForm() {
  const isEmpty = plannedSteps.value.length === 0;
  const plan = planAsWorkflow();
  const workflow = { ...plan, name: plan.name || describeSteps(plan) };

  function submit(event: Event) {
    event.preventDefault();
    if (isEmpty) document.querySelector<HTMLElement>(".add-step select")?.focus();
    else if (mayRun(plannedSteps.value.map(({ tool }) => tool))) runWorkflow(stepsToRun());
  }

  function save() {
    const question = _("Replace the saved workflow “{name}”?", { name: workflow.name });
    if (wouldReplaceAnother(workflow) && !confirm(question)) return;
    saveWorkflow(workflow);
    announce(_("“{name}” was saved in this browser.", { name: workflow.name }));
  }

  return (
    <form class="card stack" aria-label={_("This workflow")} noValidate onSubmit={submit}>
      <h2>{_("This workflow")}</h2>
      <Labelled label={_("Name")}>
        {(control) => (
          <input
            {...control}
            class="input"
            autocomplete="off"
            value={planName.value}
            onInput={(event) => {
              planName.value = event.currentTarget.value;
            }}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        )}
      </Labelled>
      <div class="toolbar">
        <Button size="small" icon={saveIcon} disabled={isEmpty} onClick={() => attempt(save)}>
          {_("Save")}
        </Button>
        <Button
          size="small"
          icon={exportIcon}
          disabled={isEmpty}
          onClick={() => exportWorkflow(workflow)}
        >
          {_("Export")}
        </Button>
      </div>
      <WorkflowSignatureWarning steps={stepsToRun()} />
      <RunBar
        label={_("Run the workflow")}
        isSecondary={isResultInFront(null)}
        setback={latestSetback(null)}
        note={isEmpty && !latestJob.value ? _("Add a step first.") : null}
      />
    </form>
  );
}
