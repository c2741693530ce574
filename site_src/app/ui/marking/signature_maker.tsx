import eraser from "lucide-static/icons/eraser.svg";
import image from "lucide-static/icons/image.svg";
import keyboard from "lucide-static/icons/keyboard.svg";
import penLine from "lucide-static/icons/pen-line.svg";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { Button, IconButton } from "../components/button";
import { Callout } from "../components/callout";
import { Checkbox, Labelled, Segmented } from "../components/field";
import { FileButton } from "../components/file_button";
import type { Point } from "../editor/model";
import { UNOBSERVED } from "../file_panel";
import { Failure } from "../viewer/failure";
import { useAnswer } from "../viewer/use_answer";
import { Letters } from "./letters";
import { useLetters } from "./mark_art";
import { boxedStrokes, type Design } from "./marks";
import { PICTURE_TYPES, pictureUrl, readInk, readPicture, unreadablePicture } from "./pictures";
import { PEN_THICKNESS, SignaturePad } from "./signature_pad";
import { BLACK, penInks, Swatches } from "./swatches";
import type { SigningBoard } from "./use_board";

const LONGEST_NAME = 100;

interface MakerProps {
  board: SigningBoard;
  onMade(design: Design): void;
  onCancel: (() => void) | null;
}

interface WayProps {
  board: SigningBoard;
  colour: string;
  swatches: ComponentChildren;
  /** The closing buttons, given what makes the signature, or null while there is none. */
  finish(make: (() => Design) | null): ComponentChildren;
}

export function SignatureMaker({ board, onMade, onCancel }: MakerProps) {
  const [way, setWay] = useState<keyof typeof WAYS>("draw");
  const [colour, setColour] = useState(BLACK);
  const finish: WayProps["finish"] = (make) => (
    <span class="row push">
      {onCancel && (
        <Button kind="quiet" onClick={onCancel}>
          {_("Cancel")}
        </Button>
      )}
      <Button
        kind="primary"
        disabled={!make || !board.isPageShown}
        onClick={() => make && onMade(make())}
      >
        {_("Place on the page")}
      </Button>
    </span>
  );
  return (
    <div class="sign-maker stack">
      <Segmented<typeof way>
        label={_("Your signature")}
        hideLabel
        value={way}
        choices={[
          { value: "draw", label: _("Draw"), icon: penLine },
          { value: "type", label: _("Type"), icon: keyboard },
          { value: "picture", label: _("Picture"), icon: image },
        ]}
        onChange={setWay}
      />
      {/* All three stay, so that a look at another loses nothing. */}
      {Object.entries(WAYS).map(([name, Way]) => (
        <div key={name} class="stack" hidden={name !== way}>
          <Way
            {...{ board, colour, finish }}
            swatches={<Swatches palette={penInks()} value={colour} onChange={setColour} />}
          />
        </div>
      ))}
      <p class="muted sign-remark">
        {_("This puts a picture of your signature on the page. It is not a digital certificate.")}
      </p>
    </div>
  );
}

function Drawn({ colour, swatches, finish }: WayProps) {
  const [strokes, setStrokes] = useState<Point[][]>([]);
  const make = (): Design => ({
    ...{ kind: "strokes", tool: "pen", colour },
    ...boxedStrokes(strokes, PEN_THICKNESS),
  });
  return (
    <>
      <SignaturePad strokes={strokes} colour={colour} onChange={setStrokes} />
      <div class="row">
        {swatches}
        <IconButton icon={eraser} label={_("Clear")} onClick={() => setStrokes([])} />
        {finish(strokes.length ? make : null)}
      </div>
    </>
  );
}

function Typed({ board, colour, swatches, finish }: WayProps) {
  const [typed, setTyped] = useState("");
  const look = { text: typed.trim(), style: "handwriting" } as const;
  const letters = useLetters(board, look.text ? look : null);
  const outline = look.text ? letters.value : undefined;
  const size = outline && { width: outline.width, height: outline.height };
  const design: Design | null =
    size?.width && !letters.loading ? { kind: "label", ...look, colour, box: size } : null;
  return (
    <>
      <Labelled label={_("Your name")}>
        {(control) => (
          <input
            {...control}
            {...UNOBSERVED}
            class="input"
            maxLength={LONGEST_NAME}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </Labelled>
      <div class="sign-paper sign-sample">
        <span>{outline && <Letters outline={outline} colour={colour} />}</span>
      </div>
      <Failure of={letters} />
      <div class="row">
        {swatches}
        {finish(design && (() => design))}
      </div>
    </>
  );
}

function Pictured({ board, colour, finish }: WayProps) {
  const [file, setFile] = useState<File | undefined>();
  const [inkOnly, setInkOnly] = useState(true);
  const { value, failed, loading } = useAnswer(
    async () =>
      file && (inkOnly ? readInk(file).catch(() => readPicture(file)) : readPicture(file)),
    [file?.name, file?.size, file?.lastModified, inkOnly],
  );
  const make =
    value &&
    ((): Design => {
      const { data, ...box } = value;
      return { kind: "image", picture: board.keepPicture(data), colour, box };
    });
  return (
    <>
      <div class="sign-paper sign-sample">
        {value ? (
          <img src={pictureUrl(value.data)} alt={_("Your signature")} />
        ) : (
          <p>{_("Sign on white paper, and take a photo or a scan of it.")}</p>
        )}
      </div>
      {failed && <Callout tone="danger">{unreadablePicture()}</Callout>}
      <Checkbox label={_("Remove the paper behind it")} checked={inkOnly} onChange={setInkOnly} />
      <div class="row">
        <FileButton icon={image} accept={PICTURE_TYPES} onPick={([picked]) => setFile(picked)}>
          {_("Choose a picture")}
        </FileButton>
        {finish((!loading && make) || null)}
      </div>
    </>
  );
}

const WAYS = { draw: Drawn, type: Typed, picture: Pictured };
