/** What the office service and the worker that lays files out say to each other. */

import type { Bytes } from "../imaging/bitmap";
import type { CellBlock, LayoutSettings, OfficeLayout } from "../python_types";

export interface Opening {
  file: Bytes;
  settings: LayoutSettings;
  /** Of each shipped file that the worker may need, by its path. */
  urls: Record<string, string>;
}

export interface Drawn {
  /** A `Recording` as JSON, which Python reads far quicker than it converts objects. */
  recording: string;
  /** The files of the pictures that no earlier page drew. Marks count through all of them. */
  pictures: Bytes[];
}

export type Request =
  | { open: Opening }
  | { page: number; cells: CellBlock | null }
  /** A `Calculation` as JSON. So is the reply's list of values. */
  | { calculation: string; wasmUrl: string };
export type Reply =
  { value: OfficeLayout | Drawn | string } | { error: string; isDownload: boolean };
