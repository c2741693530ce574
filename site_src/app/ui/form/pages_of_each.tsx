import { _ } from "../../engine/i18n";
import { Group } from "../components/field";
import { shownName } from "../files/facts";
import { LinesWidget } from "./typed_widgets";
import type { WidgetProps } from "./widget";

/** A page range for each file, in the files' order. Without files, a line for each. */
export function PagesOfEachWidget(props: WidgetProps) {
  const { caption, value, targets = [], onChange } = props;
  const ranges: string[] = Array.isArray(value) ? value : [];
  const ids = targets.map(({ id }) => id);
  const change = (typed: string[]) => onChange(typed.some(Boolean) ? typed : null);

  if (!targets.length) return <LinesWidget {...props} />;
  return (
    <Group {...caption}>
      <div class="pages-of-each">
        {targets.map((file, index) => (
          <label key={file.id}>
            <span>{shownName(file)}</span>
            <input
              class="input"
              autocomplete="off"
              placeholder={_("All pages")}
              value={ranges[index] ?? ""}
              onInput={({ currentTarget }) =>
                change(
                  ids.map((_id, at) => (at === index ? currentTarget.value : (ranges[at] ?? ""))),
                )
              }
            />
          </label>
        ))}
      </div>
    </Group>
  );
}
