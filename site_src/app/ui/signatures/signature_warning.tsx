import { _, ngettext } from "../../engine/i18n";
import type { Options, Tool } from "../../engine/manifest";
import { draftOf, filesActedOn } from "../../workspace/drafts";
import { filesInHand } from "../../workspace/in_hand";
import type { Step, WorkFile } from "../../workspace/model";
import { defaultTargets } from "../../workspace/step_files";
import { Callout } from "../components/callout";
import { namesOf } from "../files/facts";

/** Before a tool runs on a signed file: what will become of the signature. */
export function SignatureWarning({ tool }: { tool: Tool }) {
  const signed = filesActedOn(tool).filter((file) => file.signaturesPermit);
  if (tool.exports || tool.keepsBytes || !signed.length) return null;
  const losing = signed.filter((file) => !keepsSignatures(tool, draftOf(tool), file));
  if (!losing.length)
    return (
      <Callout>{_("The change will be appended, to keep the signatures that are there.")}</Callout>
    );
  if (tool.appends?.change !== "signature") return <Loss losing={losing} />;
  return (
    <Callout tone="warning">
      {_("{names} permits no further signature.", { names: namesOf(losing) })}
    </Callout>
  );
}

/** The same, for the steps of a workflow. */
export function WorkflowSignatureWarning({ steps }: { steps: Step[] }) {
  const [first] = steps;
  const losing = (first ? defaultTargets(first, filesInHand.value) : []).filter(
    (file) =>
      file.signaturesPermit &&
      steps.some(({ tool, options }) => !tool.exports && !keepsSignatures(tool, options, file)),
  );
  return losing.length ? <Loss losing={losing} /> : null;
}

function Loss({ losing }: { losing: WorkFile[] }) {
  return (
    <Callout tone="warning">
      {ngettext(
        "{names} has a digital signature, which the result will not have. Keep the original.",
        "{names} have digital signatures, which the result will not have. Keep the originals.",
        losing.length,
        { names: namesOf(losing) },
      )}
    </Callout>
  );
}

function keepsSignatures({ appends, keepsBytes }: Tool, options: Options, file: WorkFile): boolean {
  if (keepsBytes) return true;
  if (!appends || (appends.unless && options[appends.unless])) return false;
  return file.signaturesPermit?.includes(appends.change) ?? true;
}
