import image from "lucide-static/icons/image.svg";
import move from "lucide-static/icons/move.svg";
import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import textCursor from "lucide-static/icons/text-cursor.svg";
import { useRef } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Inspector, PlacedList } from "../editor/inspector";
import { PictureButton } from "../marking/picture_button";
import type { Edit, Edits, Part, Selection } from "./use_edits";

interface EditInspectorProps {
  edits: Edits;
  onPage(page: number): void;
  onPictureFailed(failed: boolean): void;
}

/** What can be done with the selected paragraph or picture, or else a list of the changes. */
export function EditInspector({ edits, onPage, onPictureFailed }: EditInspectorProps) {
  const { selection } = edits;
  if (selection) {
    const title = selection.kind === "picture" ? _("Picture") : _("Paragraph");
    return (
      <Inspector title={title} itemId={idOf(selection)}>
        <Actions {...{ edits, selection, onPictureFailed }} />
      </Inspector>
    );
  }
  return (
    <Inspector title={_("Your changes")}>
      <PlacedList
        items={edits.all.map((edit) => ({ ...edit, id: idOf(edit), label: labelOf(edit) }))}
        hint={_("Nothing has been changed yet.")}
        onShow={({ kind, page, index }) => {
          onPage(page);
          edits.select({ kind, page, index });
        }}
      />
    </Inspector>
  );
}

function idOf({ kind, page, index }: Part): string {
  return `${kind} ${page} ${index}`;
}

function labelOf(edit: Edit): string {
  if (edit.kind === "text") return edit.text || _("Removed text");
  return edit.is_deleted ? _("Removed picture") : _("Picture {number}", { number: edit.index + 1 });
}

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
