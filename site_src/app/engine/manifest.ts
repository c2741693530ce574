/** What the build tells the browser code. Labels are English templates, to pass through `_`. */

import type { BrowserTool, Catalogue, FileFormat, FormField } from "./python_types";

export type Tool = BrowserTool;
export type Field = FormField;
export type Widget = FormField["widget"];
export type FileKind = FileFormat["kind"];
export type Options = Record<string, unknown>;

/** A folder of shipped files, named by their hash. `files` gives each one's size in bytes. */
export interface Pack {
  url: string;
  files: Record<string, number>;
}

export interface Runtime {
  packs: Record<string, Pack>;
  /** Zip archives, as `pack/file`: unpacked at start-up, or when the named module is imported. */
  python: { startup: string[]; lazy: Record<string, string> };
}

export interface Manifest extends Runtime, Catalogue {
  /** The translations of each language but English, as `pack/file`. */
  locales: Record<string, string>;
  /** The English strings that a site with another name changes. */
  english: Record<string, string | string[]>;
}
