/** The pages of an organised document, and the edits that the grid makes to them. */

import { range } from "../viewer/numbers";
import type { Selection } from "./model";
import type { Slot } from "./range_text";

export interface Sheet {
  slot: Slot;
  /** Clockwise degrees. They may pass 360, so that a thumbnail never spins backwards. */
  turn: number;
}

export function unchanged(count: number): Sheet[] {
  return range(0, count).map((slot) => ({ slot, turn: 0 }));
}

/** `gap` counts the sheets that lie before the new place, moved ones included. */
export function moved(sheets: Sheet[], which: Selection, gap: number): Sheet[] {
  const before = sheets.filter((_sheet, index) => !which.has(index) && index < gap);
  const after = sheets.filter((_sheet, index) => !which.has(index) && index >= gap);
  return [...before, ...sheets.filter((_sheet, index) => which.has(index)), ...after];
}

/** Gathers the sheets, `step` places before the first of them or after the last. */
export function shifted(sheets: Sheet[], which: Selection, step: number): Sheet[] {
  return moved(sheets, which, step < 0 ? Math.min(...which) + step : Math.max(...which) + 1 + step);
}

export function turned(sheets: Sheet[], which: Selection, degrees: number): Sheet[] {
  return sheets.map((sheet, index) =>
    which.has(index) ? { ...sheet, turn: sheet.turn + degrees } : sheet,
  );
}

export function duplicated(sheets: Sheet[], which: Selection): Sheet[] {
  return sheets.flatMap((sheet, index) => (which.has(index) ? [sheet, { ...sheet }] : [sheet]));
}

export function without(sheets: Sheet[], which: Selection): Sheet[] {
  return sheets.filter((_sheet, index) => !which.has(index));
}

/** A blank page after each of the sheets, or at the end if there are none. */
export function withBlanks(sheets: Sheet[], which: Selection): Sheet[] {
  const blank = () => ({ slot: null, turn: 0 });
  if (which.size === 0) return [...sheets, blank()];
  return sheets.flatMap((sheet, index) => (which.has(index) ? [sheet, blank()] : [sheet]));
}
