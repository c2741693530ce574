/** The things that a person and an agent share. All are immutable, and live in memory only. */

import type { ReadonlySignal } from "@preact/signals";
import type { FileKind, Options, Tool } from "../engine/manifest";
import type { Message, Notice, Problem, Progress } from "../engine/outcomes";
import type { FileFamily } from "./file_kinds";

export type Hand = "person" | "agent";

export interface WorkFile {
  id: string;
  name: string;
  /** The name without any words that came from inside a document. */
  agentName: string;
  blob: Blob;
  kind: FileKind;
  /** Of a file of another kind, once its first bytes have been read. */
  family?: FileFamily;
  state: "loading" | "ready" | "locked" | "unreadable";
  pageCount: number | null;
  /** The changes that can be appended without breaking its signatures, if it has any. */
  signaturesPermit?: string[] | null;
  /** Chosen by the person, not made by a job. */
  picked: boolean;
  password: string | null;
  /** Why it is unreadable, or why the last password failed. */
  problem: Problem | null;
}

export interface Step {
  tool: Tool;
  options: Options;
  /** Ids, in order. By default every current file that the tool accepts. */
  files?: string[];
  /** Where the files of a batch differ in their pages: those to work on, each with its own. */
  optionsByFile?: Record<string, Options>;
  /** Options that a saved workflow does not hold, which the person gives when the step comes. */
  ask?: string[];
  /** Set once the person has sent this step's form. */
  author?: Hand;
}

export interface JobResult {
  outputs: WorkFile[];
  /** `file` names the input that a notice is about, in a batch. */
  notices: (Notice & { file?: WorkFile })[];
  failed: { file: WorkFile; problem: Problem }[];
  /** What was done, for an agent, each with who set its step's options if that has changed. */
  summaries: { message: Message; author?: Hand }[];
  /** What the last tool reported, for its result panel. Null once one of its files is removed. */
  reports: unknown[] | null;
  /** The files that the last tool was given. */
  inputs: WorkFile[];
}

export type JobState =
  /** Progress is a signal of its own, so that a tick redraws the bar and not the whole page. */
  | { status: "running"; step: number; progress: ReadonlySignal<Progress> }
  /** Until the person presses the button of that step's tool. `fault` is why their last press failed. */
  | { status: "waiting"; step: number; files: WorkFile[]; problem: Problem; fault: Problem | null }
  | { status: "done"; result: JobResult }
  | { status: "failed"; step: number; problem: Problem; file: WorkFile | null }
  | { status: "cancelled" };

export interface Job {
  id: string;
  startedBy: Hand;
  /** Who last set the options: only they are quoted back to an agent. */
  author: Hand;
  isWorkflow: boolean;
  steps: Step[];
  state: JobState;
}

/** One finished job, with the current files before and after it. */
export interface HistoryEntry {
  job: Job;
  result: JobResult;
  before: WorkFile[];
  after: WorkFile[];
  /** The ids of the current files that were not in hand. */
  leftAlone: string[];
  /** It was kept through a reload, without the files from before it, and cannot be undone. */
  isRestored?: boolean;
  /** The files that it used in a supporting role. */
  setAside: WorkFile[];
  /** For the id of each file that it made, the ids of those that it was made from. */
  origins: ReadonlyMap<string, string[]>;
}

/** One call by an agent, exactly as it came and went. */
export interface AgentCall {
  id: number;
  tool: string;
  input: unknown;
  /** Null until it is answered. */
  reply: unknown;
}

/** The spot that the page should point at, because only the person can go on. */
export interface Attention {
  spot: "files" | "password" | "form" | "download";
  problem: Problem;
}
