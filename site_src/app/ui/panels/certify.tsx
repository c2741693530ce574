import penLine from "lucide-static/icons/pen-line.svg";
import { useState } from "preact/hooks";
import { _ } from "../../engine/i18n";
import type { SignaturePlace } from "../../engine/python_types";
import { Button } from "../components/button";
import { setSheet } from "../desk/drawers";
import { type Box, boxStyle, type PageView } from "../editor/model";
import { PageEditor } from "../editor/page_editor";
import { type FileProps, filePanel, type Stored, valueOnFile } from "../file_panel";
import { DesignArt } from "../marking/mark_art";
import { type Design, fittedInto, inBox, type Mark } from "../marking/marks";
import { picturesOf } from "../marking/pictures";
import { SignatureMaker } from "../marking/signature_maker";
import type { SigningBoard } from "../marking/use_board";
import { isNarrow } from "../screen";
import { useQuery } from "../viewer/use_query";

type Place = Partial<Omit<SignaturePlace, "drawing">> & { drawing?: Mark | null };

/** In points. */
const BOX_SIZE = { width: 200, height: 80 };
const DRAWING_SIZE = { width: 170, height: 55 };

/** Where the signature shows, if anywhere: in a new box, or in an empty signature field. */
export default filePanel((props: FileProps<"certify_pdf">) => {
  const { tool, file } = props;
  const board = { tool, file, isPageShown: true, ...picturesOf(props) };
  const [place = {}, store]: Stored<Place> = valueOnFile(props, "place");
  const [page, onPage] = useState(place.page ?? 0);
  const [isDrawing, setDrawing] = useState(false);
  const fields = useQuery(tool, "signature_fields", file).value ?? [];
  const { box, field, drawing } = place;

  const moveTo = (page: number, box: Box | null, field: string | null = null) => {
    store({ page, box, field, drawing });
    onPage(page);
  };
  const startDrawing = () => {
    setDrawing(true);
    // A phone has no room for both the pad and the settings.
    if (isNarrow.value) setSheet(false);
  };
  const draw = (design: Design) => {
    const fitted = fittedInto({ ...design, signature: "drawing" }, DRAWING_SIZE);
    const mark = inBox(fitted, { ...fitted.box, left: 0, top: 0 });
    store({ ...place, drawing: { ...mark, id: "drawing", page: 0 } });
    setDrawing(false);
  };
  const emptyFields = (view: PageView) =>
    fields.map(
      (it) =>
        it.box &&
        it.page === view.page &&
        it.field !== field && (
          <button
            key={it.field}
            type="button"
            class="certify-field"
            style={boxStyle(it.box, view)}
            onClick={() => moveTo(it.page, it.box, it.field)}
          >
            {_("Sign here")}
          </button>
        ),
    );

  return (
    <>
      <p class="muted editor-guidance">
        {box
          ? _("The signature will show in the box. It covers the whole file.")
          : _("The signature will not show on any page. To show it, drag a box on a page.")}
      </p>
      <PageEditor
        {...{ file, page, onPage }}
        items={
          box
            ? [{ id: "box", page: place.page ?? 0, box, label: _("Signature"), fixed: !!field }]
            : []
        }
        selectedId="box"
        onChange={(item, moved) => moveTo(item.page, moved)}
        onRemove={() => store({})}
        creation={{
          gesture: "box",
          label: box ? _("New box") : _("Add a box"),
          size: BOX_SIZE,
          onCreate: (drawn) => moveTo(drawn.page, drawn.box),
        }}
        renderItem={() => <Likeness drawing={drawing} board={board} />}
        overlay={emptyFields}
      />
      {/* Under the page, which must not move when a box has been drawn. */}
      {(box || fields.length > 0) && (
        <div class="row">
          {fields.map((it) => (
            <Button
              key={it.field}
              size="small"
              aria-pressed={it.field === field}
              onClick={() => moveTo(it.page, it.box, it.field)}
            >
              {_("Field “{name}”, page {page}", { name: it.field ?? "", page: it.page + 1 })}
            </Button>
          ))}
          {box && !isDrawing && (
            <Button size="small" icon={penLine} onClick={startDrawing}>
              {drawing ? _("New signature") : _("Add your handwriting")}
            </Button>
          )}
          {(box || field) && (
            <Button size="small" kind="quiet" onClick={() => store({})}>
              {_("Clear")}
            </Button>
          )}
        </div>
      )}
      {box && isDrawing && (
        <SignatureMaker board={board} onMade={draw} onCancel={() => setDrawing(false)} />
      )}
    </>
  );
});

/** The name is locked in the certificate until the button is pressed. */
function Likeness({ drawing, board }: { drawing: Place["drawing"]; board: SigningBoard }) {
  return (
    <span class="certify-box">
      {drawing && (
        <span class="certify-drawing">
          <DesignArt design={drawing} board={board} />
        </span>
      )}
      <span>{_("Your certificate’s name, and the date")}</span>
    </span>
  );
}
