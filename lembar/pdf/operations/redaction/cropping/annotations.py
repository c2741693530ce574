"""Annotations and fields that are cut off go, and those that an edge runs through are cut."""

from collections.abc import Sequence

from lembar.pdf.content.resource_usage import readable_scope
from lembar.pdf.content.resources import Resources
from lembar.pdf.document.annotations.entries import (
    appearance_matrix,
    normal_appearance,
    subtype_of,
)
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import (
    Matrix,
    PageView,
    bounds,
    corners,
    pairs,
    read_numbers,
    read_rectangle,
    touches,
)
from lembar.pdf.operations.imposition.overhang import clip_appearance, overhangs, stamp_like
from lembar.pdf.operations.redaction.cropping.editor import Cropper
from lembar.pdf.operations.redaction.cropping.glyph_visibility import GlyphVisibility
from lembar.pdf.operations.redaction.cropping.path_clipping import EDGE_TOLERANCE
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_bool,
    as_dict,
    dicts_in,
    inherited,
    put,
    shallow_copy,
)

_POINT_LISTS = {"/InkList", "/Vertices", "/Path"}


def crop_annotations(document: Document, pages: Sequence[Page], cropper: Cropper) -> bool:
    """Whether any went, or gave way to a stamp that shows what is left of it."""
    unwanted, straddling = [], []
    for page in pages:
        kept = PageView(page).visible
        for annotation in dicts_in(page.get("/Annots")):
            place = read_rectangle(annotation.get("/Rect"))
            if place is None or subtype_of(annotation) == "/Popup":
                continue
            marked = pairs(read_numbers(annotation.get("/QuadPoints")))
            if not touches(bounds([*corners(place), *marked]), kept, EDGE_TOLERANCE):
                unwanted.append(annotation)
            elif overhangs(annotation, kept):
                straddling.append((page, annotation))
    _generate_missing_appearances(document, [annotation for _page, annotation in straddling])
    for page, annotation in straddling:
        if _says_more_than_it_shows(document, page, annotation, cropper):
            listed = dicts_in(page.get("/Annots"))
            position = next(at for at, it in enumerate(listed) if it is annotation)
            listed.insert(position, stamp_like(document, annotation))
            put(page, {"/Annots": listed})
            unwanted.append(annotation)
    remove_annotations(document, unwanted)
    return bool(unwanted)


def _says_more_than_it_shows(
    document: Document, page: Page, annotation: Dictionary, cropper: Cropper
) -> bool:
    """Cuts its appearance. Its value, its words or its points would still tell the rest."""
    view, form = PageView(page), normal_appearance(annotation)
    matrix = None if form is None else appearance_matrix(annotation, form, view)
    if form is None or matrix is None:
        return False
    scope = readable_scope(form, Resources((as_dict(form_of(document).get("/DR")),)))
    scope.initial.ctm = Matrix.read(form.get("/Matrix")) @ matrix
    copy, lost = shallow_copy(form), cropper.lost_glyphs
    is_cut = cropper.crop(scope, GlyphVisibility(view.visible), into=copy)
    clip_appearance(document, annotation, view, copy)
    return cropper.lost_glyphs > lost or (is_cut and bool(_POINT_LISTS & annotation.keys()))


def _generate_missing_appearances(document: Document, annotations: list[Dictionary]) -> None:
    """A viewer would draw them whole, from their values."""
    form = form_of(document)
    needs_appearances = form.get("/NeedAppearances")
    missing = [
        annotation
        for annotation in annotations
        if _is_drawn_by_viewers(annotation, as_bool(needs_appearances))
    ]
    if not missing:
        return
    from lembar.pdf.document.fields.model import read_fields
    from lembar.pdf.graphics.appearances.annotations import paint_appearance
    from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
    from lembar.pdf.graphics.appearances.widgets import WidgetAppearances
    from lembar.pdf.graphics.text import Typesetter

    with Typesetter(document) as typesetter:
        own = set(map(id, missing))
        fields = (
            field
            for field in read_fields(document)
            if own & {id(widget.entries) for widget in field.widgets}
        )
        WidgetAppearances(document, typesetter).complete(fields)
        for annotation in missing:
            paint_appearance(document, annotation, AppearanceFonts(document, typesetter))
    put(form, {"/NeedAppearances": needs_appearances})


def _is_drawn_by_viewers(annotation: Dictionary, are_fields_stale: bool) -> bool:
    """A field with no words in it is left to them."""
    if subtype_of(annotation) != "/Widget":
        return "/AP" not in annotation
    has_words = inherited(annotation, "/FT") in ("/Tx", "/Ch") and inherited(annotation, "/V")
    return bool(has_words) and (are_fields_stale or "/AP" not in annotation)
