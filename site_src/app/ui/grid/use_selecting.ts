import { useRef } from "preact/hooks";
import { range } from "../viewer/numbers";
import type { Selection } from "./model";

/** `alone` drops the rest of the selection, and `extend` runs on from the last page chosen. */
export type Gesture = "toggle" | "alone" | "extend";

/** What choosing a tile makes of the selection. */
export function useSelecting(selected: Selection, count: number) {
  const anchor = useRef<number | null>(null);
  const changed = (indices: number[], state: boolean): Selection => {
    const next = new Set(selected);
    for (const index of indices) state ? next.add(index) : next.delete(index);
    return next;
  };
  return {
    withRun: (one: number, other: number) => changed(between(one, other), true),
    after(index: number, gesture: Gesture): Selection {
      const from = anchor.current;
      anchor.current = index;
      if (gesture === "extend" && from !== null && from < count) {
        return changed(between(from, index), selected.has(from) || selected.size === 0);
      }
      const isOnlyOne = selected.size === 1 && selected.has(index);
      if (gesture === "alone" && !isOnlyOne) return new Set([index]);
      return changed([index], !selected.has(index));
    },
  };
}

function between(one: number, other: number): number[] {
  return range(Math.min(one, other), Math.max(one, other) + 1);
}
