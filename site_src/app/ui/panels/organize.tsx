import arrowLeft from "lucide-static/icons/arrow-left.svg";
import arrowRight from "lucide-static/icons/arrow-right.svg";
import copy from "lucide-static/icons/copy.svg";
import filePlus from "lucide-static/icons/file-plus.svg";
import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import trash from "lucide-static/icons/trash-2.svg";
import { useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { announce } from "../announcer";
import { Button, IconButton } from "../components/button";
import { UndoButtons } from "../editor/bar";
import { shownName } from "../files/facts";
import * as edits from "../grid/arrangement";
import type { GridPage, Selection } from "../grid/model";
import { PageGrid } from "../grid/page_grid";
import { useArrangement } from "../grid/use_arrangement";
import type { PanelProps } from "../panels";
import { clamp } from "../viewer/numbers";
import type { FilePage } from "../viewer/page_list";

/** Far enough round the colour wheel that neighbours differ. */
const HUE_STEP = 137;

/** The pages of every file in one grid, to be moved, turned, copied and deleted. */
export default function OrganizePanel(props: PanelProps) {
  const { files } = props;
  const arrangement = useArrangement(props);
  const { pages, sheets, selected, loading, history } = arrangement;
  const cursor = useState(0);
  const active = clamp(cursor[0], 0, sheets.length - 1);

  const arrange = (next: edits.Sheet[], follow = sheets[active]) => {
    if (loading) return;
    arrangement.arrange(next);
    const place = follow ? next.indexOf(follow) : -1;
    if (place >= 0) cursor[1](place);
  };
  const move = (which: Selection, next: edits.Sheet[]) => {
    const first = sheets[which.has(active) ? active : Math.min(...which)] as edits.Sheet;
    arrange(next, first);
    announce(_("Moved to place {place}.", { place: next.indexOf(first) + 1 }));
  };
  const actionsOn = (which: Selection) => ({
    shift: (step: number) => move(which, edits.shifted(sheets, which, step)),
    turn: (degrees: number) => arrange(edits.turned(sheets, which, degrees)),
    duplicate: () => arrange(edits.duplicated(sheets, which)),
    remove: () => arrange(edits.without(sheets, which)),
    addBlank: () => arrange(edits.withBlanks(sheets, which)),
  });

  const onKey = (event: KeyboardEvent, columns: number) => {
    const act = actionsOn(selected.size > 0 ? selected : new Set([active]));
    const plain = {
      r: () => act.turn(event.shiftKey ? -90 : 90),
      d: act.duplicate,
      b: act.addBlank,
      delete: act.remove,
      backspace: act.remove,
    };
    const modified = {
      arrowleft: () => act.shift(-1),
      arrowright: () => act.shift(1),
      arrowup: () => act.shift(-columns),
      arrowdown: () => act.shift(columns),
      home: () => act.shift(-sheets.length),
      end: () => act.shift(sheets.length),
    };
    const keys: Record<string, () => void> =
      event.altKey || event.ctrlKey || event.metaKey ? modified : plain;
    const action = keys[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  };
  const pageAt = (place: number) => describe(sheets[place] as edits.Sheet, pages, files);

  const act = actionsOn(selected);
  const button = (icon: string, label: string, onClick: () => void) => (
    <IconButton
      kind="plain"
      {...{ icon, label }}
      aria-disabled={selected.size === 0}
      onClick={() => selected.size > 0 && onClick()}
    />
  );
  const actions = (
    <div class="grid-actions">
      {button(arrowLeft, _("Move earlier"), () => act.shift(-1))}
      {button(arrowRight, _("Move later"), () => act.shift(1))}
      {button(rotateCcw, _("Turn left"), () => act.turn(-90))}
      {button(rotateCw, _("Turn right"), () => act.turn(90))}
      {button(copy, _("Duplicate"), act.duplicate)}
      {button(trash, _("Delete"), act.remove)}
      <IconButton
        kind="plain"
        icon={filePlus}
        label={_("Add a blank page")}
        onClick={act.addBlank}
      />
      <UndoButtons {...history} />
      <Button kind="quiet" size="small" onClick={() => arrange(edits.unchanged(pages.length))}>
        {_("Reset")}
      </Button>
    </div>
  );
  return (
    <PageGrid
      {...{ pageAt, selected, cursor, onKey, actions }}
      label={_("Pages in their new order")}
      count={sheets.length}
      onSelect={arrangement.select}
      onMove={(which, gap) => move(which, edits.moved(sheets, which, gap))}
      busy={loading}
      problem={arrangement.problem}
      summary={summary(sheets, pages.length)}
      moreKeys={_(
        "Alt with an arrow key moves the pages. R turns them, D duplicates them, B adds a blank page, Delete removes them, and Ctrl+Z undoes.",
      )}
    >
      {files.length > 1 && (
        <ul class="row muted grid-legend">
          {files.map((file, index) => (
            <li key={file.id}>
              <FileMark index={index} />
              <span class="grid-note">{shownName(file)}</span>
            </li>
          ))}
        </ul>
      )}
    </PageGrid>
  );
}

function describe({ slot, turn }: edits.Sheet, pages: FilePage[], files: WorkFile[]): GridPage {
  const source = slot === null ? undefined : pages[slot];
  if (slot === null || !source) {
    return { source: null, label: _("Blank page"), caption: _("Blank"), turn };
  }
  const page = slot + 1;
  const degrees = ((turn % 360) + 360) % 360;
  const name = degrees
    ? _("Page {page}, turned {degrees}°", { page, degrees })
    : _("Page {page}", { page });
  return {
    source,
    turn,
    label: files.length > 1 ? `${name} (${shownName(source.file)})` : name,
    caption: (
      <>
        {files.length > 1 && (
          <FileMark index={files.findIndex(({ id }) => id === source.file.id)} />
        )}
        {page}
      </>
    ),
  };
}

/** A, B, … Z, A2, B2: a letter, so that it is not taken for a page's number. */
function FileMark({ index }: { index: number }) {
  const round = Math.floor(index / 26);
  return (
    <span class="grid-file-mark" style={{ "--hue": 275 + index * HUE_STEP }}>
      {String.fromCharCode(65 + (index % 26)) + (round ? round + 1 : "")}
    </span>
  );
}

function summary(sheets: edits.Sheet[], total: number): string {
  const leftOut = total - new Set(sheets.flatMap(({ slot }) => slot ?? [])).size;
  const size = ngettext(
    "The result has {count} page.",
    "The result has {count} pages.",
    sheets.length,
  );
  const note = leftOut
    ? ngettext("{count} page is left out.", "{count} pages are left out.", leftOut)
    : _("Drag pages to reorder them.");
  return `${size} ${note}`;
}
