import listTree from "lucide-static/icons/list-tree.svg";
import textIcon from "lucide-static/icons/text-align-start.svg";
import { useEffect, useMemo, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { isDictated } from "../../workspace/searching";
import { MadeOutline } from "../bookmarks/made_outline";
import { type Row, toRow } from "../bookmarks/rows";
import { TextExchange } from "../bookmarks/text_exchange";
import { TreeEditor } from "../bookmarks/tree_editor";
import { Segmented } from "../components/field";
import { Busy } from "../components/progress";
import { type FileProps, filePanel, type Stored, useUndo, valueOnFile } from "../file_panel";
import { Failure } from "../viewer/failure";
import { TYPING_DELAY_MS, useQuery } from "../viewer/use_query";

export default filePanel((props: FileProps<"edit_bookmarks">) => {
  const answer = useQuery(props.tool, "outline", props.file);
  const present = useMemo(() => answer.value?.map(toRow), [answer.value]);
  if (answer.failed) return <Failure of={answer} />;
  if (!present) return <Busy>{_("Reading the bookmarks…")}</Busy>;
  return isDictated(props.tool, props.options) ? (
    <MadeOutline {...props} />
  ) : (
    <Outline {...props} present={present} />
  );
});

function Outline(props: FileProps<"edit_bookmarks"> & { present: Row[] }) {
  const { tool, file } = props;
  const [rows = props.present, store]: Stored<Row[]> = valueOnFile(props, "bookmarks");
  const [text = null, setText] = valueOnFile(props, "texts");
  const { commit, ...history } = useUndo(rows, store);
  const [view, setView] = useState<"tree" | "text">(text === null ? "tree" : "text");
  const question = text === null ? undefined : { rows, text };
  const read = useQuery(tool, "from_text", text === null ? null : file, question, TYPING_DELAY_MS);

  // Edited text stays on show until it can be read, and only then becomes the tree.
  useEffect(() => {
    if (view === "text" || text === null || read.loading) return;
    if (!read.value) return setView("text");
    commit(read.value.map(toRow));
    setText(null);
  }, [view, text, read.loading]);

  return (
    <>
      <Segmented<typeof view>
        label={_("View")}
        hideLabel
        value={view}
        choices={[
          { value: "tree", label: _("Tree"), icon: listTree },
          { value: "text", label: _("Text, import and export"), icon: textIcon },
        ]}
        onChange={setView}
      />
      {view === "tree" && text === null ? (
        <TreeEditor file={file} rows={rows} onEdit={commit} history={history} />
      ) : (
        <>
          <TextExchange tool={tool} file={file} rows={rows} typed={text} onType={setText} />
          <div role="alert">
            <Failure of={read} />
          </div>
        </>
      )}
    </>
  );
}
