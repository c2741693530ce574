"""Flattening: makes fields and annotations page content, and tells of what no page can show."""

from collections.abc import Callable, Sequence

from lembar.base.errors import Notice
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import AnnotationFlag, has_flag, is_shown, subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import attach, embedded_stream
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.flattener import AnnotationFlattener
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_name,
    as_text,
    dicts_in,
    inherited,
    put,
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
    "attachments_moved",
    _("Files that were pinned to pages are now attached to the document."),
    tone="info",
)
ANNOTATIONS_KEPT = Notice(
    "annotations_kept",
    _("Sound, video, 3D models and unapplied redaction marks cannot be flattened, so they stay."),
)
# A burnt-in redaction mark would pass for a redaction, with the text still under it.
_UNFLATTENABLE = {"/Sound", "/Movie", "/Screen", "/RichMedia", "/3D", "/Redact"}
_NAVIGATION = {"/GoTo", "/GoToR", "/URI", "/Named"}


def _can_go(document: Document, annotation: Dictionary) -> bool:
    if subtype_of(annotation) in _UNFLATTENABLE:
        document.notify(ANNOTATIONS_KEPT)
    return _UNFLATTENABLE.isdisjoint(
        map(subtype_of, (annotation, as_dict(annotation.get("/Parent"))))
    )


def _prepare(document: Document, annotation: Dictionary, appearance_fonts: AppearanceFonts) -> None:
    """Gives it an appearance if it lacks one, and saves or reports what no page can show."""
    subtype = subtype_of(annotation)
    if subtype == "/Popup" or ("/IRT" in annotation and subtype == "/Text"):
        put(annotation, {"/AP": None})  # Viewers show these in a window, not on the page.
    elif has_flag(annotation, AnnotationFlag.HIDDEN | AnnotationFlag.NO_VIEW):
        document.notify(HIDDEN_REMOVED)
    elif subtype != "/Widget" and not as_dict(as_dict(annotation.get("/AP")).get("/N")):
        paint_appearance(document, annotation, appearance_fonts)
        document.kept_claims.discard("PDF/A")  # It may be see-through, or in any colours.
    if (
        is_shown(annotation)
        and "/AP" in annotation
        and not has_flag(annotation, AnnotationFlag.PRINT)
    ):
        document.notify(NOW_PRINTED)
    if subtype not in ("/Widget", "/FreeText") and as_text(annotation.get("/Contents")).strip():
        document.notify(COMMENTS_REMOVED)
    if embedded_stream(specification := as_dict(annotation.get("/FS"))) is not None:
        attach(document, [specification])
        document.notify(ATTACHMENTS_MOVED)


def _links_for_buttons(document: Document, annotations: Sequence[Dictionary]) -> list[Dictionary]:
    """A button that leads somewhere goes on doing so."""
    buttons = [
        annotation
        for annotation in annotations
        if inherited(annotation, "/FT") == "/Btn"
        and as_name(as_dict(annotation.get("/A")).get("/S")) in _NAVIGATION
        and is_shown(annotation)
    ]
    link = {
        "/Type": Name.Annot,
        "/Subtype": Name.Link,
        "/Border": [0, 0, 0],
        "/F": AnnotationFlag.PRINT.value,
    }
    return [
        as_dict(
            document.add(
                {**link, "/Contents": button.get("/TU")}
                | {key: button.get(key) for key in ("/Rect", "/A", "/OC")}
            )
        )
        for button in buttons
    ]


def flatten(document: Document, covers: Callable[[Dictionary], bool], track: Track) -> int:
    """Gives how many annotations went. Fields must have their appearances already."""
    tags = AnnotationTags(document)
    flattener = AnnotationFlattener(document, tags)
    flattened: list[Dictionary] = []
    with Typesetter(document) as typesetter:
        appearance_fonts = AppearanceFonts(document, typesetter)
        for page in track(document.pages):
            annotations = dicts_in(page.get("/Annots"))
            going = [a for a in annotations if covers(a) and _can_go(document, a)]
            if not going:
                continue
            for annotation in going:
                _prepare(document, annotation, appearance_fonts)
            links, gone = _links_for_buttons(document, going), set(map(id, going))
            flattener.flatten(page, going)
            put(page, {"/Annots": [a for a in annotations if id(a) not in gone] + links or None})
            for link in links:
                tags.add(page, link, Name.Link, "")
            flattened += going
    tags.save()
    for annotation in flattened:
        annotation.clear()  # Actions and stray tags may still refer to it.
    return len(flattened)
