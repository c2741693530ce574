import { useState } from "preact/hooks";
import { _, ngettext } from "../../engine/i18n";
import type { ValueChoice } from "../../engine/python_types";
import type { WorkFile } from "../../workspace/model";
import { previewsHidden } from "../../workspace/session";
import { Callout } from "../components/callout";
import { Busy } from "../components/progress";
import { UndoButtons } from "../editor/bar";
import { boxStyle, type EditorItem, type PageView } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { useUndo } from "../file_panel";
import type { PanelProps } from "../panels";
import { type Cell, RecordTable } from "../values/record_table";
import { questionOf, type Row, useRecords, type ValueTool } from "../values/use_records";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";

/** The values of all the files, under the page of the one in hand. */
export default function ValuesPanel(props: PanelProps<ValueTool>) {
  return previewsHidden.value ? (
    <Callout>{_("Previews are hidden. Show them again to see what is in this file.")}</Callout>
  ) : (
    <Review {...props} />
  );
}

function Review({ tool, files, options, setOptions }: PanelProps<ValueTool>) {
  const [cell, setCell] = useState<Cell | null>(null);
  const [turnedTo, turnTo] = useState<number | null>(null);
  const { commit, undo, redo } = useUndo(options.mends ?? [], (mends) => setOptions({ mends }));
  const question = questionOf(tool, options);
  const { rows, filesRead, answer } = useRecords(tool, files, question, cell?.fileId);
  const row = rows.find(({ key }) => key === cell?.key);
  const file = (row?.file ?? files[0]) as WorkFile;
  const value = row?.values.find(({ label }) => label === cell?.label);
  const page = turnedTo ?? value?.page ?? row?.page ?? 0;
  const isOwnPage = (row?.page ?? page) === page;
  const asked = { ...question, mends: [], page, label: value?.label };
  const offered = useQuery(tool, "choices", value && isOwnPage ? file : null, asked);
  const { layout = [], choices = [] } = (!offered.loading && offered.value) || {};

  const pointAt = ({ spot }: ValueChoice) =>
    value && commit([...(options.mends ?? []), { label: value.label, layout, spot }]);
  const items = (row ?? rows.find((it) => it.file === file))?.values.flatMap(
    ({ label, heading, page, box }): EditorItem[] =>
      box && page !== null ? [{ id: label, label: heading, page, box, fixed: true }] : [],
  );
  const overlay = (view: PageView) =>
    view.page === page &&
    choices.map((choice, at) => (
      <button
        key={at}
        type="button"
        class="value-choice"
        style={boxStyle(choice.box, view)}
        aria-label={_("Use {value}", { value: choice.text })}
        onClick={() => pointAt(choice)}
      />
    ));

  return (
    <div class="proposal values">
      <PageEditor
        alone
        fit="width"
        {...{ file, page, items, overlay }}
        onPage={turnTo}
        selectedId={value?.label}
        renderItem={() => <span class="proposal-mark" />}
      />
      <div class="table-review" aria-busy={answer.loading}>
        <div class="table-status">
          <div role="status">
            {answer.loading ? (
              <Busy>
                {_("Searching… {percent}%", {
                  percent: Math.round((100 * filesRead) / files.length),
                })}
              </Busy>
            ) : (
              !answer.failed && <Summary rows={rows} isInHand={Boolean(value)} />
            )}
          </div>
          <UndoButtons {...{ undo, redo }} />
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section class="table-cells" aria-label={_("The table’s cells")} tabIndex={0}>
          {answer.failed && !answer.loading ? (
            <Failure of={answer} />
          ) : (
            <RecordTable
              {...{ rows, cell }}
              onChoose={(chosen) => {
                setCell(chosen);
                turnTo(null);
              }}
            />
          )}
        </section>
      </div>
    </div>
  );
}

function Summary({ rows, isInHand }: { rows: Row[]; isInHand: boolean }) {
  const count = rows.flatMap(({ values }) => values).filter((it) => !it.is_sure).length;
  return (
    <p>
      {count > 0 && (
        <strong>{ngettext("{count} value to check.", "{count} values to check.", count)} </strong>
      )}
      <span class="muted">
        {isInHand
          ? _("Tap the right value on the page. It holds for all files of this layout.")
          : _("Tap a value to see it on its page.")}
      </span>
    </p>
  );
}
