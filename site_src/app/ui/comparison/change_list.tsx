import { useEffect, useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { type Change, pageOf } from "./changes";

/** To each side of the current one. Two unrelated files differ in many thousands of places. */
const MOST_LISTED = 200;

interface ChangeListProps {
  changes: Change[];
  position: number;
  onChoose(change: Change): void;
}

export function ChangeList({ changes, position, onChoose }: ChangeListProps) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Only the list moves: `scrollIntoView` would push the buttons off a small screen.
    const [all, row] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current]")];
    if (!all || !row) return;
    const lowest = row.offsetTop + row.offsetHeight - all.clientHeight;
    all.scrollTop = Math.min(Math.max(all.scrollTop, lowest), row.offsetTop);
  }, [position]);
  const first = Math.max(position - MOST_LISTED, 0);
  return (
    <ol ref={list} class="comparison-changes" aria-label={_("Changes")}>
      {changes.slice(first, position + MOST_LISTED).map((change, at) => (
        <li key={first + at}>
          <button
            type="button"
            aria-current={first + at === position || undefined}
            onClick={() => onChoose(change)}
          >
            <span class="muted">{_("Page {number}", { number: pageOf(change) })}</span>
            <span dir="auto">
              <Words change={change} />
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function Words({ change }: { change: Change }) {
  if (change.kind === "area") return <>{_("This area looks different.")}</>;
  if (change.kind === "page") {
    return <>{change.difference.new ? _("This page was added.") : _("This page was removed.")}</>;
  }
  return (
    <>
      {change.lead} {change.old && <del>{change.old.words}</del>}{" "}
      {change.new && <ins>{change.new.words}</ins>}
    </>
  );
}
