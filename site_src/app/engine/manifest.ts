/** What the build tells the browser code. Labels are English templates, to pass through `_`. */

export type FileKind = "pdf" | "image" | "other";
export type Options = Record<string, unknown>;

/** A tool as WebMCP registers it. */
export interface Definition {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, Options>; required?: string[] };
  annotations: Record<string, boolean>;
}

export type Widget =
  | "choice"
  | "choices"
  | "toggle"
  | "number"
  | "slider"
  | "text"
  | "multiline"
  | "lines"
  | "pages"
  | "pages_of_each"
  | "length"
  | "colour"
  | "file"
  | "files"
  | "password"
  | "panel";

export interface Field {
  name: string;
  widget: Widget;
  label: string;
  hint: string | null;
  /** Null for an option that is required, or that is left out by default. */
  default: unknown;
  required: boolean;
  choices: { value: string | number; label: string }[];
  integer: boolean;
  minimum: number | null;
  maximum: number | null;
  /** A file size, which may be typed with its unit. */
  megabytes: boolean;
  /** A setting lasts. Any other option belongs to files; `by_file` is keyed by their ids. */
  scope: "setting" | "file" | "by_file";
  advanced: boolean;
  shownWhen: Record<string, unknown[]>;
  access: "open" | "private" | "person";
  accepts: FileKind[];
}

export interface Tool {
  name: string;
  module: string;
  category: string;
  /** Relative to a language's root, such as `merge-pdf/`. */
  url: string;
  title: string;
  summary: string;
  action: string;
  keywords: string;
  icon: string;
  accepts: FileKind[];
  eachFile: boolean;
  minFiles: number;
  maxFiles: number | null;
  exports: boolean;
  takesDamaged: boolean;
  asks: { code: "password_needed" | "confirm" | "input_needed"; message: string } | null;
  panel: string | null;
  resultPanel: string | null;
  implies: Record<string, Options>;
  fields: Field[];
  definition: Definition;
}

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

export interface Manifest extends Runtime {
  categories: { name: string; title: string }[];
  tools: Tool[];
  siteTools: Definition[];
  /** The translations of each language but English, as `pack/file`. */
  locales: Record<string, string>;
}
