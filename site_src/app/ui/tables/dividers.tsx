import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { ShownTable, TableArea } from "../../engine/python_types";
import { clamp } from "../viewer/numbers";

const KEY_STEP = 0.005;
/** A finger that only chooses a line moves it by less than this share of the table. */
const LEAST_DRAG = 0.003;

interface DividersProps {
  area: TableArea;
  shown: ShownTable | undefined;
  isChosen: boolean;
  /** The line that was touched last. */
  held: number | null;
  /** Marks on its cells. */
  children: ComponentChildren;
  onHold(at: number): void;
  /** With the place of the line that moved. Changes with the same `run` are one step to undo. */
  onChange(dividers: number[], moved?: number, run?: string): void;
}

/** In the middle of the widest column. */
export function newDivider(dividers: number[]): number {
  const edges = [0, ...dividers, 1];
  const widths = edges.slice(1).map((edge, at) => edge - (edges[at] as number));
  const widest = widths.indexOf(Math.max(...widths));
  return (edges[widest] as number) + (widths[widest] as number) / 2;
}

/** A table's lines. One between columns can be moved, and goes when it is dragged off the table. */
export function Dividers(props: DividersProps) {
  const { area, shown, isChosen, held, children, onHold, onChange } = props;
  const dividers = area.dividers ?? [];
  const [dragged, setDragged] = useState<{ at: number; share: number; grip: number } | null>(null);
  const turns = area.quarter_turns ?? 0;

  const shareAt = ({ clientX, clientY, currentTarget }: PointerEvent) => {
    const frame = (currentTarget as Element).parentElement?.getBoundingClientRect() as DOMRect;
    const [x, y] = [(clientX - frame.left) / frame.width, (clientY - frame.top) / frame.height];
    return [x, y, 1 - x, 1 - y][turns] as number;
  };
  const put = (at: number, share: number, run?: string) => {
    if (share > 0 && share < 1) onChange(dividers.with(at, share), share, run);
    else onChange(dividers.toSpliced(at, 1));
  };
  const onKeyDown = (event: KeyboardEvent, at: number, share: number) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    if (step) put(at, clamp(share + step, KEY_STEP, 1 - KEY_STEP), `line ${at}`);
    else if (event.key === "Delete" || event.key === "Backspace") put(at, 0);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div
      class={isChosen ? "table-lines chosen" : "table-lines"}
      data-turns={turns}
      style={{ "--tilt": `${shown?.tilt ?? 0}deg` }}
    >
      {children}
      {shown?.row_edges.map((share) => (
        <span key={share} class="table-row-line" style={{ "--at": `${share * 100}%` }} />
      ))}
      {dividers.map((share, at) => (
        <span
          key={at}
          class={at === held ? "table-column-line held" : "table-column-line"}
          style={{ "--at": `${(dragged?.at === at ? dragged.share : share) * 100}%` }}
          role="slider"
          tabIndex={0}
          aria-label={_("Column line {number}", { number: at + 1 })}
          aria-valuenow={Math.round(share * 100)}
          title={_("Drag it to move it, or off the table to remove it.")}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setDragged({ at, share, grip: shareAt(event) - share });
            onHold(at);
          }}
          onFocus={() => onHold(at)}
          onPointerMove={(event) =>
            dragged && setDragged({ ...dragged, share: shareAt(event) - dragged.grip })
          }
          onPointerUp={() => {
            if (dragged && Math.abs(dragged.share - share) >= LEAST_DRAG) put(at, dragged.share);
            setDragged(null);
          }}
          onPointerCancel={() => setDragged(null)}
          onKeyDown={(event) => onKeyDown(event, at, share)}
        />
      ))}
    </div>
  );
}
