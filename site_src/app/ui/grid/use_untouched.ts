import { useState } from "preact/hooks";
import type { ToolName } from "../../engine/manifest";
import type { ToolOptions } from "../../engine/python_types";
import { defaultsOf } from "../../workspace/drafts";
import type { PanelProps } from "../panels";

/**
 * Whether these options still hold defaults that nobody chose. The grid then shows no selection,
 * so that where the default is every page, the first click chooses its page and not all the others.
 */
export function useUntouched<Name extends ToolName>(
  { tool, options }: PanelProps<Name>,
  names: (keyof ToolOptions[Name] & string)[],
) {
  const [isTouched, setIsTouched] = useState(false);
  const defaults = defaultsOf(tool);
  const isUntouched = !isTouched && names.every((name) => options[name] === defaults[name]);
  return [isUntouched, () => setIsTouched(true)] as const;
}
