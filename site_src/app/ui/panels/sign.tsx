import { signal } from "@preact/signals";
import calendar from "lucide-static/icons/calendar-plus.svg";
import plus from "lucide-static/icons/plus.svg";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import { freshStarts } from "../../workspace/session";
import { Button } from "../components/button";
import { formatDay } from "../dates";
import { EditorBar } from "../editor/bar";
import { Inspector } from "../editor/inspector";
import { type FileProps, filePanel, UNOBSERVED } from "../file_panel";
import { DesignArt, useLetters } from "../marking/mark_art";
import { MarkEditor } from "../marking/mark_editor";
import { MarkInspector } from "../marking/mark_inspector";
import { type Design, fittedInto, newId } from "../marking/marks";
import { SignatureMaker } from "../marking/signature_maker";
import { BLACK, penInks, Swatches } from "../marking/swatches";
import { type Board, useBoard } from "../marking/use_board";
import { useSigningSpot } from "../proposal/signing_spot";
import { isNarrow } from "../screen";
import { Failure } from "../viewer/failure";

/** In points. */
const SIGNATURE_SIZE = { width: 170, height: 55 };
const DATE_SIZE = { width: 400, height: 15 };
const LONGEST_DATE = 100;

/** They belong to no file, so that one signature serves a whole pile of documents. */
const madeSignatures = signal<Design[]>([]);
freshStarts.subscribe(() => {
  madeSignatures.value = [];
});

export default filePanel((props: FileProps<"sign_pdf">) => {
  const board = useBoard(props);
  const spot = useSigningSpot(props, board);
  const [wantsAnother, setWantsAnother] = useState(false);
  const signatures = madeSignatures.value;
  const place = (design: Design) => {
    setWantsAnother(false);
    const signature = fittedInto({ ...design, signature: newId() }, SIGNATURE_SIZE);
    madeSignatures.value = [...signatures, signature];
    spot.place(signature);
  };
  const tray = (
    <>
      {signatures.map((design, index) => (
        <button
          key={design.signature}
          type="button"
          class="sign-paper sign-chip"
          aria-label={_("Place signature {number} on this page", { number: index + 1 })}
          title={_("Place signature {number} on this page", { number: index + 1 })}
          onClick={() => spot.place(design)}
        >
          <span>
            <DesignArt design={design} board={board} />
          </span>
        </button>
      ))}
      <Button size="small" icon={plus} onClick={() => setWantsAnother(true)}>
        {_("New signature")}
      </Button>
    </>
  );
  const { selected } = board;
  const isMaking = wantsAnother || signatures.length === 0;
  return (
    <div class="editing">
      {/* On a phone the pad needs the room first. */}
      {(signatures.length > 0 || board.marks.length > 0 || !isNarrow.value) && (
        <EditorBar history={board.history} tools={signatures.length > 0 && tray}>
          <DateAdder board={board} />
        </EditorBar>
      )}
      {spot.notes}
      <MarkEditor board={board} layer={spot.layer} />
      {isMaking ? (
        <MakerPlace>
          <SignatureMaker
            board={board}
            onMade={place}
            onCancel={signatures.length ? () => setWantsAnother(false) : null}
          />
        </MakerPlace>
      ) : (
        <MarkInspector board={board} hint={_("Press your signature above to place it.")}>
          {selected && selected.kind !== "image" && (
            <Swatches
              palette={penInks()}
              value={selected.colour}
              onChange={(colour) => board.change({ ...selected, colour })}
            />
          )}
        </MarkInspector>
      )}
    </div>
  );
});

/** Beside the page. A phone's sheet is too low for the pad, so there it lies under the page. */
function MakerPlace({ children }: { children: ComponentChildren }) {
  if (isNarrow.value) return <>{children}</>;
  return (
    <Inspector title={_("New signature")} itemId="maker">
      {children}
    </Inspector>
  );
}

function DateAdder({ board }: { board: Board }) {
  const [typed, setTyped] = useState(() => formatDay(new Date()));
  const look = { text: typed.trim(), style: "sans" } as const;
  const letters = useLetters(board, look);
  const add = () => {
    const { width = 0, height = 0 } = letters.value ?? {};
    const design: Design = { kind: "label", ...look, colour: BLACK, box: { width, height } };
    board.placeInMiddle(fittedInto(design, DATE_SIZE));
  };
  return (
    <div class="sign-date">
      <input
        {...UNOBSERVED}
        class="input"
        aria-label={_("Date")}
        maxLength={LONGEST_DATE}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button
        size="small"
        icon={calendar}
        disabled={letters.loading || !letters.value?.width}
        onClick={add}
      >
        {_("Add date")}
      </Button>
      <Failure of={letters} />
    </div>
  );
}
