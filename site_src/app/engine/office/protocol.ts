/** What the office service and the worker that lays files out say to each other. */

import type { Bytes } from "../imaging/bitmap";
import type { CellBlock, DrawnPage, LayoutSettings, OfficeLayout } from "../python_types";

export interface Opening {
  file: Bytes;
  settings: LayoutSettings;
  /** Of each shipped file that the worker may need, by its path. */
  urls: Record<string, string>;
}

export type Request =
  | { open: Opening }
  | { page: number; cells: CellBlock | null }
  /** A `Calculation` as JSON. So is the reply's list of values. */
  | { calculation: string; wasmUrl: string };
export type Reply =
  { value: OfficeLayout | DrawnPage | string } | { error: string; isDownload: boolean };
