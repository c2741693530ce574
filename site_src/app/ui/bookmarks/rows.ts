/** An outline as a flat list of rows, and the edits that keep it a tree. */

import type { Bookmark } from "../../engine/python_types";

export interface Row extends Bookmark {
  id: number;
}

/** The rows after an edit, or null where the edit makes no sense. */
export type Edit = (rows: Row[], index: number) => Row[] | null;

let lastId = 0;

export function toRow(bookmark: Bookmark): Row {
  return { ...bookmark, id: ++lastId };
}

const levelAt = (rows: Row[], index: number) => rows[index]?.level ?? -1;

export function hasChildren(rows: Row[], index: number): boolean {
  return levelAt(rows, index + 1) > levelAt(rows, index);
}

/** Where the row and everything under it end. */
export function branchEnd(rows: Row[], index: number): number {
  let end = index + 1;
  while (end < rows.length && levelAt(rows, end) > levelAt(rows, index)) end++;
  return end;
}

export function ancestors(rows: Row[], index: number): Row[] {
  const found: Row[] = [];
  let level = levelAt(rows, index);
  for (const row of rows.slice(0, index).reverse()) {
    if (row.level < level) {
      found.push(row);
      level = row.level;
    }
  }
  return found;
}

/** The indices of the rows that lie in no folded branch. */
export function unfolded(rows: Row[], folded: ReadonlySet<number>): number[] {
  const shown = [];
  for (let index = 0; index < rows.length; ) {
    shown.push(index);
    index = folded.has((rows[index] as Row).id) ? branchEnd(rows, index) : index + 1;
  }
  return shown;
}

function previousSibling(rows: Row[], index: number): number | null {
  let before = index - 1;
  while (levelAt(rows, before) > levelAt(rows, index)) before--;
  return levelAt(rows, before) === levelAt(rows, index) ? before : null;
}

function branch(rows: Row[], index: number, deeper = 0): Row[] {
  return rows
    .slice(index, branchEnd(rows, index))
    .map((row) => ({ ...row, level: row.level + deeper }));
}

export const moveUp: Edit = (rows, index) => {
  const sibling = previousSibling(rows, index);
  if (sibling === null) return null;
  const rest = rows.slice(branchEnd(rows, index));
  return [...rows.slice(0, sibling), ...branch(rows, index), ...branch(rows, sibling), ...rest];
};

export const moveDown: Edit = (rows, index) => {
  const next = branchEnd(rows, index);
  return levelAt(rows, next) === levelAt(rows, index) ? moveUp(rows, next) : null;
};

export const indent: Edit = (rows, index) => {
  if (previousSibling(rows, index) === null) return null;
  return [
    ...rows.slice(0, index),
    ...branch(rows, index, 1),
    ...rows.slice(branchEnd(rows, index)),
  ];
};

/** The row comes to follow its parent, which keeps its other children. */
export const outdent: Edit = (rows, index) => {
  const [parent] = ancestors(rows, index);
  if (!parent) return null;
  const parentEnd = branchEnd(rows, rows.indexOf(parent));
  return [
    ...rows.slice(0, index),
    ...rows.slice(branchEnd(rows, index), parentEnd),
    ...branch(rows, index, -1),
    ...rows.slice(parentEnd),
  ];
};

/** The branch comes to stand between two rows that are shown, as near its own level as fits. */
export function moveBetween(rows: Row[], index: number, above?: Row, below?: Row): Row[] {
  const [own, least] = [levelAt(rows, index), below?.level ?? 0];
  const level = Math.max(least, Math.min(own, above?.level ?? 0));
  const rest = withoutBranch(rows, index);
  const at = below ? rest.indexOf(below) : rest.length;
  return rest.toSpliced(at, 0, ...branch(rows, index, level - own));
}

export function withoutBranch(rows: Row[], index: number): Row[] {
  return rows.toSpliced(index, branchEnd(rows, index) - index);
}
