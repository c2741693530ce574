/** The live parts of a page. A template marks each one's place with `data-island`. */

import { type ComponentType, createPortal, Fragment, render } from "preact";
import { latestResult } from "../workspace/history";
import { isRunning } from "../workspace/jobs";
import { currentTool } from "../workspace/navigation";
import { Side } from "./desk/side";
import { Toolbar } from "./desk/toolbar";
import { Files } from "./files/file_list";
import { Matches } from "./home/matches";
import { hasWorkspace } from "./leaving";
import { isResultInFront, latestSetback } from "./outcome_in_view";
import { ResultPreview, Stage } from "./previews";
import { History } from "./results/history";
import { RecentResult, Result } from "./results/result";
import { Activity, ActivityLink } from "./status/activity";
import { SiteAlerts } from "./status/engine_status";
import { JobFailure, JobStatus } from "./status/job_status";
import { Offline } from "./status/offline";
import { Library } from "./workflows/library";
import { Steps } from "./workflows/steps";
import { WorkflowForm } from "./workflows/workflow_form";

const ISLANDS: Record<string, ComponentType> = {
  alerts: SiteAlerts,
  agent: ActivityLink,
  offline: Offline,
  logs: Logs,
  matches: Matches,
  files: () => <Files />,
  recent: Recent,
  desk: () => (
    <>
      <Files />
      <Recent />
      <Logs />
    </>
  ),
  toolbar: Toolbar,
  stage: () =>
    currentTool.value && hasWorkspace() ? <Stage tool={currentTool.value} /> : <Files />,
  side: () => currentTool.value && <Side tool={currentTool.value} />,
  "workflow-stage": WorkflowStage,
  "workflow-steps": Steps,
  "workflow-side": () => (
    <>
      <WorkflowForm />
      <Library />
      <Logs />
    </>
  ),
};

/** One tree for all the islands: each root would count its generated ids from the start. */
const root = document.createElement("div");

export function mount(): void {
  const portals = [...document.querySelectorAll<HTMLElement>("[data-island]")].map((place) => {
    const Island = ISLANDS[place.dataset.island ?? ""];
    return Island && createPortal(<Island />, place);
  });
  render(portals, root);
}

export function unmount(): void {
  render(null, root);
}

/** The files that a workflow will run on, under the result that one has just made. */
function WorkflowStage() {
  const entry = latestResult.value;
  const lastTool = entry?.job.steps.at(-1)?.tool;
  return (
    <>
      {entry && lastTool && isResultInFront(null) ? (
        <Fragment key={entry.job.id}>
          <Result entry={entry} />
          <ResultPreview tool={lastTool} result={entry.result} />
        </Fragment>
      ) : (
        <RecentResult />
      )}
      <Files />
    </>
  );
}

function Logs() {
  return (
    <>
      <History />
      <Activity />
    </>
  );
}

/** What is going on in the workspace, for the pages that have no form. */
function Recent() {
  const setback = latestSetback(null);

  return (
    <>
      {setback && <JobFailure {...setback} />}
      {isRunning() && (
        <div class="card">
          <JobStatus />
        </div>
      )}
      <RecentResult />
    </>
  );
}
