import circle from "lucide-static/icons/circle.svg";
import highlighter from "lucide-static/icons/highlighter.svg";
import image from "lucide-static/icons/image.svg";
import pointer from "lucide-static/icons/mouse-pointer-2.svg";
import arrow from "lucide-static/icons/move-up-right.svg";
import pencil from "lucide-static/icons/pencil.svg";
import slash from "lucide-static/icons/slash.svg";
import square from "lucide-static/icons/square.svg";
import stickyNote from "lucide-static/icons/sticky-note.svg";
import strikethrough from "lucide-static/icons/strikethrough.svg";
import type from "lucide-static/icons/type.svg";
import underline from "lucide-static/icons/underline.svg";
import { useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Callout } from "../components/callout";
import { EditorBar, ToolButtons } from "../editor/bar";
import { type FileProps, filePanel } from "../file_panel";
import {
  creationFor,
  FIRST_STYLE,
  type Instrument,
  isMarkup,
  type Style,
} from "../marking/instruments";
import { MarkEditor } from "../marking/mark_editor";
import { MarkInspector } from "../marking/mark_inspector";
import { fittedInto } from "../marking/marks";
import { PictureButton } from "../marking/picture_button";
import { type Picture, unreadablePicture } from "../marking/pictures";
import { StoredLayer } from "../marking/stored_layer";
import { StyleBar } from "../marking/style_bar";
import { BLACK } from "../marking/swatches";
import { useBoard } from "../marking/use_board";
import { useWords } from "../marking/use_words";

/** In points. */
const PICTURE_SIZE = { width: 200, height: 200 };

const instruments = (): [Instrument | null, string, string][] => [
  [null, _("Select"), pointer],
  ["text", _("Text"), type],
  ["note", _("Note"), stickyNote],
  ["highlight", _("Highlight"), highlighter],
  ["underline", _("Underline"), underline],
  ["strike_out", _("Strike-out"), strikethrough],
  ["pen", _("Pen"), pencil],
  ["line", _("Line"), slash],
  ["arrow", _("Arrow"), arrow],
  ["box", _("Box"), square],
  ["ellipse", _("Ellipse"), circle],
];

export default filePanel((props: FileProps<"annotate_pdf">) => {
  const board = useBoard(props);
  const latest = useRef(board);
  latest.current = board;
  const [instrument, setInstrument] = useState<Instrument | null>("text");
  const [style, setStyle] = useState<Style>(FIRST_STYLE);
  const [pictureFailed, setPictureFailed] = useState(false);
  const words = useWords(board, isMarkup(instrument));
  const hand = { board: () => latest.current, words, putDown: () => setInstrument(null) };

  const take = (next: Instrument | null) => {
    setInstrument(next);
    board.select(null);
  };
  const addPicture = ({ data, ...box }: Picture) => {
    const { keepPicture, placeInMiddle } = latest.current;
    const design = { kind: "image", picture: keepPicture(data), colour: BLACK, box } as const;
    setInstrument(null);
    placeInMiddle(fittedInto(design, PICTURE_SIZE));
  };
  // With the text tool in hand, a click on words that are there means to type in them.
  const typeInSelected = (event: MouseEvent) => {
    const isOnText = (event.target as Element).matches(".has-text > .editor-grip");
    const mark = latest.current.selected;
    if (instrument !== "text" || !isOnText || !mark) return;
    setInstrument(null);
    if (mark.kind === "text") latest.current.retype(mark);
    else board.edit(mark.id);
  };

  const tools = (
    <>
      <ToolButtons tools={instruments()} value={instrument} onChange={take} />
      <PictureButton
        icon={image}
        label={_("Picture")}
        onPicture={addPicture}
        onFailed={setPictureFailed}
      />
    </>
  );
  return (
    // biome-ignore lint/a11y: the keyboard has Enter on the item itself
    <div class="editing" onClick={typeInSelected}>
      <EditorBar history={board.history} tools={tools} />
      <MarkInspector
        board={board}
        instrument={instruments().find(([name]) => name && name === instrument)?.[1]}
        hint={
          instrument
            ? _("Click or drag on the page to add it.")
            : _("Pick a tool above, or click an annotation to change it.")
        }
      >
        <StyleBar {...{ board, instrument, style }} onStyle={setStyle} />
      </MarkInspector>
      <MarkEditor
        board={board}
        creation={instrument && creationFor(instrument, style, hand)}
        layer={(view) => <StoredLayer key={view.page} {...{ board, view }} />}
      />
      {pictureFailed && <Callout tone="danger">{unreadablePicture()}</Callout>}
    </div>
  );
});
