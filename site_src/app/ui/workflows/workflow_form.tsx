import { signal } from "@preact/signals";
import exportIcon from "lucide-static/icons/file-down.svg";
import saveIcon from "lucide-static/icons/save.svg";
import { _ } from "../../engine/i18n";
import { lastStep, undo } from "../../workspace/history";
import { filesInHand } from "../../workspace/in_hand";
import { latestJob, runWorkflow } from "../../workspace/jobs";
import type { HistoryEntry } from "../../workspace/model";
import { planAsWorkflow, planName, plannedSteps, stepsToRun } from "../../workspace/plan";
import { idsOf } from "../../workspace/store";
import { exportWorkflow, saveWorkflow, wouldReplaceAnother } from "../../workspace/workflows";
import { announce } from "../announcer";
import { Button } from "../components/button";
import { Labelled } from "../components/field";
import { namesOf } from "../files/facts";
import { FilesSummary } from "../form/press_summary";
import { mayRun } from "../leaving";
import { isResultInFront, latestSetback } from "../outcome_in_view";
import { WorkflowSignatureWarning } from "../signatures/signature_warning";
import { RunBar } from "../status/run_bar";
import { attempt } from "./library";
import { describeSteps } from "./starters";

const lastRun = signal<{ job?: string; keys: number[] }>({ keys: [] });

export function WorkflowForm() {
  const isEmpty = plannedSteps.value.length === 0;
  const plan = planAsWorkflow();
  const workflow = { ...plan, name: plan.name || describeSteps(plan) };

  const earlierRun = runToReplace();

  function submit(event: Event) {
    event.preventDefault();
    if (isEmpty) document.querySelector<HTMLElement>(".add-step select")?.focus();
    else run(earlierRun !== null);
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
      >
        {isEmpty && <p class="press-summary">{_("Add a step first.")}</p>}
        {!isEmpty && !earlierRun && <FilesSummary actedOn={filesInHand.value} isAlwaysNamed />}
        {!isEmpty && earlierRun && (
          <div class="press-summary">
            <p>
              {_("Runs again on {names}, in place of the last result.", {
                names: namesOf(
                  earlierRun.before.filter((it) => !earlierRun.leftAlone.includes(it.id)),
                ),
              })}
            </p>
            <Button kind="quiet" size="small" onClick={() => run(false)}>
              {_("Run on the result")}
            </Button>
          </div>
        )}
      </RunBar>
    </form>
  );
}

function run(replacesResult: boolean): void {
  if (!mayRun(plannedSteps.value.map(({ tool }) => tool))) return;
  if (replacesResult) undo();
  runWorkflow(stepsToRun());
  lastRun.value = { job: latestJob.value?.id, keys: plannedSteps.value.map(({ key }) => key) };
}

/** This workflow's last run, while its result is what is in hand. */
function runToReplace(): HistoryEntry | null {
  const entry = lastStep.value;
  const { job, keys } = lastRun.value;
  if (!entry || entry.job.id !== job) return null;
  const after = idsOf(entry.after).filter((id) => !entry.leftAlone.includes(id));
  const isSameWorkflow = plannedSteps.value.some(({ key }) => keys.includes(key));
  return isSameWorkflow && idsOf(filesInHand.value).join() === after.join() ? entry : null;
}
