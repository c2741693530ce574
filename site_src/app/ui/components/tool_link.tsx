import icons from "lembar:icons";
import { _ } from "../../engine/i18n";
import type { Tool } from "../../engine/manifest";
import { pageUrl } from "../router";
import { Icon } from "./icon";

export function ToolEmblem({ tool }: { tool: Tool }) {
  return (
    <span class={`emblem ${tool.category}`}>
      <Icon svg={icons[tool.icon] ?? ""} />
    </span>
  );
}

export function ToolLink({ tool }: { tool: Tool }) {
  return (
    <a class="tool-link" href={pageUrl(tool.url)}>
      <ToolEmblem tool={tool} />
      <span class="tool-link-title">{_(tool.title)}</span>
      <span class="tool-link-summary">{_(tool.summary)}</span>
    </a>
  );
}

export function ToolChip({ tool }: { tool: Tool }) {
  return (
    <a class="button small" href={pageUrl(tool.url)}>
      <Icon svg={icons[tool.icon] ?? ""} />
      {_(tool.title)}
    </a>
  );
}
