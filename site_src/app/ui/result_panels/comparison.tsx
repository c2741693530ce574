import { useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { Difference, Side } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import type { Box } from "../editor/model";
import type { ResultPanelProps } from "../panels";
import { Failure } from "../viewer/failure";
import { Pager } from "../viewer/pager";
import { useClientSize } from "../viewer/use_client_size";
import { usePagePicture } from "../viewer/use_page_picture";

type Age = "old" | "new";
const AGES: Age[] = ["old", "new"];

/** Each pair of pages that differ, side by side. */
export default function ComparisonPanel({ result }: ResultPanelProps) {
  const differences = result.reports as Difference[];
  const [position, onPage] = useState(0);
  const shown = differences[position] ?? differences[0];
  if (previewsHidden.value)
    return <p class="well muted viewer-nothing">{_("Previews are hidden.")}</p>;
  if (!shown) return <Callout tone="success">{_("No differences were found.")}</Callout>;
  return (
    <div class="viewer">
      <div class="toolbar">
        <Totals differences={differences} />
        <div class="push">
          <Pager page={position} count={differences.length} onPage={onPage} />
        </div>
      </div>
      <div class="comparison">
        {AGES.map((age, index) => (
          <Column key={age} age={age} file={result.inputs[index] as WorkFile} difference={shown} />
        ))}
      </div>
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
      <strong>
        {ngettext("{count} page differs", "{count} pages differ", differences.length)}
      </strong>
      <span class="badge danger">
        {ngettext("{count} word removed", "{count} words removed", removed)}
      </span>
      <span class="badge success">
        {ngettext("{count} word added", "{count} words added", added)}
      </span>
      <span class="badge accent">
        {ngettext("{count} other change", "{count} other changes", areas)}
      </span>
    </p>
  );
}

function Column({ age, file, difference }: { age: Age; file: WorkFile; difference: Difference }) {
  const side = difference[age];
  if (!side) {
    const absence = age === "old" ? _("This page was added.") : _("This page was removed.");
    return <p class="well muted viewer-nothing">{absence}</p>;
  }
  const placeholders = { name: file.name, page: side.page + 1 };
  const Passage = age === "old" ? "del" : "ins";
  return (
    <div class={`comparison-side ${age}`}>
      <h3>
        {age === "old"
          ? _("Old: {name}, page {page}", placeholders)
          : _("New: {name}, page {page}", placeholders)}
      </h3>
      <Sheet key={side.page} file={file} side={side} areas={difference.areas} />
      <ul aria-label={age === "old" ? _("Words removed") : _("Words added")}>
        {side.passages.map((passage, index) => (
          <li key={index} dir="auto">
            <Passage>{passage}</Passage>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Sheet({ file, side, areas }: { file: WorkFile; side: Side; areas: Box[] }) {
  const sheet = useRef<HTMLDivElement>(null);
  const size = useClientSize(sheet);
  const { canvas, answer } = usePagePicture(size.width ? file : null, side.page, size, {
    urgent: true,
  });
  const marks = (boxes: Box[], kind: string) =>
    boxes.map((box, index) => <span key={index} class={kind} style={inPercent(box)} />);
  return (
    <>
      <div
        ref={sheet}
        class="viewer-sheet"
        style={{ aspectRatio: `${side.width} / ${side.height}` }}
      >
        <canvas ref={canvas} />
        {marks(side.boxes, "comparison-words")}
        {marks(areas, "comparison-area")}
      </div>
      <Failure of={answer} />
    </>
  );
}

function inPercent(box: Box) {
  return Object.fromEntries(Object.entries(box).map(([edge, share]) => [edge, `${100 * share}%`]));
}
