import { _, ngettext } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { converterFor, takes } from "../../workspace/file_kinds";
import { filesInHand } from "../../workspace/in_hand";
import { activeJob, runWorkflow } from "../../workspace/jobs";
import type { WorkFile } from "../../workspace/model";
import { supportingFields } from "../../workspace/step_files";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { shownName } from "../files/facts";
import { latestSetback } from "../outcome_in_view";
import { JobFailure } from "../status/job_status";

/** Offers to make PDFs of the Office and text files that this tool would leave out. */
export function ConversionOffer({ tool }: { tool: Tool }) {
  const leftOut = filesInHand.value.filter((file) => isConvertible(file, tool));
  const [first] = leftOut;
  if (!first || activeJob.value) return null;
  const steps = [...Map.groupBy(leftOut, (file) => converterFor(file) as Tool)].map(
    ([converter, own]) => ({ tool: converter, options: {}, files: own.map(({ id }) => id) }),
  );
  const setback = steps.map((step) => latestSetback(step.tool)).find(Boolean);
  if (setback) return <JobFailure {...setback} />;
  const count = leftOut.length;
  return (
    <Callout>
      <p>
        {count === 1
          ? _("{name} is not a PDF yet.", { name: shownName(first) })
          : ngettext("{count} file is not a PDF yet.", "{count} files are not PDFs yet.", count, {
              count,
            })}
      </p>
      <Button size="small" onClick={() => runWorkflow(steps)}>
        {_("Convert to PDF")}
      </Button>
    </Callout>
  );
}

/** Beside a PDF, a file that one of the tool's options can take is probably meant for that. */
function isConvertible(file: WorkFile, tool: Tool): boolean {
  const hasTarget = filesInHand.value.some((other) => takes(tool.accepts, other));
  const isSupporting = supportingFields(tool).some(({ accepts }) => takes(accepts, file));
  const isLeftOut = tool.accepts.includes("pdf") && !takes(tool.accepts, file);
  return isLeftOut && !(hasTarget && isSupporting) && converterFor(file) !== undefined;
}
