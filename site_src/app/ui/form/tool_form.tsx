import { _, ngettext } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import {
  draftOf,
  hasDisplacedDraft,
  restoreDraft,
  targetsOf,
  visibleFields,
} from "../../workspace/drafts";
import { latestResult } from "../../workspace/history";
import { activeJob, awaitedTool, pressRun } from "../../workspace/jobs";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { mayRun } from "../leaving";
import { editOptions, isResultInFront, latestSetback } from "../outcome_in_view";
import { SignatureWarning } from "../signatures/signature_warning";
import { RunBar } from "../status/run_bar";
import { ConversionOffer } from "./conversion_offer";
import { Fields, fieldAtFault } from "./fields";
import { Presets } from "./presets";

export function ToolForm({ tool }: { tool: Tool }) {
  const fields = visibleFields(tool);
  const setback = latestSetback(tool);
  const problem = setback?.job.steps[setback.step]?.tool === tool ? setback.problem : null;
  const hasFields = tool.fields.some(({ widget }) => widget !== "panel");
  const hasResult = isResultInFront(tool);

  function submit(event: Event) {
    event.preventDefault();
    // A job that waits here has asked already.
    if (awaitedTool(activeJob.value) === tool || mayRun([tool])) pressRun(tool);
  }

  return (
    <form class="card stack" aria-label={_(tool.title)} noValidate onSubmit={submit}>
      <ConversionOffer tool={tool} />
      {hasFields && <h2>{_("Settings")}</h2>}
      {!hasFields && !hasResult && !activeJob.value && (
        <p class="muted">
          {tool.asks ? _(tool.asks.message) : _("Press the button when you are ready.")}
        </p>
      )}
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
      {!hasResult && <SignatureWarning tool={tool} />}
      <RunBar
        label={_(tool.action)}
        isSecondary={hasResult}
        setback={fieldAtFault(fields, problem) ? null : setback}
        note={describeTargets(tool)}
      />
    </form>
  );
}

/** What a press would work on, where that is not obvious. */
function describeTargets(tool: Tool): string | null {
  const targets = targetsOf(tool);
  const count = targets.length;
  const entry = latestResult.value;
  const isResult = entry?.result.outputs.some(({ id }) => id === targets[0]?.id);
  if (isResult && entry?.job.steps.at(-1)?.tool === tool) {
    return _("This runs again, on the result. To work on the earlier version, undo first.");
  }
  if (count > 0 && count < tool.minFiles) {
    const missing = tool.minFiles - count;
    return ngettext("Add {count} more file.", "Add {count} more files.", missing, {
      count: missing,
    });
  }
  return tool.eachFile && count > 1 ? _("Works on each of the {count} files.", { count }) : null;
}
