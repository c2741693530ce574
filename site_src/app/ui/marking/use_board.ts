import { useRef, useState } from "preact/hooks";
import type { NamedTool } from "../../engine/manifest";
import { centredOn } from "../editor/boxes";
import type { Box, PageView, Point } from "../editor/model";
import { type FileProps, type Stored, useUndo, valueOnFile } from "../file_panel";
import { type Design, type Mark, newId } from "./marks";
import { picturesOf } from "./pictures";

/** In points: between a new mark and one that already lies in the middle. */
const GAP = 6;

type MarkingTool = "annotate_pdf" | "sign_pdf";

export type Board<Name extends MarkingTool = MarkingTool> = ReturnType<typeof useBoard<Name>>;

/** As much of a board as it takes to make a signature and to draw it. */
export interface SigningBoard
  extends Pick<Board, "file" | "isPageShown" | "pictures" | "keepPicture"> {
  tool: NamedTool<MarkingTool | "certify_pdf">;
}

/** One file's marks, with the page on show, the selection and undo. */
export function useBoard<Name extends MarkingTool>(given: FileProps<Name>) {
  const { tool, file } = given;
  const props: FileProps<MarkingTool> = given;
  const [marks = [], store]: Stored<Mark[]> = valueOnFile(props, "marks");
  const [page, setPage] = useState(marks.at(-1)?.page ?? 0);
  const [selectedId, select] = useState<string | null>(null);
  const [editingId, edit] = useState<string | null>(null);
  const { commit, ...history } = useUndo(marks, store);
  const [stored, noteStored] = useState<Mark | null>(null);
  const [isPageShown, notePageShown] = useState(false);
  /** The editor leaves here the page on show, and a way to find the middle of what is in view. */
  const stage = useRef<{ view: PageView; middle(): Point } | null>(null);

  const replaced = (mark: Mark) => marks.map((old) => (old.id === mark.id ? mark : old));
  /** A stored annotation joins the marks with its first change. */
  const change = (mark: Mark, run?: string) =>
    commit(marks.some(({ id }) => id === mark.id) ? replaced(mark) : [...marks, mark], run);
  const add = (design: Design, box: Box, onPage = page) => {
    const mark = { ...design, id: newId(), page: onPage, box };
    commit([...marks, mark]);
    return mark.id;
  };
  const placeInMiddle = (design: Design) => {
    if (!stage.current) return;
    const { view, middle } = stage.current;
    const spot = middle();
    for (const { page: itsPage, box } of marks) {
      const isBeside = Math.abs(box.left + box.width / 2 - spot.x) < GAP;
      const isLevel = Math.abs(box.top + box.height / 2 - spot.y) < box.height / 2 + GAP;
      if (itsPage === page && isBeside && isLevel) {
        spot.y = box.top + box.height + GAP + design.box.height / 2;
      }
    }
    select(add(design, centredOn(spot, design.box, view)));
  };

  return {
    ...{ tool, file, marks, page, setPage, stage, commit, add, placeInMiddle },
    ...{ select, editingId, edit, history, isPageShown, notePageShown, noteStored },
    ...picturesOf(props),
    selected:
      marks.find(({ id }) => id === selectedId) ?? (stored?.id === selectedId ? stored : null),
    change,
    /** A change that is not worth a step of undo, such as one more letter. */
    amend: (mark: Mark) => store(replaced(mark)),
    remove(mark: Mark) {
      if (mark.kind === "stored") change({ ...mark, is_deleted: true });
      else commit(marks.filter(({ id }) => id !== mark.id));
      select(null);
    },
    /** For text that was left empty, which undo should not bring back. */
    discard: (mark: Mark) => store(marks.filter(({ id }) => id !== mark.id)),
    retype(mark: Mark) {
      commit(marks);
      edit(mark.id);
    },
  };
}
