import { signal } from "@preact/signals";
import larger from "lucide-static/icons/grid-2x2.svg";
import smaller from "lucide-static/icons/grid-3x3.svg";
import { _ } from "../../engine/i18n";
import { Icon } from "../components/icon";

/** Of a tile's usual width. Each step changes the number of columns on a phone, but the last. */
const SCALES = [0.7, 1, 1.5, 2.2, 3.2];
const step = signal(SCALES.indexOf(1));

export function tileScale(): number {
  return SCALES[step.value] ?? 1;
}

/** How large the pages are, in every grid. */
export function SizeControl() {
  return (
    <label class="grid-size" title={_("Size of the pages")}>
      <Icon svg={smaller} />
      <input
        type="range"
        aria-label={_("Size of the pages")}
        min={0}
        max={SCALES.length - 1}
        value={step.value}
        onInput={({ currentTarget }) => {
          step.value = currentTarget.valueAsNumber;
        }}
      />
      <Icon svg={larger} />
    </label>
  );
}
