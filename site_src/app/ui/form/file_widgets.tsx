/** The widgets that name loaded files in a supporting role. */

import plus from "lucide-static/icons/plus.svg";
import { _ } from "../../engine/i18n";
import type { Field } from "../../engine/manifest";
import { addFiles, files, setAside } from "../../workspace/files";
import { Group, Labelled } from "../components/field";
import { FileButton } from "../components/file_button";
import { shownName } from "../files/facts";
import { CheckList } from "./choice_widgets";
import type { WidgetProps } from "./widget";

function choicesFor(field: Field, value: unknown) {
  const chosen = [value].flat();
  return [...files.value, ...setAside.value]
    .filter(({ id, kind }) => field.accepts.includes(kind) || chosen.includes(id))
    .map((file) => ({ value: file.id, label: shownName(file) }));
}

export function FileWidget({ field, caption, value, onChange }: WidgetProps) {
  return (
    <Labelled {...caption}>
      {(control) => (
        <div class="beside">
          <select
            {...control}
            class="input"
            value={String(value ?? "")}
            onChange={(event) => onChange(event.currentTarget.value || null)}
          >
            <option value="">{_("No file chosen")}</option>
            {choicesFor(field, value).map((choice) => (
              <option key={choice.value} value={choice.value}>
                {choice.label}
              </option>
            ))}
          </select>
          <FileButton icon={plus} onPick={(picked) => onChange(addFiles(picked)[0]?.id ?? value)}>
            {_("Browse")}
          </FileButton>
        </div>
      )}
    </Labelled>
  );
}

export function FilesWidget(props: WidgetProps) {
  const { field, caption, value, onChange } = props;
  const add = (picked: File[]) =>
    onChange([...(Array.isArray(value) ? value : []), ...addFiles(picked).map(({ id }) => id)]);
  return (
    <Group {...caption}>
      <CheckList {...props} choices={choicesFor(field, value)} />
      <FileButton icon={plus} multiple onPick={add}>
        {_("Browse")}
      </FileButton>
    </Group>
  );
}
