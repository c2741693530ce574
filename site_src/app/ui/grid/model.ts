import type { ComponentChildren } from "preact";
import type { FilePage } from "../viewer/page_list";

export interface GridPage {
  /** Null for a blank page. */
  source: FilePage | null;
  label: string;
  caption: ComponentChildren;
  /** Clockwise degrees. */
  turn?: number;
  classes?: string;
}

export type Selection = ReadonlySet<number>;
/** A selection that a word describes keeps its meaning in a file of any length. */
export type SelectionWord = "all" | "odd" | "even";
