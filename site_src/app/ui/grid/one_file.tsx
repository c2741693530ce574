/** Choosing pages by pointing at one file of a batch. */

import type { ComponentType } from "preact";
import { _, ngettext } from "../../engine/i18n";
import type { ToolName } from "../../engine/manifest";
import type { ToolOptions } from "../../engine/python_types";
import type { FileProps } from "../file_panel";
import type { PanelProps } from "../panels";
import { useFileChoice } from "../viewer/file_choice";

/** A panel that shows one file at a time. Its `options` are that file's, and so is what it sets. */
export function oneFileAtATime<Name extends ToolName>(
  Content: ComponentType<FileProps<Name>>,
): ComponentType<PanelProps<Name>> {
  return (props) => {
    const [file, chooser] = useFileChoice(props.files);
    return (
      <div class="viewer">
        {chooser}
        <Content
          key={`${props.tool.name} ${file.id}`}
          {...props}
          {...props.forFile(file)}
          file={file}
        />
      </div>
    );
  };
}

/** What the press does to the batch's other files, whose pages the named option chooses. */
export function aboutOtherFiles<Name extends ToolName>(
  { files, file, options, forFile }: FileProps<Name>,
  name: keyof ToolOptions[Name],
): string {
  const others = files.filter(({ id }) => id !== file.id).map((it) => forFile(it).options[name]);
  if (others.length === 0) return "";
  if (options[name] && others.every((choice) => choice === options[name])) {
    return sameForEach(files.length);
  }
  const chosen = others.filter(Boolean).length;
  if (chosen > 0) {
    return ngettext(
      "{count} other file has its own choice.",
      "{count} other files have their own choices.",
      chosen,
    );
  }
  if (!options[name]) return "";
  return ngettext(
    "{count} other file stays as it is.",
    "{count} other files stay as they are.",
    others.length,
  );
}

export function sameForEach(count: number): string {
  return count > 1 ? _("The same goes for each of the {count} files.", { count }) : "";
}
