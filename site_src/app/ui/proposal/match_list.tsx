import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { ProposedPlace } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Button } from "../components/button";

export const ROWS_AT_A_TIME = 100;

interface MatchListProps {
  places: ProposedPlace[];
  /** Those of the places that are only a word of a term. */
  possible: ProposedPlace[];
  dropped: ReadonlySet<string>;
  onDrop?(place: ProposedPlace, isDropped: boolean): void;
  onShow(place: ProposedPlace): void;
  /** Rows that come first. */
  children?: ComponentChildren;
}

/** Every match, each with a way to its place and a way to drop it. */
export function MatchList({ places, possible, dropped, onDrop, onShow, children }: MatchListProps) {
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  return (
    <ul class="proposal-list" aria-label={_("Marks")}>
      {children}
      {places.slice(0, rows).map((place, index) => (
        <li key={place.id}>
          <label class="check proposal-row">
            <input
              type="checkbox"
              checked={!dropped.has(place.id)}
              disabled={!onDrop}
              onChange={(event) => onDrop?.(place, !event.currentTarget.checked)}
            />
            <span dir="auto">{matchName(place, index)}</span>
            {place.outcome && !previewsHidden.value && <strong dir="auto">{place.outcome}</strong>}
            {possible.includes(place) && <span class="badge warning">{_("Possible match")}</span>}
          </label>
          <PageLink page={place.page} onClick={() => onShow(place)} />
        </li>
      ))}
      {places.length > rows && (
        <li>
          <Button kind="quiet" size="small" onClick={() => setRows(rows + ROWS_AT_A_TIME)}>
            {_("Show more matches")}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function matchName(place: ProposedPlace, index: number): string {
  return previewsHidden.value ? _("Match {number}", { number: index + 1 }) : place.text;
}

export function PageLink({ page, onClick }: { page: number; onClick(): void }) {
  return (
    <Button kind="quiet" size="small" onClick={onClick}>
      {_("Page {page}", { page: page + 1 })}
    </Button>
  );
}
