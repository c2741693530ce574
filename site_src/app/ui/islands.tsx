/** The live parts of a page. A template marks each one's place with `data-island`. */

import { type ComponentType, createPortal, render } from "preact";
import type { Tool } from "../engine/manifest";
import { files } from "../workspace/files";
import { latestResult } from "../workspace/history";
import { isRunning } from "../workspace/jobs";

import { currentTool } from "../workspace/navigation";
import { Files } from "./files/file_list";
import { ToolForm } from "./form/tool_form";
import { Matches } from "./home/matches";
import { isResultInFront, latestSetback } from "./outcome_in_view";
import { ResultPreview, ToolPreview } from "./previews";
import { History } from "./results/history";
import { DownloadLoneFile, isLoneFile, RecentResult, Result } from "./results/result";
import { Activity, ActivityLink } from "./status/activity";
import { SiteAlerts } from "./status/engine_status";
import { JobFailure, JobStatus } from "./status/job_status";
import { Offline } from "./status/offline";
import { Pointer } from "./status/pointer";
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
  stage: () => <Stage tool={currentTool.value} />,
  side: () => (
    <>
      {currentTool.value && <ToolForm tool={currentTool.value} />}
      <Logs />
    </>
  ),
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

/** The wide column: the files and the tool's panel, or the result that was just made. */
function Stage({ tool }: { tool: Tool | null }) {
  const entry = latestResult.value;
  const lastTool = entry?.job.steps.at(-1)?.tool;
  if (!entry || !lastTool || !isResultInFront(tool)) {
    const isLone = entry && isLoneFile(entry);
    return (
      <>
        {" "}
        {isLone ? <Pointer spots={["download"]} /> : <RecentResult />}{" "}
        <Files tool={tool}>{isLone && <DownloadLoneFile />}</Files>
        {tool && <ToolPreview tool={tool} />}
      </>
    );
  }
  const made = new Set(entry.result.outputs.map(({ id }) => id));
  const saysItAll = files.value.every(({ id, state }) => made.has(id) && state === "ready");
  return (
    <>
      <Result key={entry.job.id} entry={entry} hasStartOver={saysItAll} />
      <ResultPreview key={`preview ${entry.job.id}`} tool={lastTool} result={entry.result} />
      {!saysItAll && <Files tool={tool} />}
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
