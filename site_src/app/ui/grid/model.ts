import type { ComponentChildren } from "preact";
import type { FilePage } from "../viewer/page_list";

export interface GridPage {
  /** Null for a blank page, and undefined while it is not known which page goes here. */
  source: FilePage | null | undefined;
  label: string;
  caption: ComponentChildren;
  /** Clockwise degrees. */
  turn?: number;
  classes?: string;
}

/** A button on every tile, which acts on that page and no other. */
export interface TileAction {
  name: string;
  icon: string;
  label: string;
  act(index: number): void;
}

export type Selection = ReadonlySet<number>;
/** A selection that a word describes keeps its meaning in a file of any length. */
export type SelectionWord = "all" | "odd" | "even";

export const NO_PAGES: Selection = new Set();
