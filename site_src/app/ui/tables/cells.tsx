import { _ } from "../../engine/i18n";
import type { ShownRow } from "../../engine/python_types";

const LETTERS = 26;

/** Rows as their sheet will hold them, with its letters and numbers. */
export function Cells({ rows }: { rows: ShownRow[] }) {
  const doubt = _("It stays text: nothing in the document settles its value.");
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
                    data-kind={cell.kind}
                    rowSpan={cell.row_span}
                    colSpan={cell.column_span}
                    title={cell.kind === "doubt" ? doubt : undefined}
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

function columnName(index: number): string {
  const before = index < LETTERS ? "" : columnName(Math.floor(index / LETTERS) - 1);
  return before + String.fromCharCode("A".charCodeAt(0) + (index % LETTERS));
}
