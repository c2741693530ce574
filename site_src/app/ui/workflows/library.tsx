import { signal } from "@preact/signals";
import importIcon from "lucide-static/icons/file-up.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { _, say } from "../../engine/i18n";
import { type Problem, problemOf } from "../../engine/outcomes";
import { openPlan } from "../../workspace/plan";
import {
  deleteWorkflow,
  importWorkflow,
  type SavedWorkflow,
  savedWorkflows,
} from "../../workspace/workflows";
import { announce } from "../announcer";
import { Button, IconButton } from "../components/button";
import { Outcome } from "../components/callout";
import { Card } from "../components/card";
import { FileButton } from "../components/file_button";
import { describeSteps } from "./starters";

const problem = signal<Problem | null>(null);

/** Does something with stored workflows, and shows the cause if it cannot be done. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    problem.value = null;
    await action();
  } catch (error) {
    problem.value = problemOf(error);
    announce(say(problem.value.message));
  }
}

export function Library() {
  const read = ([file]: File[]) => file && attempt(async () => open(await importWorkflow(file)));

  const actions = (
    <FileButton icon={importIcon} accept=".json,application/json" onPick={read}>
      {_("Import")}
    </FileButton>
  );
  return (
    <Card title={_("Saved workflows")} actions={actions}>
      {problem.value && <Outcome of={problem.value} />}
      {savedWorkflows.value.length ? (
        <ul class="saved-workflows">
          {savedWorkflows.value.map((workflow) => (
            <Saved key={workflow.name} workflow={workflow} />
          ))}
        </ul>
      ) : (
        <p class="muted">{_("Workflows that you save are kept here, in this browser.")}</p>
      )}
    </Card>
  );
}

function open(workflow: SavedWorkflow): void {
  openPlan(workflow);
  announce(_("“{name}” is open.", { name: workflow.name }));
}

function Saved({ workflow }: { workflow: SavedWorkflow }) {
  const { name } = workflow;
  return (
    <li class="saved-workflow">
      <div class="file-words">
        <p class="file-name">{name}</p>
        <p class="field-hint">{describeSteps(workflow)}</p>
      </div>
      <Button
        size="small"
        aria-label={_("Open {name}", { name })}
        onClick={() => attempt(() => open(workflow))}
      >
        {_("Open")}
      </Button>
      <IconButton
        icon={trash}
        label={_("Delete {name}", { name })}
        onClick={() =>
          confirm(_("Delete the workflow “{name}”?", { name })) &&
          attempt(() => deleteWorkflow(name))
        }
      />
    </li>
  );
}
