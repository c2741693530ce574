import { useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { MendedPage, ShownTable, TableArea } from "../../engine/python_types";
import { Button } from "../components/button";
import { Busy } from "../components/progress";
import type { Box, EditorItem } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel, useUndo, valueOnFile } from "../file_panel";
import { Dividers, withDividerAdded } from "../tables/dividers";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";

const NEW_TABLE = { width: 320, height: 160 };

type Item = EditorItem & { index: number };

/** The tables that were found on a page, to be mended, over the cells that they give. */
export default filePanel((props: FileProps) => {
  const { tool, file } = props;
  const [page, onPage] = useState(0);
  const [chosen, choose] = useState(0);
  const [mended = [], store] = valueOnFile<MendedPage[]>(props, "areas");
  const { commit, undo } = useUndo(mended, store);
  const own = mended.find((it) => it.page === page)?.tables ?? null;
  const answer = useQuery(tool, "tables_on_page", file, { page, tables: own });
  const shown = (!answer.loading && answer.value) || [];
  // Column lines that were left to be found are those of the answer.
  const areas =
    own?.map((area, at) => (area.dividers ? area : (shown[at]?.area ?? area))) ??
    shown.map((it) => it.area);
  const index = Math.min(chosen, areas.length - 1);
  const selected = areas[index];

  const others = mended.filter((it) => it.page !== page);
  const mend = (tables: TableArea[], run?: string) => commit([...others, { page, tables }], run);
  const change = (at: number, patch: Partial<TableArea>, run?: string) =>
    mend(areas.with(at, { ...(areas[at] as TableArea), ...patch }), run);
  const add = (box: Box) => {
    mend([...areas, { box, dividers: null, quarter_turns: 0 }]);
    choose(areas.length);
  };
  const items = areas.map(
    ({ box }, at): Item => ({
      ...{ id: String(at), index: at, page, box },
      label: _("Table {number}", { number: at + 1 }),
    }),
  );

  const toolbar = (
    <>
      <Button
        size="small"
        disabled={!selected?.dividers}
        onClick={() => change(index, { dividers: withDividerAdded(selected?.dividers ?? []) })}
      >
        {_("Add a column line")}
      </Button>
      <Button size="small" disabled={!own} onClick={() => commit(others)}>
        {_("Find again")}
      </Button>
      <Button size="small" disabled={!undo} onClick={() => undo?.()}>
        {_("Undo")}
      </Button>
    </>
  );
  return (
    <>
      <PageEditor<Item>
        alone
        fit="width"
        {...{ file, page, onPage, items, toolbar }}
        selectedId={String(index)}
        onSelect={(id) => id && choose(Number(id))}
        onChange={(item, box) => change(item.index, { box, dividers: null })}
        onRemove={(item) => mend(areas.toSpliced(item.index, 1))}
        creation={
          answer.loading && !own
            ? null
            : {
                gesture: "box",
                label: _("Add a table"),
                size: NEW_TABLE,
                onCreate: ({ box }) => add(box),
              }
        }
        renderItem={(item) => (
          <Dividers
            area={areas[item.index] as TableArea}
            rowEdges={shown[item.index]?.row_edges ?? []}
            onChange={(dividers, run) => change(item.index, { dividers }, run)}
          />
        )}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="table-cells" aria-label={_("The table’s cells")} tabIndex={0}>
        {answer.loading ? <Busy>{_("Looking for tables…")}</Busy> : <Cells table={shown[index]} />}
        {!answer.loading && <Failure of={answer} />}
      </section>
    </>
  );
});

function Cells({ table }: { table: ShownTable | undefined }) {
  if (!table) {
    return (
      <p class="muted">
        {_("No table was found on this page. If there is one, draw a box around it.")}
      </p>
    );
  }
  return (
    <table dir="auto">
      <caption>{ngettext("{count} row", "{count} rows", table.row_count)}</caption>
      <tbody>
        {table.rows.map((row, y) => (
          <tr key={y}>
            {row.map((text, x) => (
              <td key={x}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
