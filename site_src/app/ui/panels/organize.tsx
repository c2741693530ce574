import rotateCw from "lucide-static/icons/rotate-cw.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { announce } from "../announcer";
import * as edits from "../grid/arrangement";
import { blankPage, Legend, markedPage, unknownPage } from "../grid/file_marks";
import { type GridPage, NO_PAGES, type Selection } from "../grid/model";
import { actOnKey, OrganizeBar, type SheetActions } from "../grid/organize_bar";
import { PageGrid } from "../grid/page_grid";
import { namedPages } from "../grid/range_text";
import { useArrangement } from "../grid/use_arrangement";
import type { PanelProps } from "../panels";
import { clamp, range } from "../viewer/numbers";
import type { FilePage } from "../viewer/page_list";

const MOST_NAMED_RUNS = 6;

/** The pages of every file in one grid, to be moved, turned, copied and deleted. */
export default function OrganizePanel(props: PanelProps<"organize_pages">) {
  const { files } = props;
  const arrangement = useArrangement(props);
  const { pages, selected, history, problem } = arrangement;
  const isKnown = arrangement.sheets !== null;
  const sheets = arrangement.sheets ?? [];
  const cursor = useState(0);
  const active = clamp(cursor[0], 0, sheets.length - 1);
  /** A selection that outlives its action only so that the same button can be pressed again. */
  const used = useRef(NO_PAGES);

  /** Brings the changed place into view. `kept` are the places that stay selected. */
  const arrange = (next: edits.Sheet[], place: number, kept = NO_PAGES) => {
    if (!isKnown) return;
    used.current = kept;
    arrangement.arrange(next, kept);
    cursor[1](place);
  };
  const leaderOf = (which: Selection) => (which.has(active) ? active : Math.min(...which));
  const move = (which: Selection, next: edits.Sheet[], staysSelected: boolean) => {
    const placeOf = (at: number) => next.indexOf(sheets[at] as edits.Sheet);
    const place = placeOf(leaderOf(which));
    arrange(next, place, staysSelected ? new Set([...which].map(placeOf)) : NO_PAGES);
    announce(_("Moved to place {place}.", { place: place + 1 }));
  };
  const actionsOn = (which: Selection): SheetActions => {
    const stays = which === selected;
    const place = which.size ? leaderOf(which) : sheets.length;
    return {
      shift: (step) => move(which, edits.shifted(sheets, which, step), stays),
      turn: (by) => arrange(edits.turned(sheets, which, by), place, stays ? which : NO_PAGES),
      duplicate: () => arrange(edits.duplicated(sheets, which), place),
      remove: () => arrange(edits.without(sheets, which), place),
      addBlank: () => arrange(edits.withBlanks(sheets, which), place),
    };
  };
  const only = (place: number) => actionsOn(new Set([place]));
  const onSelect = (next: Selection, word?: string) => {
    const added = [...next].filter((place) => !selected.has(place));
    const startsAnew = selected === used.current && !word && added.length === 1;
    if (isKnown) arrangement.select(startsAnew ? new Set(added) : next);
  };
  // Keys are for the page that the keyboard is on, and for the selection only if that page is in it.
  const onKey = (event: KeyboardEvent, columns: number) => {
    const act = selected.has(active) ? actionsOn(selected) : only(active);
    if (isKnown) actOnKey(event, act, columns, sheets.length);
  };
  const onReset = () => arrangement.arrange(edits.unchanged(pages.length), NO_PAGES);
  const waiting = arrangement.isReady
    ? _("Working out the pages…")
    : _("The pages are shown once every file is open.");

  return (
    <PageGrid
      {...{ selected, onSelect, cursor, onKey, problem }}
      selectsAlone
      label={_("Pages in their new order")}
      count={isKnown ? sheets.length : pages.length}
      pageAt={(place) => (sheets[place] ? describe(sheets[place], pages, files) : unknownPage())}
      onMove={(which, gap) => move(which, edits.moved(sheets, which, gap), false)}
      busy={!isKnown}
      summary={isKnown ? summary(sheets, pages.length) : waiting}
      note={isKnown ? _("Drag pages to reorder them.") : ""}
      actions={
        <OrganizeBar count={selected.size} act={actionsOn(selected)} {...{ history, onReset }} />
      }
      tileActions={[
        {
          name: "turn",
          icon: rotateCw,
          label: _("Turn this page"),
          act: (at) => only(at).turn(90),
        },
        {
          name: "delete",
          icon: trash,
          label: _("Delete this page"),
          act: (at) => only(at).remove(),
        },
      ]}
      moreKeys={_(
        "Alt with an arrow key moves the pages. R turns them, D duplicates them, B adds a blank page, Delete removes them, and Ctrl+Z undoes.",
      )}
    >
      <Legend files={files} />
    </PageGrid>
  );
}

function describe({ slot, turn }: edits.Sheet, pages: FilePage[], files: WorkFile[]): GridPage {
  const source = slot === null ? undefined : pages[slot];
  const look = { turn, classes: "organizing" };
  if (slot === null || !source) return { ...blankPage(), ...look };
  const page = slot + 1;
  const degrees = ((turn % 360) + 360) % 360;
  const name = degrees ? _("Page {page}, turned {degrees}°", { page, degrees }) : undefined;
  return { ...markedPage(source, files, page, name), ...look };
}

function summary(sheets: edits.Sheet[], total: number): string {
  if (sheets.length === 0) return _("That is every page. At least one must stay.");
  const present = new Set(sheets.map(({ slot }) => slot));
  const gone = range(0, total).filter((slot) => !present.has(slot));
  const size = ngettext(
    "The result has {count} page.",
    "The result has {count} pages.",
    sheets.length,
  );
  const deleted = ngettext(
    "Page {pages} is left out.",
    "Pages {pages} are left out.",
    gone.length,
    {
      pages: namedPages(gone, MOST_NAMED_RUNS),
    },
  );
  return gone.length ? `${size} ${deleted}` : size;
}
