import listTree from "lucide-static/icons/list-tree.svg";
import text from "lucide-static/icons/text-align-start.svg";
import { useMemo, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { type Bookmark, type Row, toRow } from "../bookmarks/rows";
import { TextExchange } from "../bookmarks/text_exchange";
import { TreeEditor } from "../bookmarks/tree_editor";
import { Segmented } from "../components/field";
import { Busy } from "../components/progress";
import { type FileProps, filePanel, valueOnFile } from "../file_panel";
import { Failure } from "../viewer/failure";
import { useQuery } from "../viewer/use_query";

const MOST_UNDOS = 100;

export default filePanel((props: FileProps) => {
  const { tool, file } = props;
  const answer = useQuery<Bookmark[]>(tool, "outline", file);
  const present = useMemo(() => answer.value?.map(toRow), [answer.value]);
  const [rows = present, store] = valueOnFile<Row[]>(props, "bookmarks");
  const [earlier, setEarlier] = useState<Row[][]>([]);
  const [view, setView] = useState<"tree" | "text">("tree");
  if (answer.failed) return <Failure of={answer} />;
  if (!rows) return <Busy>{_("Reading the bookmarks…")}</Busy>;

  const change = (next: Row[], isStep: boolean) => {
    if (isStep) setEarlier([...earlier.slice(-MOST_UNDOS), rows]);
    store(next);
  };
  const undo = () => {
    store(earlier.at(-1) ?? rows);
    setEarlier(earlier.slice(0, -1));
  };
  const takeText = (bookmarks: Bookmark[]) => {
    change(bookmarks.map(toRow), true);
    setView("tree");
  };

  return (
    <>
      <Segmented<typeof view>
        label={_("View")}
        hideLabel
        value={view}
        choices={[
          { value: "tree", label: _("Tree"), icon: listTree },
          { value: "text", label: _("Text, import and export"), icon: text },
        ]}
        onChange={setView}
      />
      {view === "tree" ? (
        <TreeEditor
          file={file}
          rows={rows}
          onChange={change}
          onUndo={earlier.length ? undo : null}
        />
      ) : (
        <TextExchange tool={tool} file={file} rows={rows} onRead={takeText} />
      )}
    </>
  );
});
