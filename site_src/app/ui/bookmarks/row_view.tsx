import chevron from "lucide-static/icons/chevron-right.svg";
import type { ComponentChildren } from "preact";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { UNOBSERVED } from "../file_panel";
import { withPlainDigits } from "../form/numbers";
import type { Row } from "./rows";

/** Deeper levels would leave no room for the title. */
const DEEPEST_INDENT = 6;

interface RowViewProps {
  row: Row;
  pageCount: number;
  isSelected: boolean;
  /** Null for a row that has no children. */
  isOpen: boolean | null;
  grip: ComponentChildren;
  onToggle(): void;
  onSelect(): void;
  onChange(row: Row): void;
  onKeyDown(event: KeyboardEvent): void;
}

export function RowView({ row, pageCount, isOpen, onChange, ...props }: RowViewProps) {
  const { title, level, page } = row;
  const readPage = (typed: string) => {
    const digits = withPlainDigits(typed).replace(/\D/g, "").slice(0, 6);
    return digits ? Number(digits) - 1 : null;
  };
  return (
    <li
      class={props.isSelected ? "bookmark selected" : "bookmark"}
      style={{ "--level": Math.min(level, DEEPEST_INDENT) }}
      data-row={row.id}
      onFocusIn={props.onSelect}
    >
      {isOpen === null ? (
        <span />
      ) : (
        <IconButton
          icon={chevron}
          label={_("Bookmarks under “{title}”", { title })}
          aria-expanded={isOpen}
          onClick={props.onToggle}
        />
      )}
      <input
        {...UNOBSERVED}
        class="input bookmark-title"
        aria-label={_("Title, level {level}", { level: level + 1 })}
        placeholder={_("Title")}
        value={title}
        onInput={(event) => onChange({ ...row, title: event.currentTarget.value })}
        onKeyDown={props.onKeyDown}
      />
      <input
        {...UNOBSERVED}
        class="input bookmark-page"
        inputMode="numeric"
        aria-label={_("Page of “{title}”", { title })}
        aria-invalid={page !== null && (page < 0 || page >= pageCount)}
        placeholder="–"
        value={page === null ? "" : page + 1}
        onInput={(event) => onChange({ ...row, page: readPage(event.currentTarget.value) })}
        onKeyDown={props.onKeyDown}
      />
      {props.grip}
    </li>
  );
}
