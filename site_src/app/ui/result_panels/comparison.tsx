import chevronDown from "lucide-static/icons/chevron-down.svg";
import chevronUp from "lucide-static/icons/chevron-up.svg";
import zoomIn from "lucide-static/icons/zoom-in.svg";
import { useMemo, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { Difference } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { ChangeList } from "../comparison/change_list";
import { AGES, type Change, changesIn } from "../comparison/changes";
import { Pane } from "../comparison/pane";
import { IconButton } from "../components/button";
import { Callout } from "../components/callout";
import type { ResultPanelProps } from "../panels";
import { isNarrow } from "../screen";
import { PagePreview } from "../viewer/page_preview";

/** The changes, one at a time, each on the old page and on the new. */
export default function ComparisonPanel({ result }: ResultPanelProps<"compare_pdf">) {
  const differences = result.reports;
  const changes = useMemo(() => differences.flatMap(changesIn), [differences]);
  const [position, setPosition] = useState(0);
  const [isEnlarged, setEnlarged] = useState(isNarrow.peek());
  const current = changes[position];
  if (previewsHidden.value)
    return <p class="well muted viewer-nothing">{_("Previews are hidden.")}</p>;
  if (!current) {
    return (
      <>
        <Callout tone="success">{_("No differences were found.")}</Callout>
        <PagePreview files={result.inputs} />
      </>
    );
  }

  const onChoose = (change: Change) => setPosition(changes.indexOf(change));
  const step = (by: number) => setPosition((position + by + changes.length) % changes.length);
  return (
    <div class="comparison">
      <div class="comparison-bar">
        <Totals differences={differences} />
        <div class="comparison-steps">
          <strong role="status">
            {_("Change {number} of {count}", { number: position + 1, count: changes.length })}
          </strong>
          <IconButton icon={chevronUp} label={_("Previous change")} onClick={() => step(-1)} />
          <IconButton icon={chevronDown} label={_("Next change")} onClick={() => step(1)} />
          <IconButton
            icon={zoomIn}
            label={_("Enlarge the pages")}
            aria-pressed={isEnlarged}
            onClick={() => setEnlarged(!isEnlarged)}
          />
        </div>
      </div>
      <div class="comparison-pages">
        {AGES.map((age, index) => (
          <Pane
            key={age}
            {...{ age, current, isEnlarged, onChoose }}
            file={result.inputs[index] as WorkFile}
            changes={changes.filter((it) => it.difference === current.difference)}
          />
        ))}
      </div>
      <ChangeList {...{ changes, position, onChoose }} />
    </div>
  );
}

function Totals({ differences }: { differences: Difference[] }) {
  const total = (count: (difference: Difference) => number | undefined) =>
    differences.reduce((sum, difference) => sum + (count(difference) ?? 0), 0);
  const removed = total((difference) => difference.old?.word_count);
  const added = total((difference) => difference.new?.word_count);
  const areas = total((difference) => difference.areas.length);
  return (
    <p class="comparison-totals">
      <span class="badge">
        {ngettext("{count} page differs", "{count} pages differ", differences.length)}
      </span>
      <span class="badge danger" hidden={!removed}>
        {ngettext("{count} word removed", "{count} words removed", removed)}
      </span>
      <span class="badge success" hidden={!added}>
        {ngettext("{count} word added", "{count} words added", added)}
      </span>
      <span class="badge accent" hidden={!areas}>
        {ngettext("{count} other change", "{count} other changes", areas)}
      </span>
    </p>
  );
}
