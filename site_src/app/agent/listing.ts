/** What `list_pdf_tools` says, at each of its depths. */

import { manifest, tools } from "../engine/catalogue";
import type { Options, Tool } from "../engine/manifest";
import { toolsForRequest } from "../workspace/tool_search";
import { invalidInput } from "./input";
import { fits, type Reply } from "./replies";

const MOST_FOUND = 5;
const MOST_GUESSED = 3;

export function toolsByCategory(): Reply {
  const entries = manifest.categories.map(({ name }) => [
    name,
    inCategory(name).map((t) => t.name),
  ]);
  const hint =
    "query finds the tool for a request. open_pdf_tool shows a tool and registers it; run_workflow runs any of them.";
  return { status: "done", categories: Object.fromEntries(entries), hint };
}

export function toolsOfCategory(category: string): Reply {
  const found = inCategory(category.toLowerCase());
  if (!found.length) {
    const names = manifest.categories.map(({ name }) => name).join(", ");
    throw invalidInput("category", `must be one of ${names}.`);
  }
  return linesOn(found);
}

export function toolsForQuery(query: string): Reply {
  const { found, isSure } = toolsForRequest(query);
  if (isSure) return linesOn(found.slice(0, MOST_FOUND));
  const message = found.length
    ? "No tool clearly fits. These share a word with the request. If none of them does it, tell the person that this site cannot."
    : "No tool fits. Tell the person that this site cannot do this, or call list_pdf_tools with no input for all the names.";
  return { ...linesOn(found.slice(0, MOST_GUESSED)), message };
}

/** To fit, the longest summaries give way to titles. */
function linesOn(listed: Tool[]): Reply {
  const byLength = listed.toSorted((one, other) => other.summary.length - one.summary.length);
  for (let count = 0; ; count++) {
    const cut = byLength.slice(0, count);
    const line = (tool: Tool) => (cut.includes(tool) ? `${tool.title}.` : tool.summary);
    const lines = listed.map((tool) => [tool.name, `${line(tool)} ${personsPart(tool)}`.trim()]);
    const reply = { status: "done", tools: Object.fromEntries(lines) };
    if (fits(reply) || count === listed.length) return reply;
  }
}

function personsPart({ asks, fields }: Tool): string {
  if (asks?.code === "password_needed") return "The person types a password.";
  if (asks?.code === "confirm") return "The person confirms.";
  if (!asks) return fields.some((field) => field.searches) ? "The person confirms matches." : "";
  const dictated = fields.filter((field) => field.suffices).map((field) => field.name);
  return `Needs the person's hand${dictated.length ? `, or ${dictated.join(" or ")}` : ""}.`;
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
