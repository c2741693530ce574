import { engineStatus } from "../../engine/engine";
import { _, say } from "../../engine/i18n";
import { cancelJob, latestJob } from "../../workspace/jobs";
import type { Job } from "../../workspace/model";
import { Button } from "../components/button";
import { Callout, Outcome } from "../components/callout";
import { ProgressBar } from "../components/progress";
import { shownName } from "../files/facts";
import { jobTitle } from "../format";
import type { Setback } from "../outcome_in_view";
import { EngineProgress } from "./engine_status";

/** Such as "Step 2 of 3: Rotate pages", or only the tool's title for a job of one step. */
export function stepTitle({ steps }: Job, index: number): string {
  const title = _(steps[index]?.tool.title ?? "");
  return steps.length > 1
    ? _("Step {step} of {count}: {title}", { step: index + 1, count: steps.length, title })
    : title;
}

/** The job that runs or waits, whichever page it was started on. */
export function JobStatus() {
  const job = latestJob.value;
  if (job?.state.status === "waiting") return <Waiting job={job} step={job.state.step} />;
  if (job?.state.status !== "running") return null;

  const { done, total } = job.state.progress.value;
  const title = stepTitle(job, job.state.step);
  const isStarting = engineStatus.value.state === "starting";
  return (
    <div class="job">
      <div class="row">
        <p>
          <strong>{title}</strong>
          <br />
          <span class="muted">
            {total > 1 ? _("{done} of {total} done", { done, total }) : _("Working…")}
          </span>
        </p>
        <Cancel />
      </div>
      {isStarting ? (
        <EngineProgress />
      ) : (
        <ProgressBar label={title} fraction={total > 1 ? done / total : null} />
      )}
    </div>
  );
}

function Waiting({ job, step }: { job: Job; step: number }) {
  return (
    <Callout tone="warning">
      {job.steps.length > 1 && <strong>{stepTitle(job, step)}</strong>}
      {"problem" in job.state && <p>{say(job.state.problem.message)}</p>}
      {job.steps.length > 1 && <p class="muted">{jobTitle(job)}</p>}
      <Cancel />{" "}
    </Callout>
  );
}

function Cancel() {
  function cancel() {
    cancelJob();
    document.querySelector<HTMLElement>('main [type="submit"]')?.focus();
  }
  return (
    <Button size="small" onClick={cancel}>
      {_("Cancel")}
    </Button>
  );
}

/** Why the latest job made nothing. */
export function JobFailure({ job, step, problem, file }: Setback) {
  const where = [job.steps.length > 1 && stepTitle(job, step), file && shownName(file)].filter(
    Boolean,
  );
  return <Outcome of={problem} heading={where.join(" · ")} />;
}
