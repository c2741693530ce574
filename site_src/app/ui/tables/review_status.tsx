import { _, ngettext } from "../../engine/i18n";
import type { ShownTable } from "../../engine/python_types";
import { Busy } from "../components/progress";
import type { useReview } from "./use_review";

type StatusProps = ReturnType<typeof useReview> & { table: ShownTable | undefined };

/** What is being waited for, or else which pages the table's column lines hold on. */
export function ReviewStatus({ review, isCurrent, isBusy, shareScanned, table }: StatusProps) {
  if (isBusy) return <Busy>{progress(shareScanned, isCurrent ? review?.share_read : 1)}</Busy>;
  if (!review) return null;
  if (!review.is_chosen) return <p>{_("This page is not among those that you chose.")}</p>;
  if (!table?.rows.length) {
    return <p>{_("No table was found on this page. If there is one, draw a box around it.")}</p>;
  }
  return (
    <>
      <strong>{ngettext("{count} row", "{count} rows", table.row_count)}</strong>
      <p class={table.is_mended || table.widened_on.length ? "badge accent" : "muted"}>
        {reach(table)}
      </p>
    </>
  );
}

function reach({ is_mended, mends, widened_on, pages, page_count }: ShownTable): string {
  if (is_mended && !mends.length) return _("Your column lines from another file hold here too.");
  if (widened_on.length && !is_mended && page_count > 1)
    return _("The wider frame holds on pages {pages}.", { pages });
  return is_mended
    ? ngettext(
        "Your column lines hold on page {pages}.",
        "Your column lines hold on pages {pages}.",
        page_count,
        { pages },
      )
    : ngettext(
        "Move a column line to mend page {pages}.",
        "Move a column line to mend pages {pages} at once.",
        page_count,
        { pages },
      );
}

function progress(shareScanned: number | null, shareRead = 1): string {
  const percent = Math.round((shareScanned ?? shareRead) * 100);
  if (shareScanned !== null) return _("Reading scanned pages… {percent}%", { percent });
  return shareRead < 1
    ? _("Looking for tables… {percent}%", { percent })
    : _("Looking for tables…");
}
