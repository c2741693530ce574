/** What the build tells the browser code. Labels are English templates, to pass through `_`. */

import type {
  BrowserTool,
  Catalogue,
  FileFormat,
  FormField,
  Queries,
  ToolOptions,
} from "./python_types";

export type ToolName = keyof ToolOptions;
export type Tool = BrowserTool;
/** For code that is written for certain tools, and so knows their options and queries. */
export type NamedTool<Name extends ToolName> = Tool & { name: Name };
export type Field = FormField;
export type Widget = FormField["widget"];
export type FileKind = FileFormat["kind"];
/** Of any tool, for code that goes by the tool's `fields`. */
export type Options = Record<string, unknown>;

/** With several tools, the queries that they all have. */
export type QueryName<Name extends ToolName> = keyof Queries[Name] & string;
export type QueryOptions<
  Name extends ToolName,
  Query extends QueryName<Name>,
> = Queries[Name][Query] extends { options: infer Given } ? Partial<Given> : never;
export type QueryAnswer<
  Name extends ToolName,
  Query extends QueryName<Name>,
> = Queries[Name][Query] extends { answer: infer Answer } ? Answer : never;

/** Refuses a key that is not known, which TypeScript itself does only in a literal. */
export type Exactly<Given, Known> = Given &
  Known &
  Record<Exclude<keyof Given, keyof Known>, never>;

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
