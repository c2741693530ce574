import addLine from "lucide-static/icons/between-vertical-start.svg";
import again from "lucide-static/icons/rotate-ccw.svg";
import removeLine from "lucide-static/icons/table-cells-merge.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { UndoButtons } from "../editor/bar";
import type { Box, EditorItem } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel, useUndo, valueOnFile } from "../file_panel";
import { Cells } from "../tables/cells";
import { Dividers, newDivider } from "../tables/dividers";
import { inBox, type Marked, tablesShown, withoutPage, withPage } from "../tables/mends";
import { Mismatches, MismatchMark } from "../tables/mismatches";
import { ReviewStatus } from "../tables/review_status";
import { useReview } from "../tables/use_review";
import { Failure } from "../viewer/failure";

const NEW_TABLE = { width: 320, height: 160 };

type Item = EditorItem & { index: number; table: Marked };

/** The table whose cells show, and either its frame or one of its lines, if one is in hand. */
interface Choice {
  /** Without one, the page's largest. */
  table?: number;
  held?: "frame" | number;
  /** Among the cells that do not add up. */
  mismatch?: number;
}

/** The tables that were found on a page, to be mended, over the cells that they give. */
export default filePanel((props: FileProps<"pdf_to_excel">) => {
  const [page, setPage] = useState(0);
  const [choice, choose] = useState<Choice>({});
  const [mended = [], store] = valueOnFile(props, "areas");
  const { commit, undo, redo } = useUndo(mended, store);
  const reviewing = useReview(props, page);
  const { review, isCurrent } = reviewing;
  const tables = tablesShown(mended, page, review, isCurrent);
  const sizes = tables.map(({ area }) => area.box.width * area.box.height);
  const largest = sizes.indexOf(Math.max(...sizes));
  const index = Math.min(choice.table ?? largest, tables.length - 1);
  const dividers = tables[index]?.area.dividers;
  const line = typeof choice.held === "number" && dividers?.[choice.held] ? choice.held : null;
  const shown = review?.tables[index];
  const isChanged =
    mended.some((it) => it.page === page) ||
    review?.tables.some((it) => it.mends.length > 0 || it.widened_on.length > 0);
  const mismatches = reviewing.mismatches;

  const onPage = (next: number) => {
    setPage(next);
    choose({});
  };
  const mend = (changed: Marked[], run?: string) => commit(withPage(mended, page, changed), run);
  const divide = (at: number, shares: number[], held?: number, run?: string) => {
    const sorted = shares.toSorted((a, b) => a - b);
    const area = { ...(tables[at] as Marked).area, dividers: sorted };
    mend(tables.with(at, { area, isMended: true }), run && `${page} ${at} ${run}`);
    choose({ table: at, held: held === undefined ? held : sorted.indexOf(held) });
  };
  const add = (box: Box) => {
    const area = { box, dividers: null, quarter_turns: 0, layout: null };
    mend([...tables, { area, isMended: false }]);
    choose({ table: tables.length, held: "frame" });
  };
  const items = tables.map(
    (table, at): Item => ({
      ...{ id: String(at), index: at, page, table, box: table.area.box, settled: true },
      label: _("Table {number}", { number: at + 1 }),
    }),
  );

  const toolbar = (
    <div class="table-tools">
      <Tool
        icon={addLine}
        label={_("Add a column line")}
        action={
          dividers &&
          (() => divide(index, [...dividers, newDivider(dividers)], newDivider(dividers)))
        }
      />
      <Tool
        icon={removeLine}
        label={_("Remove the chosen line")}
        action={dividers && line !== null && (() => divide(index, dividers.toSpliced(line, 1)))}
      />
      <Tool
        icon={again}
        label={_("Find again")}
        action={isChanged && review && (() => commit(withoutPage(mended, review)))}
      />
      <UndoButtons {...{ undo, redo }} />
    </div>
  );
  const canDraw = review?.is_chosen && (tables.length > 0 || !reviewing.isBusy);
  return (
    <>
      <PageEditor<Item>
        alone
        fit="width"
        {...{ file: props.file, page, onPage, items, toolbar }}
        selectedId={choice.held === "frame" ? String(index) : null}
        onSelect={(id) =>
          choose(id ? { table: Number(id), held: "frame" } : { table: choice.table })
        }
        onChange={(item, box) => mend(tables.with(item.index, inBox(item.table, box)))}
        onRemove={(item) => mend(tables.toSpliced(item.index, 1))}
        creation={
          canDraw
            ? {
                gesture: "box",
                label: _("Add a table"),
                size: NEW_TABLE,
                onCreate: ({ box }) => add(box),
              }
            : null
        }
        renderItem={({ index: at, table }) => (
          <Dividers
            area={table.area}
            shown={review?.tables[at]}
            isChosen={at === index}
            held={at === index ? line : null}
            onHold={(held) => choose({ table: at, held })}
            onChange={(shares, held, run) => divide(at, shares, held, run)}
          >
            {mismatches.map(
              (it, number) =>
                it.page === page &&
                it.table === at && (
                  <MismatchMark key={number} {...it} isChosen={number === choice.mismatch} />
                ),
            )}
          </Dividers>
        )}
      />
      <div class="table-review" aria-busy={reviewing.isBusy}>
        <Mismatches
          mismatches={mismatches}
          chosen={choice.mismatch}
          onChoose={(mismatch, it) => {
            setPage(it.page);
            choose({ table: it.table, mismatch });
          }}
        />
        <div class="table-status" role="status">
          <ReviewStatus {...reviewing} table={shown} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section class="table-cells" aria-label={_("The table’s cells")} tabIndex={0}>
          {shown && shown.rows.length > 0 && <Cells rows={shown.rows} chosen={choice.mismatch} />}
          {!reviewing.isBusy && <Failure of={reviewing.answer} />}
        </section>
      </div>
    </>
  );
});

interface ToolProps {
  icon: string;
  label: string;
  action: (() => void) | false | null | undefined;
}

function Tool({ icon, label, action }: ToolProps) {
  return (
    <Button size="small" icon={icon} title={label} disabled={!action} onClick={action || undefined}>
      <span class="roomy-label">{label}</span>
    </Button>
  );
}
