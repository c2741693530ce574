import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { TableArea } from "../../engine/python_types";
import { clamp } from "../viewer/numbers";

const KEY_STEP = 0.005;

interface DividersProps {
  area: TableArea;
  rowEdges: number[];
  /** Changes with the same `run` are one step to undo. */
  onChange(dividers: number[], run?: string): void;
}

/** In the middle of the widest column. */
export function withDividerAdded(dividers: number[]): number[] {
  const edges = [0, ...dividers, 1];
  const widths = edges.slice(1).map((edge, at) => edge - (edges[at] as number));
  const widest = widths.indexOf(Math.max(...widths));
  return dividers.toSpliced(widest, 0, (edges[widest] as number) + (widths[widest] as number) / 2);
}

/** A table's lines. One between columns can be moved, and goes when it is dragged off the table. */
export function Dividers({ area, rowEdges, onChange }: DividersProps) {
  const dividers = area.dividers ?? [];
  const [dragged, setDragged] = useState<{ at: number; share: number } | null>(null);
  const turns = area.quarter_turns ?? 0;

  const shareAt = ({ clientX, clientY, currentTarget }: PointerEvent) => {
    const frame = (currentTarget as Element).parentElement?.getBoundingClientRect() as DOMRect;
    const [x, y] = [(clientX - frame.left) / frame.width, (clientY - frame.top) / frame.height];
    return [x, y, 1 - x, 1 - y][turns] as number;
  };
  const put = (at: number, share: number, run?: string) => {
    const moved = share > 0 && share < 1 ? dividers.with(at, share) : dividers.toSpliced(at, 1);
    onChange(
      moved.toSorted((a, b) => a - b),
      run,
    );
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
    <div class="table-lines" data-turns={turns}>
      {rowEdges.map((share) => (
        <span key={share} class="table-row-line" style={{ "--at": `${share * 100}%` }} />
      ))}
      {dividers.map((share, at) => (
        <span
          key={at}
          class="table-column-line"
          style={{ "--at": `${(dragged?.at === at ? dragged.share : share) * 100}%` }}
          role="slider"
          tabIndex={0}
          aria-label={_("Column line {number}", { number: at + 1 })}
          aria-valuenow={Math.round(share * 100)}
          title={_("Drag it to move it, or off the table to remove it.")}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setDragged({ at, share });
          }}
          onPointerMove={(event) => dragged && setDragged({ at, share: shareAt(event) })}
          onPointerUp={() => {
            if (dragged && dragged.share !== share) put(at, dragged.share);
            setDragged(null);
          }}
          onPointerCancel={() => setDragged(null)}
          onKeyDown={(event) => onKeyDown(event, at, share)}
        />
      ))}
    </div>
  );
}
