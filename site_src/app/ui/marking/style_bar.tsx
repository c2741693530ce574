import { _ } from "../../engine/i18n";
import { formatNumber } from "../format";
import { colourOf, type Instrument, type Style } from "./instruments";
import type { Mark } from "./marks";
import { inks, Swatches, tints } from "./swatches";
import type { Board } from "./use_board";

/** In points. */
const SIZES = [6, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 72];
const THICKNESSES = [0.5, 1, 2, 3, 5, 8, 12];

const HAS_THICKNESS: Instrument[] = ["pen", "line", "arrow", "box", "ellipse"];

interface StyleBarProps {
  board: Board;
  instrument: Instrument | null;
  style: Style;
  onStyle(style: Style): void;
}

/** The colour and size of the selected mark, and of the next one of its kind. */
export function StyleBar({ board, instrument, style, onStyle }: StyleBarProps) {
  const { selected } = board;
  const subject = selected ? instrumentOf(selected) : instrument;
  if (selected?.kind === "stored" && selected.original.colour) {
    const isTint = ["Highlight", "Text"].includes(selected.original.subtype);
    return (
      <Swatches
        palette={isTint ? tints() : inks()}
        value={selected.colour}
        onChange={(colour) => board.change({ ...selected, colour, is_recoloured: true })}
      />
    );
  }
  if (!subject) return null;
  const shown = { ...style, colour: colourOf(subject, style), ...selected };
  const restyle = ({
    colour,
    ...sizes
  }: {
    colour?: string;
    size?: number;
    thickness?: number;
  }) => {
    const colours = { ...style.colours, [subject]: colour ?? shown.colour };
    onStyle({ ...style, ...sizes, colours });
    if (selected) board.change({ ...selected, ...sizes, colour: colour ?? shown.colour });
  };
  return (
    <>
      <Swatches
        palette={subject === "highlight" || subject === "note" ? tints() : inks()}
        value={shown.colour}
        onChange={(colour) => restyle({ colour })}
      />
      {subject === "text" && (
        <Points
          label={_("Size")}
          among={SIZES}
          value={shown.size}
          onChange={(size) => restyle({ size })}
        />
      )}
      {HAS_THICKNESS.includes(subject) && (
        <Points
          label={_("Thickness")}
          among={THICKNESSES}
          value={shown.thickness}
          onChange={(thickness) => restyle({ thickness })}
        />
      )}
    </>
  );
}

function instrumentOf(mark: Mark): Instrument | null {
  if (mark.kind === "image" || mark.kind === "label" || mark.kind === "stored") return null;
  if (mark.kind === "highlight") return mark.markup;
  if (mark.kind === "box" && mark.is_round) return "ellipse";
  return mark.kind === "strokes" ? mark.tool : mark.kind;
}

interface PointsProps {
  label: string;
  among: number[];
  value: number;
  onChange(value: number): void;
}

function Points({ label, among, value, onChange }: PointsProps) {
  return (
    <label class="inspector-setting">
      <span>{label}</span>
      <select
        class="input"
        aria-label={label}
        value={value}
        onChange={(event) => onChange(Number(event.currentTarget.value))}
      >
        {among.map((points) => (
          <option key={points} value={points}>
            {_("{size} pt", { size: formatNumber(points, 1) })}
          </option>
        ))}
      </select>
    </label>
  );
}
