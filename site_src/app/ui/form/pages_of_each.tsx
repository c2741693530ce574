import { _ } from "../../engine/i18n";
import { Group } from "../components/field";
import { shownName } from "../files/facts";
import { LinesWidget } from "./typed_widgets";
import type { WidgetProps } from "./widget";

/** The ranges of `count` files once one of them is changed. Null if none has any. */
export function withRange(ranges: string[], count: number, index: number, range: string) {
  const typed = Array.from({ length: count }, (_none, at) => ranges[at] ?? "").with(index, range);
  return typed.some(Boolean) ? typed : null;
}

/** A page range for each file, in the files' order. Without files, a line for each. */
export function PagesOfEachWidget(props: WidgetProps) {
  const { caption, value, targets = [], onChange } = props;
  const ranges: string[] = Array.isArray(value) ? value : [];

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
                onChange(withRange(ranges, targets.length, index, currentTarget.value))
              }
            />
          </label>
        ))}
      </div>
    </Group>
  );
}
