import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { useMemo } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { ToolsOfPanel } from "../../engine/python_types";
import type { FileProps } from "../file_panel";
import { optionsIf } from "../panels";
import { type GridPage, NO_PAGES, type Selection, type SelectionWord } from "./model";
import { aboutOtherFiles } from "./one_file";
import { PageGrid } from "./page_grid";
import { namedPages } from "./range_text";
import { textFor, useTypedPages } from "./use_typed_pages";
import { useUntouched } from "./use_untouched";

const MOST_NAMED_RUNS = 6;

/** The grid of a tool whose `pages` option says what to extract, delete or rotate. */
export function ChoosePages(props: FileProps<ToolsOfPanel["page_grid"]>) {
  const { tool, file, options, setOptions } = props;
  const count = file.pageCount ?? 0;
  const typed = useTypedPages(options.pages, count);
  const chosen = useMemo(() => typed.slots.filter((slot) => slot !== null), [typed.slots]);
  const distinct = useMemo(() => new Set(chosen), [chosen]);
  const [isUntouched, touch] = useUntouched(props, ["pages"]);
  const selected = isUntouched ? NO_PAGES : distinct;
  const isDeleting = tool.chosenPages === "removed";
  // A turn to the left is shown as one, not as three quarters to the right.
  const degrees = optionsIf("rotate_pages", props)?.degrees ?? 0;
  const turn = degrees === 270 ? -90 : degrees;
  const isSeparate = optionsIf("extract_pages", props)?.separate === true;
  const keepsOrder = tool.chosenPages === "taken" && !isAscending(chosen);

  const onSelect = (next: Selection, word?: SelectionWord) => {
    // An order that was typed on purpose is kept, and new pages follow it.
    const kept = keepsOrder && !word ? chosen.filter((page) => next.has(page)) : [];
    const added = [...next].filter((page) => kept.length === 0 || !selected.has(page));
    touch();
    setOptions({ pages: textFor([...kept, ...added.sort((a, b) => a - b)], count, word) });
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
    turn: selected.has(page) ? turn : 0,
    classes: isDeleting ? "deleting" : "",
  });
  const summary = () => {
    if (typed.loading) return _("Working out the pages…");
    if (isDeleting) return deletion(distinct.size, count);
    return turn ? turning(distinct, count, turn) : taking(chosen, count, isSeparate);
  };

  return (
    <PageGrid
      {...{ count, pageAt, selected, onSelect }}
      label={isDeleting ? _("Pages to delete") : _("Chosen pages")}
      selectedIcon={isDeleting ? trash : turn ? (turn < 0 ? rotateCcw : rotateCw) : undefined}
      busy={typed.loading}
      problem={typed.problem}
      summary={`${summary()} ${aboutOtherFiles(props, "pages")}`}
      note={
        isUntouched && count > 1 && chosen.length ? _("Choose a page to turn only that one.") : ""
      }
    />
  );
}

function isAscending(pages: number[]): boolean {
  return pages.every((page, index) => page > (pages[index - 1] ?? -1));
}

function turning(chosen: Selection, total: number, turn: number): string {
  if (chosen.size === 0) return _("No page of this file is chosen.");
  const way = {
    [-90]: _("to the left"),
    90: _("to the right"),
    180: _("upside down"),
  }[turn] as string;
  if (chosen.size === total && total > 1) return _("Every page will be turned {way}.", { way });
  const ascending = [...chosen].sort((one, other) => one - other);
  return ngettext(
    "Page {pages} will be turned {way}, and no other.",
    "Pages {pages} will be turned {way}, and no others.",
    chosen.size,
    { pages: namedPages(ascending, MOST_NAMED_RUNS), way },
  );
}

function taking(chosen: number[], total: number, separately: boolean): string {
  if (chosen.length === 0) return _("No page of this file is chosen.");
  const count = new Set(chosen).size;
  const choice = ngettext(
    "{count} page of {total} is chosen.",
    "{count} pages of {total} are chosen.",
    count,
    { total },
  );
  const made = separately
    ? ngettext("This makes {count} file.", "This makes {count} files.", count)
    : ngettext("The result has {count} page.", "The result has {count} pages.", chosen.length);
  return separately || chosen.length > count ? `${choice} ${made}` : choice;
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
