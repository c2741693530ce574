"""Adds what an annotation paints to a page's drawing, as it may cover the page's words."""

from contextlib import suppress

from lembar.base.errors import DamagedFile
from lembar.pdf.content.hit_testing import FillRegion
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.resources import Resources
from lembar.pdf.content.state import NORMAL
from lembar.pdf.document.annotations.entries import (
    AnnotationFlag,
    appearance_matrix,
    has_flag,
    is_shown,
    normal_appearance,
    subtype_of,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView, read_rectangle
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.text.typesetter import Typesetter
from lembar.pdf.reading.display_list import DisplayList
from lembar.pdf.syntax.objects import Dictionary, Name, as_name, as_number, put, shallow_copy

_NEVER_COVER = (
    "/Link",
    "/Popup",
    "/Text",
    "/FileAttachment",
    "/Sound",
    "/Caret",
    "/Underline",
    "/StrikeOut",
    "/Squiggly",
)
"""Icons, which viewers draw in their own way, and lines along the text."""
_NO_RESOURCES = Resources()


def add_appearance(
    display_list: DisplayList,
    annotation: Dictionary,
    view: PageView,
    *,
    with_text: bool = False,
    defaults: Resources = _NO_RESOURCES,
) -> None:
    """The annotation is not changed. A mark for redaction counts as it looks."""
    subtype = subtype_of(annotation)
    if subtype in _NEVER_COVER or not is_shown(annotation):
        return
    painted = annotation if "/AP" in annotation else _with_appearance(annotation)
    form = normal_appearance(painted)
    if form is None or (matrix := appearance_matrix(painted, form, view)) is None:
        return
    with suppress(DamagedFile):
        scope = ContentScope.of(form, defaults)
        state = scope.initial
        state.ctm = state.base_ctm = Matrix.read(form.get("/Matrix")) @ matrix
        if box := read_rectangle(form.get("/BBox")):
            state.clip_to(FillRegion.around(box, state.ctm))
        usual_blend = "/Multiply" if subtype == "/Highlight" else NORMAL
        state.group_blend_mode = as_name(annotation.get("/BM")) or usual_blend
        # What lies under a field that does not print, such as a button, is there on paper.
        is_passing = subtype == "/Widget" and not has_flag(annotation, AnnotationFlag.PRINT)
        state.group_alpha = 0 if is_passing else as_number(annotation.get("/CA"), 1)
        display_list.add(scope, annotation, with_text=with_text)


def as_applied(annotation: Dictionary) -> Dictionary:
    """A mark for redaction as a black box, as no copy of the page should show what it marks."""
    if subtype_of(annotation) != "/Redact":
        return annotation
    kept = {key: annotation.get(key) for key in ("/Rect", "/QuadPoints", "/F", "/OC")}
    box = Dictionary()
    put(box, {**kept, "/Subtype": Name.Highlight, "/C": [0]})
    return box


def _with_appearance(annotation: Dictionary) -> Dictionary:
    """Its shapes alone, in a document of their own."""
    copy, scratch = shallow_copy(annotation), Document.blank()
    if subtype_of(copy) != "/Stamp":
        put(copy, {"/Contents": None})
        paint_appearance(scratch, copy, AppearanceFonts(scratch, Typesetter(scratch)))
    return copy
