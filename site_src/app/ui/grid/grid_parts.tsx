/** What the page grid shows on and around its tiles. */

import check from "lucide-static/icons/check.svg";
import grip from "lucide-static/icons/grip-vertical.svg";
import zoomIn from "lucide-static/icons/zoom-in.svg";
import { useId } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { Button } from "../components/button";
import { Icon } from "../components/icon";
import { range } from "../viewer/numbers";
import { inPixels } from "../viewer/pixels";
import { Thumbnail } from "../viewer/thumbnail";
import type { GridPage, Selection, SelectionWord, TileAction } from "./model";
import type { Drag } from "./use_reordering";

type Pictured = Pick<GridPage, "source" | "turn">;

export function TilePicture({
  page: { source, turn = 0 },
  size,
}: {
  page: Pictured;
  size: number;
}) {
  if (!source) {
    return (
      <span
        class={source === null ? "thumbnail grid-blank" : "thumbnail grid-unknown"}
        style={{ ...inPixels({ width: size, height: size }), rotate: `${turn}deg` }}
      />
    );
  }
  return <Thumbnail key={`${source.file.id} ${source.page}`} {...source} size={size} turn={turn} />;
}

interface TileMarksProps {
  onSelect?: unknown;
  onMove?: unknown;
  selectedIcon?: string;
  tileActions?: TileAction[];
}

/** For a pointer only: a list's option can hold no buttons, and each of these has a key. */
export function TileMarks({ onSelect, onMove, selectedIcon, tileActions = [] }: TileMarksProps) {
  const mark = (name: string, icon: string, title?: string) => (
    <span key={name} class={`grid-mark grid-${name}`} title={title}>
      <Icon svg={icon} />
    </span>
  );
  return (
    <>
      {onSelect && mark("tick", selectedIcon ?? check)}
      {mark("enlarge", zoomIn, _("Large view"))}
      {onMove && mark("grip", grip)}
      {tileActions.map(({ name, icon, label }) => mark(name, icon, label))}
    </>
  );
}

interface SelectorsProps {
  count: number;
  selected: Selection;
  onSelect(selected: Selection, word?: SelectionWord): void;
  selectLabel?: string;
}

export function Selectors({ count, selected, onSelect, selectLabel }: SelectorsProps) {
  const labelId = useId();
  const button = (label: string, test: (index: number) => boolean, word?: SelectionWord) => (
    <Button size="small" onClick={() => onSelect(new Set(range(0, count).filter(test)), word)}>
      {label}
    </Button>
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a legend cannot sit in the row
    <div class="grid-selectors" role="group" aria-labelledby={labelId}>
      <span id={labelId} class="muted">
        {selectLabel ?? _("Select")}
      </span>
      {button(_("All"), () => true, "all")}
      {button(_("None"), () => false)}
      {button(_("Odd"), (index) => index % 2 === 0, "odd")}
      {button(_("Even"), (index) => index % 2 === 1, "even")}
      {button(_("Invert"), (index) => !selected.has(index))}
    </div>
  );
}

export function Carried({ drag, page, count = 1 }: { drag: Drag; page: Pictured; count?: number }) {
  return (
    <div class="grid-carried" style={inPixels({ left: drag.x, top: drag.y })} aria-hidden="true">
      <TilePicture page={page} size={64} />
      {count > 1 && (
        <span class="badge accent">{ngettext("{count} page", "{count} pages", count)}</span>
      )}
    </div>
  );
}

export function Hints({ id, moreKeys }: { id: string; moreKeys: string | undefined }) {
  return (
    <>
      <p class="muted grid-touch-hint">
        {_("Tap a page, then hold another to select all between.")}
      </p>
      <details class="fold viewer-keys">
        <summary>{_("Keyboard")}</summary>
        <p id={id}>
          {_(
            "The arrow keys go from page to page. Space selects, Shift extends the selection, and Enter shows the page large.",
          )}{" "}
          {moreKeys}
        </p>
      </details>
    </>
  );
}
