/** What the page and the Python worker say to each other. */

import type { Translations } from "./i18n";
import type { FileKind, Runtime } from "./manifest";
import type { Problem, Progress } from "./outcomes";
import type { Bundle } from "./outputs";

export interface EngineFile {
  id: string;
  name: string;
  agentName?: string;
  blob: Blob;
  kind: FileKind;
  pageCount: number | null;
  password: string | null;
}

/** Calls Python's `module.function(files, **arguments)`. */
export interface Call {
  module: string;
  function: string;
  files: EngineFile[];
  arguments: object;
}

export interface Answer<Value> {
  value: Value;
  /** The files that the call made, in the order of their handles. */
  blobs: Blob[];
}

export type ToWorker =
  | { type: "start"; root: string; runtime: Runtime; isIos: boolean }
  | { type: "call"; call: Call; translations: Translations | null }
  | { type: "release"; ids: string[] };

/** With `heapBytes` of null, the interpreter has crashed, run out of memory or never started. */
export type FromWorker =
  | { type: "progress"; progress: Progress }
  | { type: "files"; bundle: Bundle }
  | { type: "answer"; value: unknown; heapBytes: number }
  | { type: "problem"; problem: Problem; heapBytes: number | null };
