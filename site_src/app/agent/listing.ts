/** What `list_pdf_tools` says, at each of its three depths. */

import { manifest, tools } from "../engine/catalogue";
import type { Options, Tool } from "../engine/manifest";
import { invalidInput } from "./input";
import { fits, type Reply } from "./replies";

export function toolsByCategory(): Reply {
  const entries = manifest.categories.map(({ name }) => [
    name,
    inCategory(name).map((t) => t.name),
  ]);
  const hint = "open_pdf_tool shows a tool and registers it; run_workflow runs any of them.";
  return { status: "done", categories: Object.fromEntries(entries), hint };
}

export function toolsOfCategory(category: string): Reply {
  const found = inCategory(category.toLowerCase());
  if (!found.length) {
    const names = manifest.categories.map(({ name }) => name).join(", ");
    throw invalidInput("category", `must be one of ${names}.`);
  }
  return { status: "done", tools: Object.fromEntries(found.map((t) => [t.name, t.summary])) };
}

/** Says as much as fits. The registered tool always has the whole definition. */
export function optionsOfTool(tool: Tool): Reply {
  const { description, inputSchema } = tool.definition;
  const { files: _files, confirm: _confirm, ...own } = inputSchema.properties;
  const describe = (line: (schema: Options) => string) =>
    Object.fromEntries(Object.entries(own).map(([name, schema]) => [name, line(schema)]));
  const base = { status: "done", name: tool.name, required: inputSchema.required };
  const options = describe((schema) => `${signatureOf(schema)}. ${schema.description}`);
  const more = "open_pdf_tool registers the whole definition.";
  const versions = [
    { ...base, description, options },
    { ...base, options, more },
  ];
  return versions.find(fits) ?? { ...base, options: describe(signatureOf), more };
}

function signatureOf(schema: Options): string {
  const items = schema.items as Options | undefined;
  const kind = Array.isArray(schema.enum) ? schema.enum.join("|") : schema.type;
  const parts = [items ? `list of ${signatureOf(items)}` : kind];
  if ("minimum" in schema) parts.push(`min ${schema.minimum}`);
  if ("maximum" in schema) parts.push(`max ${schema.maximum}`);
  if ("default" in schema) parts.push(`default ${schema.default}`);
  return parts.join(", ");
}

function inCategory(category: string): Tool[] {
  return tools.filter((tool) => tool.category === category);
}
