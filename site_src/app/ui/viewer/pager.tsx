import chevronLeft from "lucide-static/icons/chevron-left.svg";
import chevronRight from "lucide-static/icons/chevron-right.svg";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { formatNumber } from "../format";
import { clamp } from "./numbers";

export interface Paging {
  /** From 0. */
  page: number;
  count: number;
  onPage(page: number): void;
}

export function turnTo(page: number, { count, onPage }: Paging): void {
  onPage(clamp(page, 0, count - 1));
}

/** Previous, next, and the page's number to type over. With pages in pairs, a step is longer. */
export function Pager(paging: Paging & { previous?: number; next?: number }) {
  const { page, count, previous = page - 1, next = page + 1 } = paging;
  if (count < 2) return null;
  const jump = (field: HTMLInputElement) => {
    const typed = Number.parseInt(field.value, 10);
    field.value = String(page + 1);
    if (!Number.isNaN(typed)) turnTo(typed - 1, paging);
  };
  // A button that disabled itself at the last page would drop the keyboard's focus.
  return (
    <div class="viewer-controls">
      <IconButton
        class="icon-only viewer-step"
        icon={chevronLeft}
        label={_("Previous page")}
        aria-disabled={previous < 0}
        onClick={() => turnTo(previous, paging)}
      />
      <input
        class="input viewer-page-number"
        inputMode="numeric"
        autocomplete="off"
        aria-label={_("Page shown, of {count}", { count })}
        ref={(field) => showNumber(field, page + 1)}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => jump(event.currentTarget)}
      />
      <span class="muted" aria-hidden="true">
        / {formatNumber(count)}
      </span>
      <IconButton
        class="icon-only viewer-step"
        icon={chevronRight}
        label={_("Next page")}
        aria-disabled={next >= count}
        onClick={() => turnTo(next, paging)}
      />
    </div>
  );
}

/** Only when the page has changed, so that a render does not undo a half-typed number. */
function showNumber(field: HTMLInputElement | null, number: number): void {
  if (field && field.dataset.shown !== String(number)) {
    field.value = field.dataset.shown = String(number);
  }
}
