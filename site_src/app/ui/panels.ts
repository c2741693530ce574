/** A tool may name a panel and a result panel. Each is a module that loads when first shown. */

import type { ComponentType } from "preact";
import type { Options, Tool } from "../engine/manifest";
import type { JobResult, WorkFile } from "../workspace/model";

export interface PanelProps {
  tool: Tool;
  /** The ready files that the button would run on. There is at least one. */
  files: WorkFile[];
  /** As they stand in the form: a half-typed number is still a string. */
  options: Options;
  setOptions(patch: Options): void;
  /** The options of one file of a batch. Pages that are chosen through this are that file's alone. */
  forFile(file: WorkFile): Pick<PanelProps, "options" | "setOptions">;
}

export interface ResultPanelProps {
  tool: Tool;
  result: JobResult;
}

export async function loadPanel(name: string): Promise<ComponentType<PanelProps>> {
  return (await import(`./panels/${name}.tsx`)).default;
}

export async function loadResultPanel(name: string): Promise<ComponentType<ResultPanelProps>> {
  return (await import(`./result_panels/${name}.tsx`)).default;
}
