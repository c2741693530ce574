import { _ } from "../../engine/i18n";
import type { ShownValue } from "../../engine/python_types";
import { uniqueNames } from "../../workspace/names";
import { Capped } from "../components/capped";
import { ROWS_AT_A_TIME } from "../proposal/match_list";
import type { Row } from "./use_records";

export interface Cell {
  key: string;
  fileId: string;
  label: string;
}

interface RecordTableProps {
  rows: Row[];
  /** The one in hand. */
  cell: Cell | null;
  onChoose(cell: Cell): void;
}

/** The values as they will be written. Rows with one that is unsure or missing come first. */
export function RecordTable({ rows, cell, onChoose }: RecordTableProps) {
  const [first] = rows;
  if (!first) return null;
  const names = uniqueNames(rows.map(({ new_name }) => new_name ?? ""));
  const named = rows.map((row, at) => ({ ...row, new_name: row.new_name && names[at] }));
  const isSure = ({ values }: Pick<Row, "values">) => Number(values.every((it) => it.is_sure));
  return (
    <Capped items={named.toSorted((a, b) => isSure(a) - isSure(b))} limit={ROWS_AT_A_TIME}>
      {(shown) => (
        <table class="record-table">
          <thead>
            <tr>
              <th scope="col">{_("File")}</th>
              {first.new_name && <th scope="col">{_("New name")}</th>}
              {first.page !== null && <th scope="col">{_("Page")}</th>}
              {first.values.map(({ label, heading }) => (
                <th key={label} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ key, file, page, values, new_name }) => (
              <tr key={key}>
                <th scope="row" title={file.name}>
                  <bdi>{file.name}</bdi>
                </th>
                {new_name && (
                  <td class="new-name">
                    <bdi>{new_name}</bdi>
                  </td>
                )}
                {page !== null && <td>{page + 1}</td>}
                {values.map((value) => (
                  <ValueCell
                    key={value.label}
                    value={value}
                    isInHand={cell?.key === key && cell.label === value.label}
                    onClick={() => onChoose({ key, fileId: file.id, label: value.label })}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Capped>
  );
}

function ValueCell(props: { value: ShownValue; isInHand: boolean; onClick(): void }) {
  const { text, is_sure } = props.value;
  return (
    <td class="value" data-kind={is_sure ? undefined : "doubt"}>
      <button type="button" aria-pressed={props.isInHand} onClick={props.onClick}>
        {text && <bdi>{text}</bdi>}{" "}
        {!is_sure && <small>{text ? _("Unsure") : _("Not found")}</small>}
      </button>
    </td>
  );
}
