import { useState } from "preact/hooks";
import type { PictureEdit, TextEdit } from "../../engine/python_types";
import { type FileProps, useUndo, valueOnFile } from "../file_panel";
import { picturesOf } from "../marking/pictures";

export type Edit = TextEdit | PictureEdit;
/** A passage or a picture of the file. */
export type Part = Pick<Edit, "kind" | "page" | "index">;

export interface Selection extends Part {
  /** While it is typed in: where in the window it was clicked, if it was. */
  typing?: { x: number; y: number } | "end";
  /** Its frame takes the focus. */
  focused?: boolean;
}

export function isSame(one: Part | null | undefined, other: Part): boolean {
  return one?.kind === other.kind && one.page === other.page && one.index === other.index;
}

export type Edits = ReturnType<typeof useEdits>;

/** One file's edits, with the selection and undo. */
export function useEdits(props: FileProps<"edit_text">) {
  const [all = [], store] = valueOnFile(props, "edits");
  const { commit, ...history } = useUndo(all, store);
  const [selection, select] = useState<Selection | null>(null);
  const without = (part: Part) => all.filter((edit) => !isSame(edit, part));
  const of = <Kind extends Part>(part: Kind) =>
    all.find((edit) => isSame(edit, part)) as (Edit & Pick<Kind, "kind">) | undefined;
  return {
    ...{ tool: props.tool, file: props.file, all, of, history, selection, select },
    ...picturesOf(props),
    /** Changes in a row with the same `run` are one step of undo. */
    put: (edit: Edit, run?: string) => commit([...without(edit), edit], run),
    drop: (part: Part, run?: string) => commit(without(part), run),
    changePicture({ page, index }: Part, change: Partial<PictureEdit>) {
      const part = { kind: "picture", page, index } as const;
      const plain = { ...part, box: null, picture: null, is_deleted: false };
      commit([...without(part), { ...plain, ...of(part), ...change }]);
    },
  };
}
