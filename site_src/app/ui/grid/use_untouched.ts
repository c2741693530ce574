import { useState } from "preact/hooks";
import { defaultsOf } from "../../workspace/drafts";
import type { PanelProps } from "../panels";

/**
 * Whether these options still hold defaults that nobody chose. The grid then shows no selection,
 * so that where the default is every page, the first click chooses its page and not all the others.
 */
export function useUntouched({ tool, options }: PanelProps, names: string[]) {
  const [isTouched, setIsTouched] = useState(false);
  const defaults = defaultsOf(tool);
  const isUntouched = !isTouched && names.every((name) => options[name] === defaults[name]);
  return [isUntouched, () => setIsTouched(true)] as const;
}
