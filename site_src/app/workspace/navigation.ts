/** Lets jobs and agents move between pages without knowing how pages are swapped. */

import { signal } from "@preact/signals";
import { toolNamed } from "../engine/catalogue";
import type { Tool } from "../engine/manifest";
import { failure, phrase } from "../engine/outcomes";

type Navigator = (route: string) => Promise<void>;

const navigator = Promise.withResolvers<Navigator>();

export const currentTool = signal<Tool | null>(toolNamed(document.body.dataset.tool) ?? null);

export function setNavigator(navigate: Navigator): void {
  navigator.resolve(navigate);
}

export async function showTool(tool: Tool): Promise<void> {
  if (currentTool.peek() !== tool) await showRoute(tool.url);
  if (currentTool.peek() !== tool) throw pageUnavailable();
}

/** `route` is relative to the language's root. */
export async function showRoute(route: string): Promise<void> {
  const navigate = await navigator.promise;
  await navigate(route).catch(() => Promise.reject(pageUnavailable()));
}

export function pageUnavailable(): Error {
  return failure(
    "engine_unavailable",
    phrase("That page could not be loaded. Check the connection and try again."),
  );
}
