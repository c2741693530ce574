import eraser from "lucide-static/icons/eraser.svg";
import { useRef, useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import { retries, type Size, sizeOf } from "../../engine/previews";
import type { ToolOptions } from "../../engine/python_types";
import { optionsToRun } from "../../workspace/drafts";
import { IconButton } from "../components/button";
import { UndoButtons } from "../editor/bar";
import type { Box, EditorItem, PageView } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, useUndoable } from "../file_panel";
import { lengthText, UNITS, type Unit } from "../form/lengths";
import { formatNumber } from "../format";
import { useTypedPages } from "../grid/use_typed_pages";
import type { PanelProps } from "../panels";
import { Failure } from "../viewer/failure";
import { useFileChoice } from "../viewer/file_choice";
import { useAnswer } from "../viewer/use_answer";
import { useQuery } from "../viewer/use_query";

type Options = ToolOptions["crop_pages"];

const SIDES = ["top", "right", "bottom", "left"] as const;
const NO_MARGINS = Object.fromEntries(SIDES.map((side) => [side, "0"]));
/** Of the page's width and height: the box that the button adds. */
const FIRST_BOX = 0.8;
const QUERY_DELAY_MS = 120;

/** The part of the page that stays. Its box and the margins in the form follow each other. */
export default function CropPanel(props: PanelProps<"crop_pages">) {
  const [file, chooser] = useFileChoice(props.files);
  return (
    <div class="viewer">
      {chooser}
      <CropEditor key={file.id} {...props} file={file} />
    </div>
  );
}

function CropEditor(props: FileProps<"crop_pages">) {
  // A box that is drawn on one file of a batch is that file's alone.
  const own = { ...props, ...props.forFile(props.file) };
  const [{ tool, file, options, setOptions }, history] = useUndoable(own, ["mode", ...SIDES]);
  const [page, onPage] = useState(0);
  const { unit } = options;
  const measured = useAnswer(() => sizeOf(file, page), [page, retries.value]);
  const size = measured.value;
  const asked = { ...optionsToRun(tool, options), page };
  const kept = useQuery(tool, "kept_box", file, asked, QUERY_DELAY_MS);
  const cropped = useTypedPages(options.pages, file.pageCount ?? 0);
  const isSpared = cropped.slots.length > 0 && !cropped.slots.includes(page);

  // The box stays where it was dropped, without waiting for the engine to agree.
  const dropped = useRef<{ settings: string; box: Box } | null>(null);
  const settingsOf = (values: Partial<Options>) =>
    JSON.stringify([page, unit, values.mode, ...SIDES.map((side) => values[side])]);
  const box = dropped.current?.settings === settingsOf(options) ? dropped.current.box : kept.value;
  const hasMargins = cutsSomething(options);
  const pageCount = new Set(cropped.slots).size || (file.pageCount ?? 1);

  const keep = (drawn: Box) => {
    if (!size) return;
    const lengths = marginsOf(drawn, size).map((margin, at) => [
      SIDES[at],
      lengthText(margin, unit),
    ]);
    const patch: Partial<Options> = { mode: "margins", ...Object.fromEntries(lengths) };
    dropped.current = { settings: settingsOf(patch), box: drawn };
    setOptions(patch);
  };
  const clear = () => setOptions({ mode: "margins", ...NO_MARGINS });
  const items: EditorItem[] =
    box && hasMargins && !isSpared ? [{ id: "kept", page, box, label: _("Area to keep") }] : [];

  return (
    <>
      <PageEditor
        {...{ file, page, onPage, items }}
        alone
        selectedId="kept"
        onChange={(_item, moved) => keep(moved)}
        creation={
          size && !isSpared
            ? {
                gesture: "box",
                label: items.length > 0 ? _("New box") : _("Add a box"),
                size: { width: size.width * FIRST_BOX, height: size.height * FIRST_BOX },
                onCreate: (drawn) => keep(drawn.box),
              }
            : null
        }
        renderItem={(item, view) => <Kept box={item.box} view={view} unit={unit} />}
      />
      <div class="crop-status">
        <p class="muted editor-guidance">{guidance(options, isSpared, pageCount)}</p>
        <IconButton
          icon={eraser}
          label={_("Clear the margins")}
          disabled={!hasMargins}
          onClick={clear}
        />
        <UndoButtons {...history} />
      </div>
      {hasMargins && !kept.loading && <Failure of={kept} />}
    </>
  );
}

/** Shades the page around the box, with a border as wide as each margin. */
function Kept({ box, view, unit }: { box: Box; view: PageView; unit: Unit }) {
  const { points, decimals } = UNITS[unit];
  const [width, height] = [box.width, box.height].map((side) =>
    formatNumber(side / points, decimals),
  );
  const margins = marginsOf(box, view).map((margin) => margin * view.scale);
  const style = {
    inset: margins.map((margin) => `${-margin}px`).join(" "),
    borderWidth: margins.map((margin) => `${margin}px`).join(" "),
  };
  return (
    <span class="crop-shade" style={style}>
      <span class="crop-size">{`${width} × ${height} ${unit}`}</span>
    </span>
  );
}

/** In the order of `SIDES`. */
function marginsOf({ left, top, width, height }: Box, page: Size): number[] {
  const margins = [top, page.width - left - width, page.height - top - height, left];
  return margins.map((margin) => Math.max(0, margin));
}

function guidance(options: Options, isSpared: boolean, pageCount: number): string {
  if (isSpared) return _("This page is not among the chosen pages, so it stays whole.");
  if (!cutsSomething(options))
    return _("Drag across the page to mark what should stay, or type the margins.");
  if (options.mode === "content") return _("Each page is trimmed to its own content.");
  return options.hide_only
    ? ngettext(
        "The shaded part of {count} page will be hidden, but stay in the file.",
        "The shaded part of {count} pages will be hidden, but stay in the file.",
        pageCount,
      )
    : ngettext(
        "The shaded part of {count} page will be removed from the file.",
        "The shaded part of {count} pages will be removed from the file.",
        pageCount,
      );
}

function cutsSomething(options: Options): boolean {
  return options.mode !== "margins" || SIDES.some((side) => !isZero(options[side]));
}

function isZero(length: unknown): boolean {
  return /^[0.,\s]*(mm|cm|in|pt)?$/.test(String(length ?? ""));
}
