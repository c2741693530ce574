/** What the page grid shows on and around its tiles. */

import { useId } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { Button } from "../components/button";
import { range } from "../viewer/numbers";
import { inPixels } from "../viewer/pixels";
import { Thumbnail } from "../viewer/thumbnail";
import type { GridPage, Selection, SelectionWord } from "./model";
import type { Drag } from "./use_reordering";

export function TilePicture({
  page: { source, turn = 0 },
  size,
}: {
  page: GridPage;
  size: number;
}) {
  if (!source) {
    return (
      <span
        class="thumbnail grid-blank"
        style={{ ...inPixels({ width: size, height: size }), rotate: `${turn}deg` }}
      />
    );
  }
  return <Thumbnail key={`${source.file.id} ${source.page}`} {...source} size={size} turn={turn} />;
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

export function Carried({ drag, page, count }: { drag: Drag; page: GridPage; count: number }) {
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
