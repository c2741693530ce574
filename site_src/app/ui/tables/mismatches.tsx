import { useEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { ShownMismatch } from "../../engine/python_types";
import { Button } from "../components/button";

interface MismatchesProps {
  mismatches: ShownMismatch[];
  chosen: number | undefined;
  onChoose(at: number, mismatch: ShownMismatch): void;
}

/** The file's cells that do not add up. Each leads to its place on its page. */
export function Mismatches({ mismatches, chosen, onChoose }: MismatchesProps) {
  if (!mismatches.length) return null;
  return (
    <div class="table-mismatches">
      <strong>{_("These do not add up:")}</strong>
      {mismatches.map((mismatch, at) => (
        <Button
          key={at}
          size="small"
          aria-pressed={at === chosen}
          onClick={() => onChoose(at, mismatch)}
        >
          <bdi>{mismatch.text}</bdi>
          <span class="muted">{_("Page {number}", { number: mismatch.page + 1 })}</span>
        </Button>
      ))}
    </div>
  );
}

/** A ref for an element that comes into view whenever it becomes the chosen one. */
export function useShownWhenChosen<Shown extends HTMLElement>(chosen: unknown) {
  const element = useRef<Shown>(null);
  useEffect(() => {
    if (chosen) element.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return element;
}

/** Over the cell on the page, among its table's lines. */
export function MismatchMark({ place, isChosen }: ShownMismatch & { isChosen: boolean }) {
  return (
    <span
      ref={useShownWhenChosen<HTMLSpanElement>(isChosen)}
      class={isChosen ? "table-mismatch chosen" : "table-mismatch"}
      style={{
        insetInlineStart: `${place.left * 100}%`,
        insetBlockStart: `${place.top * 100}%`,
        inlineSize: `${place.width * 100}%`,
        blockSize: `${place.height * 100}%`,
      }}
    />
  );
}
