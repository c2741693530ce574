import maximize from "lucide-static/icons/maximize.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import wand from "lucide-static/icons/wand-sparkles.svg";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { SheetPreview } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Button } from "../components/button";
import { type FileProps, valueOnFile } from "../file_panel";
import { shownName } from "../files/facts";
import type { PanelProps } from "../panels";
import { CornerEditor, proportionsOf } from "../scanning/corner_editor";
import { type Corners, turnedClockwise, WHOLE_PHOTO } from "../scanning/corners";
import { Failure } from "../viewer/failure";
import { Thumbnail } from "../viewer/thumbnail";
import { useQuery } from "../viewer/use_query";

const QUERY_DELAY_MS = 150;

/** A photo with the corners of its sheet, beside the page that it becomes. */
export default function ScanPanel(props: PanelProps<"scan_to_pdf">) {
  const { files } = props;
  const [chosenId, choose] = useState("");
  const file = files.find(({ id }) => id === chosenId) ?? (files[0] as WorkFile);
  if (previewsHidden.value) return <p class="well muted">{_("Previews are hidden.")}</p>;
  return (
    <div class="scan">
      <Sheet key={file.id} {...props} file={file} />
      {files.length > 1 && (
        <ol class="scan-strip" aria-label={_("Photos")}>
          {files.map((each, at) => (
            <li key={each.id}>
              <button
                type="button"
                aria-current={each === file}
                aria-label={`${at + 1}. ${shownName(each)}`}
                onClick={() => choose(each.id)}
              >
                <Thumbnail file={each} size={56} />
                {at + 1}
              </button>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}

function Sheet(props: FileProps<"scan_to_pdf">) {
  const { tool, file, options } = props;
  const [placed, place] = valueOnFile(props, "corners");
  const own = placed ? { [file.id]: placed } : {};
  const asked = { look: options.look, cards: options.cards, corners: own };
  const preview = useQuery(tool, "sheet_preview", file, asked, QUERY_DELAY_MS);
  const corners = placed ?? (preview.value?.corners as Corners | undefined) ?? null;
  const isLost = !placed && !preview.loading && preview.value?.is_found === false;

  return (
    <>
      <div class="scan-pair well">
        <CornerEditor file={file} corners={corners} onChange={place} />
        <Outcome sheet={preview.value} isStale={preview.loading} />
      </div>
      <div class="row">
        <p role="status" class={isLost ? "scan-status lost" : "scan-status muted"}>
          {guidance(Boolean(corners), isLost)}
        </p>
        <Button
          size="small"
          icon={rotateCw}
          disabled={!corners}
          onClick={() => corners && place(turnedClockwise(corners))}
        >
          {_("Turn")}
        </Button>
        <Button size="small" icon={maximize} onClick={() => place(WHOLE_PHOTO)}>
          {_("Whole photo")}
        </Button>
        <Button size="small" icon={wand} disabled={!placed} onClick={() => place(undefined)}>
          {_("Find the sheet")}
        </Button>
      </div>
      {!preview.loading && <Failure of={preview} />}
    </>
  );
}

function Outcome({ sheet, isStale }: { sheet: SheetPreview | undefined; isStale: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!sheet || !canvas.current) return;
    const { width, height, rgba } = sheet;
    const context = Object.assign(canvas.current, { width, height }).getContext("2d");
    context?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  }, [sheet?.rgba]);
  return (
    <div class="scan-outcome" style={proportionsOf(sheet)} aria-busy={isStale}>
      <canvas ref={canvas} role="img" aria-label={_("Preview of the result")} />
    </div>
  );
}

function guidance(hasCorners: boolean, isLost: boolean): string {
  if (isLost) return _("The sheet’s edges are not clear. Drag the corners onto it.");
  return hasCorners ? _("Drag any corner that missed the sheet.") : _("Looking for the sheet…");
}
