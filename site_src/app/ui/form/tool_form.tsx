import { _ } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import {
  draftOf,
  hasDisplacedDraft,
  restoreDraft,
  targetsOf,
  visibleFields,
} from "../../workspace/drafts";
import { activeJob, awaitedTool, pressRun } from "../../workspace/jobs";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { ToolEmblem } from "../components/tool_link";
import { mayRun } from "../leaving";
import { editOptions, latestSetback } from "../outcome_in_view";
import { SignatureWarning } from "../signatures/signature_warning";
import { RunBar } from "../status/run_bar";
import { ConversionOffer } from "./conversion_offer";
import { Fields, fieldAtFault } from "./fields";
import { Presets } from "./presets";
import { PressSummary } from "./press_summary";

export function ToolForm({ tool }: { tool: Tool }) {
  const fields = visibleFields(tool);
  const setback = latestSetback(tool);
  const problem = setback?.job.steps[setback.step]?.tool === tool ? setback.problem : null;
  const hasFields = tool.fields.some(({ widget }) => widget !== "panel");

  function submit(event: Event) {
    event.preventDefault();
    // A job that waits here has asked already.
    if (awaitedTool(activeJob.value) === tool || mayRun([tool])) pressRun(tool);
  }

  return (
    <form class="card stack" aria-label={_(tool.title)} noValidate onSubmit={submit}>
      <div class="tool-intro">
        <ToolEmblem tool={tool} />
        <p>{_(tool.summary)}</p>
      </div>
      <ConversionOffer tool={tool} />
      {hasFields && <h2 class="settings-heading">{_("Settings")}</h2>}
      {!hasFields && tool.asks && !activeJob.value && <p class="muted">{_(tool.asks.message)}</p>}
      {hasDisplacedDraft(tool) && (
        <Callout>
          <p>{_("An agent filled in this form. What you had typed is kept.")}</p>
          <Button size="small" onClick={() => restoreDraft(tool)}>
            {_("Restore my settings")}
          </Button>
        </Callout>
      )}
      <Presets tool={tool} />
      <Fields
        fields={fields}
        options={draftOf(tool)}
        targets={targetsOf(tool)}
        problem={problem}
        onChange={(patch) => editOptions(tool, patch)}
      />
      <SignatureWarning tool={tool} />
      <RunBar label={_(tool.action)} setback={fieldAtFault(fields, problem) ? null : setback}>
        <PressSummary tool={tool} />
      </RunBar>
    </form>
  );
}
