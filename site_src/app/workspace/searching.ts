/** Which options are questions to a document, as each tool declares. */

import type { Field, Options, Tool } from "../engine/manifest";

export function isSearching(tool: Tool, options: Options): boolean {
  return tool.fields.some((field) => field.searches && isGiven(field, options));
}

/** Whether a tool that usually needs the person's hand has been told all that it needs. */
export function isDictated(tool: Tool, options: Options): boolean {
  return tool.fields.some((field) => field.suffices && isGiven(field, options));
}

function isGiven({ name }: Field, options: Options): boolean {
  const value = options[name] ?? "";
  return typeof value === "object"
    ? Object.keys(value).length > 0
    : value !== "" && value !== false;
}
