import downloadIcon from "lucide-static/icons/download.svg";
import redoIcon from "lucide-static/icons/redo-2.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import workflowIcon from "lucide-static/icons/workflow.svg";
import { _ } from "../../engine/i18n";
import { download } from "../../workspace/downloads";
import { history, historyNotice, lastStep, redo, undo, undone } from "../../workspace/history";
import { isRunning } from "../../workspace/jobs";
import type { HistoryEntry, WorkFile } from "../../workspace/model";
import { showRoute } from "../../workspace/navigation";
import { openPlan } from "../../workspace/plan";
import { workflowFromHistory } from "../../workspace/workflow_from_history";
import { freeName, saveWorkflow } from "../../workspace/workflows";
import { announce } from "../announcer";
import { Button, IconButton } from "../components/button";
import { Outcome } from "../components/callout";
import { Card } from "../components/card";
import { describeFiles } from "../files/facts";
import { jobTitle } from "../format";
import { attempt } from "../workflows/library";
import { describeSteps } from "../workflows/starters";

export function History() {
  const [done, ahead] = [history.value, undone.value.toReversed()];
  const first = done[0] ?? ahead[0];
  if (!first) return historyNotice.value && <Outcome of={historyNotice.value} />;

  const [last, next] = isRunning() ? [] : [lastStep.value, ahead[0]];
  const actions = (
    <>
      <Button
        size="small"
        icon={undoIcon}
        aria-disabled={!last}
        onClick={() => last && stepBack(last)}
      >
        {_("Undo")}
      </Button>
      <Button
        size="small"
        icon={redoIcon}
        aria-disabled={!next}
        onClick={() => next && stepOn(next)}
      >
        {_("Redo")}
      </Button>
    </>
  );
  return (
    <Card title={_("History")} actions={actions}>
      {historyNotice.value && <Outcome of={historyNotice.value} />}
      <ol class="versions">
        {!first.isRestored && (
          <Version title={_("Before these steps")} files={first.before} isCurrent={!done.length} />
        )}
        {[...done, ...ahead].map((entry, index) => (
          <Version
            key={entry.job.id}
            title={jobTitle(entry.job)}
            files={entry.result.outputs}
            isCurrent={index === done.length - 1}
            isUndone={index >= done.length}
            byAgent={entry.job.startedBy === "agent"}
          />
        ))}
      </ol>
      {done.length > 0 && (
        <Button size="small" class="save-steps" icon={workflowIcon} onClick={saveAsWorkflow}>
          {_("Save as workflow")}
        </Button>
      )}
    </Card>
  );
}

/** Saves the steps, and shows them where they can be named and edited. */
function saveAsWorkflow(): void {
  const steps = workflowFromHistory("");
  const workflow = { ...steps, name: freeName(describeSteps(steps)) };
  void attempt(() => {
    openPlan(workflow);
    saveWorkflow(workflow);
    announce(_("“{name}” was saved in this browser.", { name: workflow.name }));
  });
  showRoute("workflows/").catch(() => {});
}

export function stepBack({ job }: HistoryEntry): void {
  undo();
  announce(_("Undone: {title}.", { title: jobTitle(job) }));
}

function stepOn({ job }: HistoryEntry): void {
  redo();
  announce(_("Redone: {title}.", { title: jobTitle(job) }));
}

interface VersionProps {
  title: string;
  files: WorkFile[];
  isCurrent: boolean;
  isUndone?: boolean;
  byAgent?: boolean;
}

function Version({ title, files, isCurrent, isUndone, byAgent }: VersionProps) {
  return (
    <li
      class={isUndone ? "version undone" : "version"}
      aria-current={isCurrent ? "step" : undefined}
    >
      <div>
        <p class="version-title">
          {title} {byAgent && <span class="badge accent">{_("Agent")}</span>}{" "}
          {isUndone && <span class="badge">{_("Undone")}</span>}
        </p>
        {files.length > 0 && <p class="field-hint">{describeFiles(files)}</p>}
      </div>
      {files.length > 0 && (
        <IconButton
          icon={downloadIcon}
          label={_("Download this version: {title}", { title })}
          onClick={() => download(files)}
        />
      )}
    </li>
  );
}
