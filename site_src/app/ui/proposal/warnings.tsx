import { _, ngettext } from "../../engine/i18n";
import type { Proposal } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import { rangeText } from "../grid/range_text";

const MOST_NAMED = 12;

/** What the search did not find, and where it could not look. */
export function SearchWarnings({ of: found }: { of: Proposal }) {
  const { unmatched, unsearched_pages: unsearched, ocr_pages: recognised } = found;
  return (
    <>
      {unmatched.length > 0 && !previewsHidden.value && (
        <Callout tone="warning">
          {_("Not found: {terms}.", { terms: firstFew(unmatched.map((it) => `“${it}”`)) })}
        </Callout>
      )}
      {unsearched.length > 0 && (
        <Callout tone="warning">
          {ngettext(
            "Page {pages} has no text that could be read, so it was not searched.",
            "Pages {pages} have no text that could be read, so they were not searched.",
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
    </>
  );
}

function named(pages: number[]): string {
  return firstFew(rangeText(pages).split(", "));
}

function firstFew(items: string[]): string {
  return [...items.slice(0, MOST_NAMED), ...(items.length > MOST_NAMED ? ["…"] : [])].join(", ");
}
