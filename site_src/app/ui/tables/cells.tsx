import { _ } from "../../engine/i18n";
import type { ShownCell, ShownRow } from "../../engine/python_types";
import { useShownWhenChosen } from "./mismatches";

const LETTERS = 26;

/** Rows as their sheet will hold them, with its letters and numbers. */
export function Cells({ rows, chosen }: { rows: ShownRow[]; chosen: number | undefined }) {
  const isChosen = (cell: ShownCell | null) => chosen !== undefined && cell?.mismatch === chosen;
  const isHere = rows.some(({ cells }) => cells.some(isChosen));
  const chosenCell = useShownWhenChosen<HTMLTableCellElement>(isHere && String(chosen));
  return (
    <table>
      <thead>
        <tr>
          <td />
          {rows[0]?.cells.map((_cell, x) => (
            <th key={x} scope="col">
              {columnName(x)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ number, cells, is_heading }, y) => (
          <tr key={y} class={is_heading ? "heading" : undefined}>
            {number ? <th scope="row">{number}</th> : <td class="unnumbered" />}
            {cells.map(
              (cell, x) =>
                cell && (
                  <td
                    key={x}
                    ref={isChosen(cell) ? chosenCell : undefined}
                    class={cell.mismatch === null ? undefined : "mismatch"}
                    data-kind={cell.kind}
                    rowSpan={cell.row_span}
                    colSpan={cell.column_span}
                    title={remarkOn(cell)}
                  >
                    <bdi>{cell.text}</bdi>
                  </td>
                ),
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function remarkOn({ kind, mismatch }: ShownCell): string | undefined {
  if (mismatch !== null) return _("This does not add up. Check it against the page.");
  if (kind === "doubt") return _("It stays text: nothing in the document settles its value.");
  return undefined;
}

function columnName(index: number): string {
  const before = index < LETTERS ? "" : columnName(Math.floor(index / LETTERS) - 1);
  return before + String.fromCharCode("A".charCodeAt(0) + (index % LETTERS));
}
