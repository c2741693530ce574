import { _, ngettext } from "../../engine/i18n";
import type { Proposal } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import { firstFew, namedPages } from "../grid/range_text";

const MOST_NAMED = 12;

/** What the search did not find, and where it could not look. */
export function SearchWarnings({ of: found }: { of: Proposal }) {
  const { unmatched, unsearched_pages: unsearched, ocr_pages: recognised } = found;
  return (
    <>
      {unmatched.length > 0 && !previewsHidden.value && (
        <Callout tone="warning">
          {_("Not found: {terms}.", {
            terms: firstFew(
              unmatched.map((it) => `“${it}”`),
              MOST_NAMED,
            ),
          })}
        </Callout>
      )}
      {unsearched.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "Page {pages} has no text that could be read, so it was not searched.",
            "Pages {pages} have no text that could be read, so they were not searched.",
            unsearched.length,
            { pages: namedPages(unsearched, MOST_NAMED) },
          )}
        </Callout>
      )}
      {recognised.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "The text of page {pages} comes from OCR, which can misread words. Look it over yourself.",
            "The text of pages {pages} comes from OCR, which can misread words. Look them over yourself.",
            recognised.length,
            { pages: namedPages(recognised, MOST_NAMED) },
          )}
        </Callout>
      )}
    </>
  );
}
