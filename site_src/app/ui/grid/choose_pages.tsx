import trash from "lucide-static/icons/trash-2.svg";
import { useMemo } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import type { PanelProps } from "../panels";
import type { GridPage, Selection, SelectionWord } from "./model";
import { PageGrid } from "./page_grid";
import { useTypedPages } from "./use_typed_pages";

/** The grid of a tool whose `pages` option says what to extract, delete or rotate. */
export function ChoosePages({ tool, file, options, setOptions }: PanelProps & { file: WorkFile }) {
  const count = file.pageCount ?? 0;
  const typed = useTypedPages(options.pages, count);
  const chosen = useMemo(() => typed.slots.filter((slot) => slot !== null), [typed.slots]);
  const selected = useMemo(() => new Set(chosen), [chosen]);
  const isDeleting = tool.chosenPages === "removed";
  const degrees = Number(options.degrees ?? 0);
  const keepsOrder = tool.chosenPages === "taken" && !isAscending(chosen);

  const onSelect = (next: Selection, word?: SelectionWord) => {
    // An order that was typed on purpose is kept, and new pages follow it.
    const kept = keepsOrder && !word ? chosen.filter((page) => next.has(page)) : [];
    const added = [...next].filter((page) => kept.length === 0 || !selected.has(page));
    setOptions({ pages: typed.textFor([...kept, ...added.sort((a, b) => a - b)], word) });
  };
  const pageAt = (page: number): GridPage => ({
    source: { file, page },
    label: _("Page {page}", { page: page + 1 }),
    caption: (
      <>
        {page + 1}
        {keepsOrder && selected.has(page) && (
          <span class="grid-note">→ {chosen.indexOf(page) + 1}</span>
        )}
      </>
    ),
    // A turn to the left is shown as one, not as three quarters to the right.
    turn: selected.has(page) ? (degrees === 270 ? -90 : degrees) : 0,
    classes: isDeleting ? "deleting" : "",
  });

  return (
    <PageGrid
      {...{ count, pageAt, selected, onSelect }}
      label={isDeleting ? _("Pages to delete") : _("Chosen pages")}
      selectedIcon={isDeleting ? trash : undefined}
      busy={typed.loading}
      problem={typed.problem}
      summary={isDeleting ? deletion(selected.size, count) : choice(selected.size, count)}
    />
  );
}

function isAscending(pages: number[]): boolean {
  return pages.every((page, index) => page > (pages[index - 1] ?? -1));
}

function choice(count: number, total: number): string {
  if (count === 0) return _("No page is chosen yet.");
  return ngettext(
    "{count} page of {total} is chosen.",
    "{count} pages of {total} are chosen.",
    count,
    {
      total,
    },
  );
}

function deletion(count: number, total: number): string {
  if (count === 0) return _("Choose the pages to delete.");
  if (count === total) return _("That is every page. At least one must stay.");
  return ngettext(
    "{count} page will be deleted, leaving {left}.",
    "{count} pages will be deleted, leaving {left}.",
    count,
    { left: total - count },
  );
}
