import { _ } from "../../engine/i18n";
import type { Options, Tool } from "../../engine/manifest";
import { defaultsOf, draftOf } from "../../workspace/drafts";
import { Button } from "../components/button";
import { editOptions } from "../outcome_in_view";

/** Goals, ahead of the settings that they stand for. A second press takes one back. */
export function Presets({ tool }: { tool: Tool }) {
  if (tool.presets.length === 0) return null;
  const [draft, defaults] = [draftOf(tool), defaultsOf(tool)];
  const holds = (options: Options) => Object.keys(options).every((it) => draft[it] === options[it]);
  const without = (options: Options) =>
    Object.fromEntries(Object.keys(options).map((name) => [name, defaults[name]]));
  return (
    <fieldset class="presets" aria-label={_("Goals")}>
      {tool.presets.map(({ title, options }) => (
        <Button
          key={title}
          size="small"
          aria-pressed={holds(options)}
          onClick={() => editOptions(tool, holds(options) ? without(options) : options)}
        >
          {_(title)}
        </Button>
      ))}
    </fieldset>
  );
}
