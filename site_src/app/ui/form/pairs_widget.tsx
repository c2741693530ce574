/** Rows of two texts: labels with their values, or words with their replacements. */

import plus from "lucide-static/icons/plus.svg";
import x from "lucide-static/icons/x.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { Group } from "../components/field";
import { UNOBSERVED } from "../file_panel";
import type { WidgetProps } from "./widget";

type Pair = [string, string];
const BLANK: Pair = ["", ""];

export function PairsWidget({ field, caption, value, onChange }: WidgetProps) {
  const [first = "", second = ""] = field.members;
  const isList = field.members.length > 0;
  const heads = isList ? [_("Find"), _("Replace with")] : [_("Label"), _("Value")];
  const toValue = (pairs: Pair[]) => {
    const filled = pairs.filter(([key]) => key.trim());
    if (!isList) return Object.fromEntries(filled);
    return filled.map(([key, text]) => ({ [first]: key, [second]: text }));
  };
  const given: Pair[] = Array.isArray(value)
    ? value.map((item) => [String(item?.[first] ?? ""), String(item?.[second] ?? "")])
    : Object.entries(value ?? {}).map(([key, text]) => [key, String(text)]);
  // Rows that are half typed, or that share a label, are not in the value.
  const [typed, setTyped] = useState<Pair[]>([]);
  const isCurrent = JSON.stringify(toValue(typed)) === JSON.stringify(toValue(given));
  const held = isCurrent ? typed : given;
  const rows = held.length ? held : [BLANK];
  const setRows = (next: Pair[]) => {
    setTyped(next);
    onChange(toValue(next));
  };

  return (
    <Group {...caption}>
      <div class="pairs">
        {rows.map((row, at) => (
          <div key={at} class="pairs-row">
            {heads.map((head, side) => (
              <input
                {...UNOBSERVED}
                key={head}
                class="input"
                aria-label={`${head} ${at + 1}`}
                placeholder={head}
                value={row[side]}
                onInput={({ currentTarget }) =>
                  setRows(rows.with(at, row.with(side, currentTarget.value) as Pair))
                }
              />
            ))}
            <IconButton
              icon={x}
              label={_("Remove row {number}", { number: at + 1 })}
              onClick={() => setRows(rows.toSpliced(at, 1))}
            />
          </div>
        ))}
        <Button kind="quiet" size="small" icon={plus} onClick={() => setTyped([...rows, BLANK])}>
          {_("Add a row")}
        </Button>
      </div>
    </Group>
  );
}
