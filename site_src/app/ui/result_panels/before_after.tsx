import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Labelled } from "../components/field";
import { formatNumber, formatSize } from "../format";
import type { ResultPanelProps } from "../panels";
import { useFileChoice } from "../viewer/file_choice";
import { PageStage, type PageView } from "../viewer/page_stage";
import { usePagePicture } from "../viewer/use_page_picture";

/** The sizes, and a page with the original laid over its left part. */
export default function BeforeAfterPanel({ result }: ResultPanelProps) {
  const [after, chooser] = useFileChoice(result.outputs);
  // The tool reports the input's id for each output.
  const before = result.inputs.find(
    ({ id }) => id === (result.reports ?? [])[result.outputs.indexOf(after)],
  );
  if (!before) return null;
  return (
    <div class="viewer">
      {chooser}
      <Sizes before={before.blob.size} after={after.blob.size} />
      {after.state === "ready" && <Pages key={after.id} before={before} after={after} />}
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

function Pages({ before, after }: { before: WorkFile; after: WorkFile }) {
  const [page, onPage] = useState(0);
  const [split, setSplit] = useState(50);
  return (
    <>
      {!previewsHidden.value && (
        <Labelled label={_("Before is on the left, after on the right. Slide to compare.")}>
          {(control) => (
            <input
              {...control}
              class="before-after-slider"
              type="range"
              value={split}
              onInput={(event) => setSplit(event.currentTarget.valueAsNumber)}
            />
          )}
        </Labelled>
      )}
      <PageStage file={after} page={page} paging={{ page, count: after.pageCount ?? 1, onPage }}>
        {(view) =>
          !previewsHidden.value && (
            <Original key={view.page} file={before} view={view} split={split} />
          )
        }
      </PageStage>
    </>
  );
}

function Original({ file, view, split }: { file: WorkFile; view: PageView; split: number }) {
  const size = { width: view.width * view.scale, height: view.height * view.scale };
  const { canvas } = usePagePicture(file, view.page, size, { urgent: true });
  return (
    <div class="before-after-original" style={{ width: `${split}%` }}>
      <canvas ref={canvas} style={{ width: `${size.width}px`, height: `${size.height}px` }} />
    </div>
  );
}
