/** Registers the tools with WebMCP. Without WebMCP, the site works as usual. */

import { computed, effect } from "@preact/signals";
import { manifest } from "../engine/catalogue";
import { _ } from "../engine/i18n";
import { problemOf } from "../engine/outcomes";
import type { Definition } from "../engine/python_types";
import { logCall } from "../workspace/activity";
import { currentTool } from "../workspace/navigation";
import { passwordRefusal, readObject, refuseUnknown, screened } from "./input";
import { problemReply, type Reply } from "./replies";
import { type Handler, pdfToolHandler, siteToolHandlers } from "./site_tools";
import { contextOfCall } from "./waiting";

type Execute = (input: unknown, options?: { signal?: AbortSignal }) => Promise<Reply | string>;

interface ModelContext {
  registerTool(tool: Definition & { execute: Execute }, options: { signal?: AbortSignal }): unknown;
}

export function startAgent(): void {
  const { modelContext } = document as { modelContext?: ModelContext };
  if (!modelContext) return;

  /** Registers the tool anew when the page's language changes its title. */
  function keepRegistered(definition: Definition, handler: Handler) {
    const execute: Execute = (input, options) =>
      answer(definition, handler, input, options?.signal);
    const title = computed(() => _(definition.title));
    const register = async (signal: AbortSignal) =>
      modelContext?.registerTool({ ...definition, title: title.value, execute }, { signal });
    return effect(() => {
      const withdrawal = new AbortController();
      lastRegistered = register(withdrawal.signal);
      // Leaving the page at once withdraws the tool before its registration has settled.
      lastRegistered.catch(() => {});
      return () => withdrawal.abort();
    });
  }

  let lastRegistered: Promise<unknown> = Promise.resolve();
  const handlers = siteToolHandlers(() => lastRegistered);
  for (const definition of manifest.siteTools)
    keepRegistered(definition, handlers[definition.name] as Handler);

  effect(() => {
    const tool = currentTool.value;
    return tool ? keepRegistered(tool.definition, pdfToolHandler(tool)) : undefined;
  });
}

/** Never throws: the message of a thrown error would not reach the agent. */
async function answer(
  definition: Definition,
  handler: Handler,
  input: unknown,
  signal?: AbortSignal,
): Promise<Reply | string> {
  const { shown, hasPassword } = screened(input);
  const logReply = logCall(definition.name, shown);
  let reply: Reply;
  try {
    if (hasPassword) throw passwordRefusal();
    const options = readObject("input", input);
    refuseUnknown(options, Object.keys(definition.inputSchema.properties));
    reply = await handler(options, contextOfCall(signal));
  } catch (error) {
    reply = problemReply(problemOf(error));
  }
  logReply(reply);
  return deliverable(reply);
}

/**
 * Chromium hands a caller unparsed text when a reply holds Latin-1 letters and no wider ones, as
 * `café.pdf` does. The same JSON with those letters escaped arrives as an object.
 */
function deliverable(reply: Reply): Reply | string {
  const json = JSON.stringify(reply);
  const escaped = json.replace(/[\u0080-\u00ff]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);
  return escaped === json ? reply : escaped;
}
