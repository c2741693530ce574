import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Callout } from "../components/callout";
import { EditorBar } from "../editor/bar";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel } from "../file_panel";
import { unreadablePicture } from "../marking/pictures";
import { EditInspector } from "../text_editing/edit_inspector";
import { PageLayer, type PageState } from "../text_editing/page_layer";
import { useEdits } from "../text_editing/use_edits";
import { Failure } from "../viewer/failure";

export default filePanel((props: FileProps<"edit_text">) => {
  const edits = useEdits(props);
  const [page, setPage] = useState(edits.all.at(-1)?.page ?? 0);
  const [state, setState] = useState<PageState>({ failure: null, remark: null });
  const [pictureFailed, setPictureFailed] = useState(false);
  return (
    <div class="editing">
      <EditorBar history={edits.history}>
        <p class="muted">{_("Click a paragraph to retype it, or a picture to move it.")}</p>
      </EditorBar>
      <EditInspector edits={edits} onPage={setPage} onPictureFailed={setPictureFailed} />
      <PageEditor
        file={edits.file}
        page={page}
        onPage={setPage}
        onSelect={() => edits.select(null)}
        overlay={(view) => (
          <PageLayer
            key={view.page}
            {...{ edits, view }}
            onState={view.page === page ? setState : null}
          />
        )}
      />
      <div class="editor-remarks" role="status">
        {state.failure && <Failure of={state.failure} />}
        {state.remark && <Callout>{state.remark}</Callout>}
        {pictureFailed && <Callout tone="danger">{unreadablePicture()}</Callout>}
      </div>
    </div>
  );
});
