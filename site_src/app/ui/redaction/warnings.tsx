import { _, ngettext } from "../../engine/i18n";
import type { Review } from "../../engine/python_types";
import { Callout } from "../components/callout";

/** What the search found besides the matches on the pages. */
export function Warnings({ findings }: { findings: Review }) {
  const { elsewhere } = findings;
  return (
    <>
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
          {_("The file’s name holds one of the terms. Rename the result before you share it.")}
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
