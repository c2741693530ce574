import x from "lucide-static/icons/x.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { Area, ShownMatch } from "../../engine/python_types";
import { previewsHidden } from "../../workspace/session";
import { Button, IconButton } from "../components/button";

const ROWS_AT_A_TIME = 100;

interface MarkListProps {
  matches: ShownMatch[];
  /** Those of the matches that are only a word of a term. */
  possible: ShownMatch[];
  dropped: ReadonlySet<string>;
  areas: Area[];
  onDrop(match: ShownMatch, isDropped: boolean): void;
  onShowMatch(match: ShownMatch): void;
  onShowArea(index: number): void;
  onRemoveArea(index: number): void;
}

/** Every drawn area and every match, each with a way to its place and a way to drop it. */
export function MarkList(props: MarkListProps) {
  const { matches, dropped, areas } = props;
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  if (matches.length + areas.length === 0) return null;
  return (
    <ul class="redact-list" aria-label={_("Marks")}>
      {areas.map((area, index) => (
        <li key={`area ${index}`}>
          <span class="redact-row">{areaName(index)}</span>
          <PageLink page={area.page} onClick={() => props.onShowArea(index)} />
          <IconButton
            icon={x}
            label={_("Remove: {item}", { item: areaName(index) })}
            onClick={() => props.onRemoveArea(index)}
          />
        </li>
      ))}
      {matches.slice(0, rows).map((match, index) => (
        <li key={match.id}>
          <label class="check redact-row">
            <input
              type="checkbox"
              checked={!dropped.has(match.id)}
              onChange={(event) => props.onDrop(match, !event.currentTarget.checked)}
            />
            <span dir="auto">{matchName(match, index)}</span>
            {props.possible.includes(match) && (
              <span class="badge warning">{_("Possible match")}</span>
            )}
          </label>
          <PageLink page={match.page} onClick={() => props.onShowMatch(match)} />
        </li>
      ))}
      {matches.length > rows && (
        <li>
          <Button kind="quiet" size="small" onClick={() => setRows(rows + ROWS_AT_A_TIME)}>
            {_("Show more matches")}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function areaName(index: number): string {
  return _("Drawn area {number}", { number: index + 1 });
}

export function matchName(match: ShownMatch, index: number): string {
  return previewsHidden.value ? _("Match {number}", { number: index + 1 }) : match.text;
}

function PageLink({ page, onClick }: { page: number; onClick(): void }) {
  return (
    <Button kind="quiet" size="small" onClick={onClick}>
      {_("Page {page}", { page: page + 1 })}
    </Button>
  );
}
