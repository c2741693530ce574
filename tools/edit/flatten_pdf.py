from collections.abc import Sequence
from typing import Annotated

from pypdf.generic import DictionaryObject

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.embedded_files import attach, embedded_stream
from tools.core.job import Job
from tools.core.messages import _
from tools.core.objects import as_dict, as_name, as_text, dicts_in, inherited, put
from tools.core.options import Option, ToolOptions
from tools.core.outcomes import InvalidInput, Notice
from tools.core.signatures import remove_signatures
from tools.core.text import Typesetter
from tools.core.xfa import remove_xfa
from tools.edit.annotations.burning import Burner
from tools.edit.annotations.entries import Flag, has_flag, is_shown, subtype_of
from tools.edit.annotations.lettering import Letterings
from tools.edit.annotations.painter import paint_appearance
from tools.edit.annotations.tags import Tags
from tools.edit.fields.appearances import Appearances
from tools.edit.fields.model import read_fields

NOTHING_TO_FLATTEN = Notice(
    "nothing_to_flatten", _("There was nothing to flatten, so the pages are as they were.")
)
HIDDEN_REMOVED = Notice(
    "hidden_removed", _("Fields or annotations that do not show on screen were removed.")
)
NOW_PRINTED = Notice(
    "now_printed", _("Fields or annotations that showed only on screen will now print too.")
)
COMMENTS_REMOVED = Notice(
    "comments_removed",
    _("The text of pop-up comments is gone, as it is not on the page. The original still has it."),
)
ATTACHMENTS_MOVED = Notice(
    "attachments_moved", _("Files that were pinned to pages are now attached to the document.")
)
ANNOTATIONS_KEPT = Notice(
    "annotations_kept",
    _("Sound, video, 3D models and unapplied redaction marks cannot be flattened, so they stay."),
)
# A burnt-in redaction mark would pass for a redaction, with the text still under it.
_UNFLATTENABLE = {"/Sound", "/Movie", "/Screen", "/RichMedia", "/3D", "/Redact"}
_NAVIGATION = {"/GoTo", "/GoToR", "/URI", "/Named"}


class Options(ToolOptions):
    forms: Annotated[
        bool, Option(_("Form fields"), "Turn form fields into page content, with their values.")
    ] = True
    annotations: Annotated[
        bool,
        Option(
            _("Annotations"),
            "Turn highlights, drawings, stamps and notes into page content.",
            hint=_("Highlights, drawings, stamps and notes. Links keep working."),
        ),
    ] = True

    def __post_init__(self) -> None:
        if not (self.forms or self.annotations):
            raise InvalidInput(_("Choose form fields, annotations or both."), option="forms")

    def covers(self, annotation: DictionaryObject) -> bool:
        subtype = subtype_of(annotation)
        return self.forms if subtype == "/Widget" else self.annotations and subtype != "/Link"


@tool(
    title=_("Flatten PDF"),
    summary=_("Make form values and annotations a fixed part of the pages."),
    action=_("Flatten"),
    how_to=(
        _("Choose a filled-in or annotated PDF."),
        _("Choose what to flatten: form fields, annotations or both."),
        _("Press Flatten. The pages look the same, but have nothing left to edit."),
    ),
    keywords=_("lock form, uneditable, read-only, burn in, bake, finalise, remove fields"),
    icon="layers-2",
    suffix=_("flattened"),
    keeps=("PDF/A", "PDF/UA"),
    rank=60,
)
def flatten_pdf(document: Document, options: Options, job: Job) -> Document:
    """Turn form fields and annotations into fixed page content that looks the same and can no
    longer be edited. Text stays text and links keep working."""
    remove_signatures(document)  # The writer would find none once the form has gone.
    tags = Tags(document)
    burner = Burner(document, tags)
    flattened: list[DictionaryObject] = []
    with Typesetter(document) as typesetter:
        letterings = Letterings(document, typesetter)
        if options.forms:
            Appearances(document, typesetter).complete(read_fields(document))
        for page in job.track(document.pages):
            annotations = dicts_in(page.get("/Annots"))
            going = [a for a in annotations if options.covers(a) and _can_go(document, a)]
            for annotation in going:
                _prepare(document, annotation, letterings)
            if going:
                links = _links_for_buttons(document, going)
                gone = set(map(id, going))
                burner.burn(page, going)
                put(
                    page, {"/Annots": [a for a in annotations if id(a) not in gone] + links or None}
                )
                for link in links:
                    tags.add(page, link, "/Link", "")
                flattened += going
    tags.save()
    for annotation in flattened:
        annotation.clear()  # Actions and stray tags may still refer to it.
    if options.forms:
        remove_xfa(document)
        put(document.catalog, {"/AcroForm": None})
    if not flattened:
        document.notify(NOTHING_TO_FLATTEN)
    return document


def _can_go(document: Document, annotation: DictionaryObject) -> bool:
    if subtype_of(annotation) in _UNFLATTENABLE:
        document.notify(ANNOTATIONS_KEPT)
    return _UNFLATTENABLE.isdisjoint(
        map(subtype_of, (annotation, as_dict(annotation.get("/Parent"))))
    )


def _prepare(document: Document, annotation: DictionaryObject, letterings: Letterings) -> None:
    """Gives it an appearance if it lacks one, and saves or reports what no page can show."""
    subtype = subtype_of(annotation)
    if subtype == "/Popup" or ("/IRT" in annotation and subtype == "/Text"):
        put(annotation, {"/AP": None})  # Viewers show these in a window, not on the page.
    elif has_flag(annotation, Flag.HIDDEN | Flag.NO_VIEW):
        document.notify(HIDDEN_REMOVED)
    elif subtype != "/Widget" and not as_dict(as_dict(annotation.get("/AP")).get("/N")):
        paint_appearance(document, annotation, letterings)
        document.kept_claims.discard("PDF/A")  # It may be see-through, or in any colours.
    if is_shown(annotation) and "/AP" in annotation and not has_flag(annotation, Flag.PRINT):
        document.notify(NOW_PRINTED)
    if subtype not in ("/Widget", "/FreeText") and as_text(annotation.get("/Contents")).strip():
        document.notify(COMMENTS_REMOVED)
    if embedded_stream(specification := as_dict(annotation.get("/FS"))) is not None:
        attach(document, [specification])
        document.notify(ATTACHMENTS_MOVED)


def _links_for_buttons(
    document: Document, annotations: Sequence[DictionaryObject]
) -> list[DictionaryObject]:
    """A button that leads somewhere goes on doing so."""
    buttons = [
        annotation
        for annotation in annotations
        if inherited(annotation, "/FT") == "/Btn"
        and as_name(as_dict(annotation.get("/A")).get("/S")) in _NAVIGATION
        and is_shown(annotation)
    ]
    link = {"/Type": "/Annot", "/Subtype": "/Link", "/Border": [0, 0, 0], "/F": Flag.PRINT.value}
    return [
        as_dict(
            document.add(
                {**link, "/Contents": button.get("/TU")}
                | {key: button.get(key) for key in ("/Rect", "/A", "/OC")}
            )
        )
        for button in buttons
    ]
