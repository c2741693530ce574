/** The tools of this build, and where the site lives. */

import built from "lembar:manifest";
import { useAssets } from "./assets";
import type { Manifest, Tool } from "./manifest";

export const manifest: Manifest = built;
export const tools: Tool[] = manifest.tools;
export const siteRoot = new URL(document.documentElement.dataset.root || "./", location.href);

useAssets(siteRoot.href, manifest);

export function toolNamed(name: unknown): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}
