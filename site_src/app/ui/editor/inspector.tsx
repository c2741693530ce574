/** What an editor shows in the side panel. */

import trash from "lucide-static/icons/trash-2.svg";
import type { ComponentChildren } from "preact";
import { _ } from "../../engine/i18n";
import { IconButton } from "../components/button";
import { isSheetUp } from "../desk/drawers";
import { SelectionSettings } from "../desk/selection";
import { isNarrow } from "../screen";

interface InspectorProps {
  /** Names the selected item, or else the instrument in hand or the list. */
  title: string;
  /** Of the selected item. No control is ever handed on from one item to the next. */
  itemId?: string;
  onRemove?(): void;
  /** On a phone, it takes the room that it needs instead of one row. */
  isTall?: boolean;
  children?: ComponentChildren;
}

/** A card beside the page. On a phone it is a row of one height, so the page never moves for it. */
export function Inspector({ title, itemId, onRemove, isTall, children }: InspectorProps) {
  // Only a selection is a reason to open a side panel that the person has closed.
  if (!itemId && !isNarrow.value && !isSheetUp.value) return null;
  return (
    <SelectionSettings key={itemId}>
      <section class={`card stack inspector ${isTall ? "tall" : ""}`} aria-label={title}>
        <h2>{title}</h2>
        <div class="inspector-body">{children}</div>
        {onRemove && <IconButton icon={trash} label={_("Remove")} onClick={onRemove} />}
      </section>
    </SelectionSettings>
  );
}

interface PlacedListProps<Item> {
  items: Item[];
  /** Shown while there are none. */
  hint: string;
  onShow(item: Item): void;
}

/** What has been placed or changed so far, each a press from its page. */
export function PlacedList<Item extends { id: string; label: string; page: number }>(
  props: PlacedListProps<Item>,
) {
  if (props.items.length === 0) return <p class="muted">{props.hint}</p>;
  return (
    <ul class="placed-list">
      {props.items
        .toSorted((one, other) => one.page - other.page)
        .map((item) => (
          <li key={item.id}>
            <button type="button" onClick={() => props.onShow(item)}>
              <bdi>{item.label}</bdi>{" "}
              <span class="muted">{_("Page {page}", { page: item.page + 1 })}</span>
            </button>
          </li>
        ))}
    </ul>
  );
}
