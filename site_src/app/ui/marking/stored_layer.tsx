import type { StoredAnnotation } from "../../engine/python_types";
import { ItemFrame } from "../editor/item_frame";
import type { PageView } from "../editor/model";
import { PatchView, patchScale } from "../editor/patch";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";
import { type Mark, nameOf } from "./marks";
import type { Board } from "./use_board";

const PREVIEW_DELAY_MS = 150;

type Stored = Mark & { kind: "stored" };

/** The annotations that one page has already, and a picture of those that have been changed. */
export function StoredLayer({ board, view }: { board: Board<"annotate_pdf">; view: PageView }) {
  const { tool, file } = board;
  const { page } = view;
  const found = useQuery(tool, "page_annotations", file, { page }).value ?? [];
  const changes = board.marks.filter(
    (it): it is Stored => it.kind === "stored" && it.page === page,
  );
  const options = { page, changes, scale: patchScale(view) };
  const about = changes.length ? file : null;
  const patch = useQuery(tool, "changed_annotations", about, options, PREVIEW_DELAY_MS);
  const marks = found.map(
    (it) => changes.find(({ index }) => index === it.index) ?? asMark(it, page),
  );

  const frame = (mark: Stored) => {
    const { is_fixed, is_resizable, subtype } = mark.original;
    const item = {
      ...{ id: mark.id, page, box: mark.box, label: nameOf(mark), settled: true },
      ...{ fixed: is_fixed, resizable: is_resizable, keepRatio: subtype === "Stamp" },
      classes: subtype === "Text" || subtype === "FreeText" ? "has-text" : "",
    };
    const select = () => {
      board.noteStored(asMark(mark.original, page));
      board.select(mark.id);
    };
    return (
      <ItemFrame
        key={mark.id}
        {...{ item, view }}
        selected={board.selected?.id === mark.id}
        content={() => null}
        onSelect={select}
        onChange={(box) => board.change({ ...mark, box })}
        onRemove={() => board.remove(mark)}
        onActivate={() => board.edit(mark.id)}
      />
    );
  };
  const area = ({ box }: Stored) => box.width * box.height;
  return (
    <div class="edit-layer" aria-busy={patch.loading}>
      {about && patch.value && <PatchView patch={patch.value} view={view} />}
      {/* The small ones lie on top, where they can be reached. */}
      {marks
        .filter(({ is_deleted }) => !is_deleted)
        .sort((one, other) => area(other) - area(one))
        .map(frame)}
      <Failure of={patch} />
    </div>
  );
}

function asMark(original: StoredAnnotation, page: number): Stored {
  const { index, box } = original;
  const digits = (original.colour ?? [0, 0, 0]).map((part) =>
    Math.round(part * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return {
    ...{ kind: "stored", id: `stored-${page}-${index}`, page, index, box, original },
    ...{ colour: `#${digits.join("")}`, text: null, is_recoloured: false, is_deleted: false },
  };
}
