import image from "lucide-static/icons/image.svg";
import move from "lucide-static/icons/move.svg";
import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import textCursor from "lucide-static/icons/text-cursor.svg";
import { useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { EditorBar } from "../editor/bar";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel } from "../file_panel";
import { PictureButton } from "../marking/picture_button";
import { unreadablePicture } from "../marking/pictures";
import { PageLayer, type PageState } from "../text_editing/page_layer";
import { type Edits, type Selection, useEdits } from "../text_editing/use_edits";
import { Failure } from "../viewer/failure";

export default filePanel((props: FileProps) => {
  const edits = useEdits(props);
  const [page, setPage] = useState(edits.all.at(-1)?.page ?? 0);
  const [state, setState] = useState<PageState>({ failure: null, remark: null });
  const [pictureFailed, setPictureFailed] = useState(false);
  const { selection } = edits;
  return (
    <div class="editing">
      <EditorBar history={edits.history}>
        {selection ? (
          <Actions {...{ edits, selection }} onPictureFailed={setPictureFailed} />
        ) : (
          <p class="muted">{_("Click a paragraph to retype it, or a picture to move it.")}</p>
        )}
      </EditorBar>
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

interface ActionsProps {
  edits: Edits;
  selection: Selection;
  onPictureFailed(failed: boolean): void;
}

function Actions({ edits, selection, onPictureFailed }: ActionsProps) {
  const { kind, page, index, typing } = selection;
  const part = { kind, page, index };
  const latest = useRef(edits);
  latest.current = edits;
  return (
    <>
      {kind === "picture" ? (
        <PictureButton
          icon={image}
          label={_("Replace the picture")}
          onFailed={onPictureFailed}
          onPicture={({ data }) =>
            latest.current.changePicture(part, { picture: latest.current.keepPicture(data) })
          }
        />
      ) : (
        <Button
          size="small"
          icon={typing ? move : textCursor}
          // The text keeps the focus, or this would be the other button by the time of the click.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() =>
            edits.select(typing ? { ...part, focused: true } : { ...part, typing: "end" })
          }
        >
          {typing ? _("Move or resize") : _("Edit the text")}
        </Button>
      )}
      {edits.of(part) && (
        <Button size="small" kind="quiet" icon={rotateCcw} onClick={() => edits.drop(part)}>
          {_("Restore")}
        </Button>
      )}
    </>
  );
}
