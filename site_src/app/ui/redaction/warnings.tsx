import { _, ngettext } from "../../engine/i18n";
import type { RedactionReview } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";

/** What the search found besides the matches on the pages. */
export function Warnings({ findings }: { findings: RedactionReview }) {
  const { elsewhere, doomed_attachments: attachments } = findings;
  return (
    <>
      {findings.unmatched.length > 0 && previewsHidden.value && (
        <Callout tone="warning">
          {_("Some of the words were not found. Check their spelling.")}
        </Callout>
      )}
      {findings.possible.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "{count} word of a term also stands by itself. It stays unless you tick it in the list below.",
            "{count} words of the terms also stand by themselves. They stay unless you tick them in the list below.",
            findings.possible.length,
          )}
        </Callout>
      )}
      {findings.name_holds_term && (
        <Callout tone="warning">
          {_("The file’s name holds one of the terms. The result will be named without it.")}
        </Callout>
      )}
      {attachments > 0 && (
        <Callout tone="warning">
          {ngettext(
            "{count} attachment holds a match or cannot be checked. It will be removed.",
            "{count} attachments hold a match or cannot be checked. They will be removed.",
            attachments,
          )}
        </Callout>
      )}
      {elsewhere > 0 && (
        <Callout>
          {ngettext(
            "{count} match is in comments, fields, bookmarks or metadata. It will be removed too.",
            "{count} matches are in comments, fields, bookmarks or metadata. They will be removed too.",
            elsewhere,
          )}
        </Callout>
      )}
    </>
  );
}
