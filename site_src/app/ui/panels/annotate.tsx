import highlighter from "lucide-static/icons/highlighter.svg";
import image from "lucide-static/icons/image.svg";
import pointer from "lucide-static/icons/mouse-pointer-2.svg";
import pencil from "lucide-static/icons/pencil.svg";
import slash from "lucide-static/icons/slash.svg";
import square from "lucide-static/icons/square.svg";
import type from "lucide-static/icons/type.svg";
import { useRef, useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button } from "../components/button";
import { Callout } from "../components/callout";
import { FileButton } from "../components/file_button";
import { type FileProps, filePanel } from "../file_panel";
import { creationFor, FIRST_STYLE, type Instrument, type Style } from "../marking/instruments";
import { MarkEditor } from "../marking/mark_editor";
import { fittedInto } from "../marking/marks";
import { readPicture, unreadablePicture } from "../marking/pictures";
import { StyleBar } from "../marking/style_bar";
import { BLACK } from "../marking/swatches";
import { useBoard } from "../marking/use_board";

/** In points. */
const PICTURE_SIZE = { width: 200, height: 200 };

export default filePanel((props: FileProps) => {
  const board = useBoard(props);
  const latestBoard = useRef(board);
  latestBoard.current = board;
  const [instrument, setInstrument] = useState<Instrument | null>("text");
  const [style, setStyle] = useState<Style>(FIRST_STYLE);
  const [pictureFailed, setPictureFailed] = useState(false);
  const instruments: [Instrument | null, string, string][] = [
    [null, _("Select"), pointer],
    ["text", _("Text"), type],
    ["highlight", _("Highlight"), highlighter],
    ["pen", _("Pen"), pencil],
    ["line", _("Line"), slash],
    ["box", _("Box"), square],
  ];

  const take = (next: Instrument | null) => {
    setInstrument(next);
    board.select(null);
  };
  const addPicture = async ([file]: File[]) => {
    const picture = file && (await readPicture(file).catch(() => null));
    setPictureFailed(picture === null);
    if (!picture) return;
    const { data, ...box } = picture;
    const { keepPicture, placeInMiddle } = latestBoard.current;
    const design = { kind: "image", picture: keepPicture(data), colour: BLACK, box } as const;
    setInstrument(null);
    placeInMiddle(fittedInto(design, PICTURE_SIZE));
  };

  return (
    <>
      <div class="annotate-bars">
        <div class="toolbar">
          {instruments.map(([name, label, icon]) => (
            <Button
              key={label}
              size="small"
              icon={icon}
              aria-pressed={name === instrument}
              onClick={() => take(name)}
            >
              {label}
            </Button>
          ))}
          <FileButton icon={image} accept="image/*" onPick={addPicture}>
            {_("Picture")}
          </FileButton>
        </div>
        <StyleBar {...{ board, instrument, style }} onStyle={setStyle} />
      </div>
      {pictureFailed && <Callout tone="danger">{unreadablePicture()}</Callout>}
      <MarkEditor
        board={board}
        creation={instrument && creationFor(instrument, style, board, () => setInstrument(null))}
      />
    </>
  );
});
