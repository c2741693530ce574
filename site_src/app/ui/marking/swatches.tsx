import { useId } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Group } from "../components/field";

export const BLACK = "#000000";
export const YELLOW = "#ffeb3b";
export const RED = "#d32f2f";

type Palette = Record<string, string>;

export const penInks = (): Palette => ({ [BLACK]: _("Black"), "#1a3fb8": _("Blue") });

export const inks = (): Palette => ({
  ...penInks(),
  [RED]: _("Red"),
  "#1b7f3b": _("Green"),
  "#ffffff": _("White"),
});

export const tints = (): Palette => ({
  [YELLOW]: _("Yellow"),
  "#9cf09a": _("Green"),
  "#8fdcff": _("Blue"),
  "#ffa8d4": _("Pink"),
  "#ffc680": _("Orange"),
});

interface SwatchesProps {
  palette: Palette;
  value: string;
  onChange(colour: string): void;
}

export function Swatches({ palette, value, onChange }: SwatchesProps) {
  const group = useId();
  return (
    <Group label={_("Colour")} hideLabel>
      <div class="mark-swatches">
        {Object.entries(palette).map(([colour, name]) => (
          <input
            key={colour}
            type="radio"
            name={group}
            style={{ "--swatch": colour }}
            aria-label={name}
            title={name}
            checked={colour === value}
            // Words that are being typed keep the focus, or an empty box would be thrown away.
            onMouseDown={(event) => event.preventDefault()}
            onChange={() => onChange(colour)}
          />
        ))}
      </div>
    </Group>
  );
}
