import { useEffect } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { EditedPage } from "../../engine/python_types";
import { Busy } from "../components/progress";
import { ItemFrame } from "../editor/item_frame";
import type { Box, PageView } from "../editor/model";
import { PatchView, patchScale } from "../editor/patch";
import type { Answer } from "../viewer/use_answer";
import { useQuery } from "../viewer/use_query";
import { Passage } from "./passage";
import { type Edits, isSame } from "./use_edits";

/** Long enough for the next letter of a word. */
const PREVIEW_DELAY_MS = 150;

/** What the panel has to say of the page in view. */
export interface PageState {
  failure: Pick<Answer<unknown>, "failed" | "problem" | "retry"> | null;
  remark: string | null;
}

interface PageLayerProps {
  edits: Edits;
  view: PageView;
  /** Only for the page in view. */
  onState: ((state: PageState) => void) | null;
}

/** One page's paragraphs and pictures, over a picture of what the edits make of them. */
export function PageLayer({ edits, view, onState }: PageLayerProps) {
  const { tool, file } = edits;
  const { page } = view;
  const parts = useQuery(tool, "page_parts", file, { page });
  const own = edits.all.filter((edit) => edit.page === page);
  const keys = own.flatMap((edit) => (edit.kind === "picture" && edit.picture) || []);
  const pictures = Object.fromEntries(
    Object.entries(edits.pictures).filter(([key]) => keys.includes(key)),
  );
  const options = { page, edits: own, pictures, scale: patchScale(view) };
  // Asking at the first click has the renderer loaded by the time that something is typed.
  const about = own.length || edits.selection?.page === page ? file : null;
  const preview = useQuery(tool, "edited_page", about, options, PREVIEW_DELAY_MS);
  const edited = own.length ? preview.value : undefined;

  const failure = [parts, preview].find(({ failed }) => failed) ?? null;
  const isBare = parts.value?.passages.length === 0;
  const remark = isBare ? whyNoText(parts.value?.is_scan) : remarkOn(edited);
  useEffect(() => onState?.({ failure, remark }), [!onState, failure?.problem, !failure, remark]);

  return (
    <div class="edit-layer" aria-busy={parts.loading || preview.loading}>
      {edited && <PatchView patch={edited.patch} view={view} />}
      {parts.loading && <Busy>{_("Reading the page…")}</Busy>}
      {parts.value?.pictures.map((box, index) => (
        <Picture key={index} {...{ edits, view, index, box }} />
      ))}
      {parts.value?.passages.map((original, index) => (
        <Passage
          key={index}
          {...{ edits, view, index, original }}
          edited={edited?.passages[index]}
        />
      ))}
    </div>
  );
}

function whyNoText(isScan?: boolean): string {
  return isScan
    ? _("This page is a scan, so its words cannot be retyped. Annotate PDF can write over them.")
    : _("This page has no text that can be edited.");
}

function remarkOn(edited: EditedPage | undefined): string | null {
  const passages = Object.values(edited?.passages ?? {});
  if (passages.some(({ overflows }) => overflows)) {
    return _("The text runs into what is next to it. Shorten it, or move or widen its box.");
  }
  return passages.some(({ is_substituted }) => is_substituted)
    ? _("The file's font lacks some of the new letters, so they are in a similar one.")
    : null;
}

function Picture(props: { edits: Edits; view: PageView; index: number; box: Box }) {
  const { edits, view, index } = props;
  const part = { kind: "picture", page: view.page, index } as const;
  const edit = edits.of(part);
  if (edit?.is_deleted) return null;
  const item = {
    id: `picture-${view.page}-${index}`,
    page: view.page,
    box: edit?.box ?? props.box,
    label: _("Picture {number}", { number: index + 1 }),
  };
  return (
    <ItemFrame
      item={{ ...item, keepRatio: true, settled: true }}
      view={view}
      selected={isSame(edits.selection, part)}
      content={() => null}
      onSelect={() => edits.select(part)}
      onChange={(box) => edits.changePicture(part, { box })}
      onRemove={() => {
        edits.changePicture(part, { is_deleted: true });
        edits.select(null);
      }}
      onActivate={() => {}}
    />
  );
}
