/** A workflow that the person has walked away from is never left to end in silence. */

import { _ } from "../../engine/i18n";
import { activeJob, awaitedTool, cancelJob, interruptedWorkflow } from "../../workspace/jobs";
import { currentTool } from "../../workspace/navigation";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { jobTitle } from "../format";
import { pageUrl } from "../router";

export function WorkflowAlert() {
  const job = activeJob.value;
  const awaited = awaitedTool(job);
  const ended = interruptedWorkflow.value;
  if (job && awaited && awaited !== currentTool.value) {
    return (
      <Callout tone="warning">
        <p>
          {_("The workflow is waiting for you at {tool}. None of its steps is applied yet.", {
            tool: _(awaited.title),
          })}
        </p>
        <div class="toolbar">
          <a class="button small primary" href={pageUrl(awaited.url)}>
            {_("Go on with it")}
          </a>
          <Button size="small" onClick={cancelJob}>
            {_("Cancel")}
          </Button>
        </div>
      </Callout>
    );
  }
  if (!ended) return null;
  return (
    <Callout tone="warning">
      <p>
        {_("This workflow was ended, and none of its steps was applied: {steps}.", {
          steps: jobTitle(ended),
        })}
      </p>
      <Button size="small" onClick={() => (interruptedWorkflow.value = null)}>
        {_("Dismiss")}
      </Button>
    </Callout>
  );
}
