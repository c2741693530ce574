import arrows from "lucide-static/icons/chevrons-left-right.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Icon } from "../components/icon";
import { formatNumber, formatSize } from "../format";
import type { ResultPanelProps } from "../panels";
import { useFileChoice } from "../viewer/file_choice";
import { clamp } from "../viewer/numbers";
import { PageStage, type PageView } from "../viewer/page_stage";
import { inPixels } from "../viewer/pixels";
import { usePagePicture } from "../viewer/use_page_picture";

/** How much of the page's width shows the original, in percent. */
interface Split {
  split: number;
  setSplit(split: number): void;
}

/** The sizes, and a page with the original laid over its left part. */
export default function BeforeAfterPanel({ result }: ResultPanelProps<"compress_pdf">) {
  const [after, chooser] = useFileChoice(result.outputs);
  // The tool reports the input's id for each output.
  const before = result.inputs.find(
    ({ id }) => id === result.reports[result.outputs.indexOf(after)],
  );
  const [split, setSplit] = useState(50);
  if (!before) return null;
  const hasPages = after.state === "ready";
  return (
    <div class="viewer">
      {chooser}
      <div class="before-after-bar">
        <Sizes before={before.blob.size} after={after.blob.size} />
        {hasPages && !previewsHidden.value && <Slider {...{ split, setSplit }} />}
      </div>
      {hasPages && <Pages key={after.id} {...{ before, after, split, setSplit }} />}
    </div>
  );
}

function Sizes({ before, after }: { before: number; after: number }) {
  const percent = formatNumber(Math.floor(1000 * (1 - after / before)) / 10, 1);
  return (
    <p class="before-after-sizes">
      {_("{before} → {after}", { before: formatSize(before), after: formatSize(after) })}
      <span class={after < before ? "badge success" : "badge"}>
        {after < before ? _("{percent}% smaller", { percent }) : _("Unchanged")}
      </span>
    </p>
  );
}

function Slider({ split, setSplit }: Split) {
  return (
    <div class="before-after-slider" dir="ltr">
      <span>{_("Before")}</span>
      <input
        type="range"
        aria-label={_("Before is on the left, after on the right. Slide to compare.")}
        value={split}
        onInput={(event) => setSplit(event.currentTarget.valueAsNumber)}
      />
      <span>{_("After")}</span>
    </div>
  );
}

function Pages({ before, after, ...split }: Split & { before: WorkFile; after: WorkFile }) {
  const [page, onPage] = useState(0);
  return (
    <PageStage file={after} page={page} paging={{ page, count: after.pageCount ?? 1, onPage }}>
      {(view) =>
        !previewsHidden.value && <Original key={view.page} file={before} view={view} {...split} />
      }
    </PageStage>
  );
}

function Original({ file, view, split, setSplit }: Split & { file: WorkFile; view: PageView }) {
  const size = { width: view.width * view.scale, height: view.height * view.scale };
  const { canvas } = usePagePicture(file, view.page, size, { urgent: true });
  const drag = ({ currentTarget, pointerId, clientX }: PointerEvent) => {
    const seam = currentTarget as Element;
    if (!seam.hasPointerCapture(pointerId)) return;
    const { left, width } = (seam.parentElement as Element).getBoundingClientRect();
    setSplit(clamp((100 * (clientX - left)) / width, 0, 100));
  };
  return (
    <>
      <div class="before-after-original" style={{ width: `${split}%` }}>
        <canvas ref={canvas} style={inPixels(size)} />
      </div>
      <div
        class="before-after-seam"
        style={{ left: `${split}%` }}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
      >
        <Icon svg={arrows} />
      </div>
    </>
  );
}
