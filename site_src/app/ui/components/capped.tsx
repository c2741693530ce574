import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "./button";

interface CappedProps<Item> {
  items: Item[];
  limit: number;
  children(shown: Item[]): ComponentChildren;
}

/** Draws only the start of a long list until the rest is asked for. */
export function Capped<Item>({ items, limit, children }: CappedProps<Item>) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? items : items.slice(0, limit);
  return (
    <>
      {children(shown)}
      {shown.length < items.length && (
        <Button size="small" class="show-all" onClick={() => setWhole(true)}>
          {_("Show all {count}", { count: items.length })}
        </Button>
      )}
    </>
  );
}
