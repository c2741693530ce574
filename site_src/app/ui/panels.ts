/** A tool may name a panel and a result panel. Each is a module that loads when first shown. */

import type { ComponentType } from "preact";
import type { NamedTool, Options, Tool, ToolName } from "../engine/manifest";
import type { Reports, ToolOptions } from "../engine/python_types";
import type { JobResult, WorkFile } from "../workspace/model";

/** With several tools, it has the options that they all have. */
export interface PanelProps<Name extends ToolName> {
  tool: NamedTool<Name>;
  /** The ready files that the button would run on. There is at least one. */
  files: WorkFile[];
  /** As they stand in the form: a half-typed number is still a string. */
  options: ToolOptions[Name];
  setOptions(patch: Partial<ToolOptions[Name]>): void;
  /** The options of one file of a batch. Pages that are chosen through this are that file's alone. */
  forFile(file: WorkFile): {
    options: ToolOptions[Name];
    setOptions(patch: Partial<ToolOptions[Name]>): void;
  };
}

export interface ResultPanelProps<Name extends keyof Reports> {
  tool: NamedTool<Name>;
  result: Omit<JobResult, "reports"> & { reports: Reports[Name][] };
}

/** What the page hands to a panel, as it knows the tool only by its fields. */
interface Form {
  options: Options;
  setOptions(patch: Options): void;
}
type AnyPanel = ComponentType<
  Form & { tool: Tool; files: WorkFile[]; forFile(file: WorkFile): Form }
>;
type AnyResultPanel = ComponentType<{ tool: Tool; result: JobResult }>;

/** For a panel of several tools: the options that only this one has, if it is this one. */
export function optionsIf<Among extends ToolName, Name extends Among>(
  name: Name,
  { tool, options }: PanelProps<Among>,
): ToolOptions[Name] | undefined {
  return tool.name === name ? (options as ToolOptions[Name]) : undefined;
}

export async function loadPanel(name: string): Promise<AnyPanel> {
  return (await import(`./panels/${name}.tsx`)).default;
}

export async function loadResultPanel(name: string): Promise<AnyResultPanel> {
  return (await import(`./result_panels/${name}.tsx`)).default;
}
