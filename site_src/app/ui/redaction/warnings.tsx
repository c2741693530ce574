import { _, ngettext } from "../../engine/i18n";
import type { Review } from "../../engine/python_types";
import { Callout } from "../components/callout";
import { rangeText } from "../grid/range_text";

const MOST_PAGES_NAMED = 12;

/** What the search could not do, and what it found away from the pages. */
export function Warnings({ findings }: { findings: Review }) {
  const { unsearched_pages: unsearched, ocr_pages: recognised, elsewhere } = findings;
  return (
    <>
      {unsearched.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "Page {pages} is a scan or has no text, so it cannot be searched. Draw areas on it, or run OCR first.",
            "Pages {pages} are scans or have no text, so they cannot be searched. Draw areas on them, or run OCR first.",
            unsearched.length,
            { pages: named(unsearched) },
          )}
        </Callout>
      )}
      {recognised.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "The text of page {pages} comes from OCR, which can misread words. Look it over yourself.",
            "The text of pages {pages} comes from OCR, which can misread words. Look them over yourself.",
            recognised.length,
            { pages: named(recognised) },
          )}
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

function named(pages: number[]): string {
  const runs = rangeText(pages).split(", ");
  return [
    ...runs.slice(0, MOST_PAGES_NAMED),
    ...(runs.length > MOST_PAGES_NAMED ? ["…"] : []),
  ].join(", ");
}
