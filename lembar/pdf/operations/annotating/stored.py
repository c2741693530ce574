"""The annotations that a file has already: what they are, and changing them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.pdf.content.device_colours import Rgb, device_rgb
from lembar.pdf.document.annotations.entries import (
    TEXT_MARKUP,
    Border,
    DefaultAppearance,
    is_shown,
    subtype_of,
)
from lembar.pdf.document.annotations.removal import remove_annotations
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView, pairs, read_numbers, read_rectangle
from lembar.pdf.graphics.appearances.annotations import paint_appearance
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.annotating.marks import StoredMark
from lembar.pdf.operations.annotating.patches import PreviewPatch, patch_of
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_text,
    dicts_in,
    put,
    resolve,
    shallow_copy,
    text,
)

_NO_COMMENTS = ("/Link", "/Widget", "/Popup", "/PrinterMark", "/TrapNet")
_FIGURES = ("/Square", "/Circle", "/Ink", "/Line", "/Polygon", "/PolyLine")
_REPAINTED = (*TEXT_MARKUP, *_FIGURES, "/FreeText", "/Text", "/Caret")
_POINTS = ("/QuadPoints", "/L", "/Vertices", "/CL")
_USUAL_SIZE = 10
_SAME_PLACE = 0.01
_PATCH_MARGIN = 4
"""In points: what a viewer draws may stand out from an annotation's rectangle."""


class StoredAnnotation(msgspec.Struct):
    index: int
    subtype: str
    box: Box
    text: str
    colour: Rgb | None
    """None if it has none that can be changed."""
    is_fixed: bool
    is_resizable: bool


def modification_date() -> bytes:
    return text(f"{datetime.now(UTC):D:%Y%m%d%H%M%SZ}")


def stored_annotations(page: Page) -> list[StoredAnnotation]:
    """Without replies, which go with what they answer."""
    return [
        StoredAnnotation(
            index,
            subtype[1:],
            _box_of(annotation, PageView(page)),
            "\n".join(as_text(annotation.get("/Contents")).splitlines()),
            device_rgb(_colour_of(annotation)) if subtype in _REPAINTED else None,
            is_fixed=subtype in TEXT_MARKUP,
            is_resizable=subtype in (*_FIGURES, "/FreeText", "/Stamp"),
        )
        for index, annotation in enumerate(dicts_in(page.get("/Annots")))
        if (subtype := subtype_of(annotation)) not in _NO_COMMENTS
        if is_shown(annotation) and "/IRT" not in annotation
    ]


def change_stored(document: Document, marks: Sequence[StoredMark]) -> None:
    found = [(mark, *_find(document, mark)) for mark in marks]
    with Typesetter(document) as typesetter:
        appearance_fonts = AppearanceFonts(document, typesetter)
        for mark, page, annotation in found:
            if not mark.is_deleted:
                _change(annotation, mark, PageView(page), document, appearance_fonts)
    remove_annotations(
        document, [annotation for mark, _page, annotation in found if mark.is_deleted]
    )


def stored_patch(document: Document, marks: Sequence[StoredMark], scale: float) -> PreviewPatch:
    """The marks are those of one page, and the document stays as it is."""
    found = [(mark, *_find(document, mark)) for mark in marks]
    _mark, page, _annotation = found[0]
    scratch, copy = Document.blank(), shallow_copy(page)
    view, shown, areas = PageView(copy), dicts_in(copy.get("/Annots")), []
    with Typesetter(scratch) as typesetter:
        for mark, _page, annotation in found:
            shown[mark.index] = changed = shallow_copy(annotation)
            _change(changed, mark, view, scratch, AppearanceFonts(document, typesetter))
            areas += [_box_of(it, view).inset(-_PATCH_MARGIN) for it in (annotation, changed)]
    changed_ids = {id(annotation) for _mark, _page, annotation in found}
    deleted = {mark.index for mark in marks if mark.is_deleted}
    kept = [
        it
        for index, it in enumerate(shown)
        if index not in deleted and id(resolve(it.get("/IRT"))) not in changed_ids
    ]
    put(copy, {"/Annots": kept})
    return patch_of(copy, document, scratch, areas, scale)


def _find(document: Document, mark: StoredMark) -> tuple[Page, Dictionary]:
    page = document.pages[mark.page] if 0 <= mark.page < len(document.pages) else Dictionary()
    is_there = mark.index in {it.index for it in stored_annotations(page)}
    if not (is_there and mark.box.width > 0 and mark.box.height > 0):
        raise InvalidInput(_("A change is about something that is not on the page. Undo it."))
    return page, dicts_in(page.get("/Annots"))[mark.index]


def _box_of(annotation: Dictionary, view: PageView) -> Box:
    return view.viewport_box(read_rectangle(annotation.get("/Rect")) or (0, 0, 1, 1))


def _colour_of(annotation: Dictionary) -> list[float]:
    if subtype_of(annotation) == "/FreeText":
        return DefaultAppearance.read(as_text(annotation.get("/DA"))).colour
    return read_numbers(annotation.get("/C"))


def _change(
    annotation: Dictionary,
    mark: StoredMark,
    view: PageView,
    document: Document,
    appearance_fonts: AppearanceFonts,
) -> None:
    old, subtype = _box_of(annotation, view), subtype_of(annotation)
    _move(annotation, view.to_viewport @ Matrix.between(old, mark.box) @ view.to_user)
    put(annotation, {"/M": modification_date()})
    if mark.text is not None:
        put(annotation, {"/Contents": text(mark.text), "/RC": None})
    is_resized = abs(old.width - mark.box.width) + abs(old.height - mark.box.height) > _SAME_PLACE
    is_retyped = subtype == "/FreeText" and mark.text is not None
    if subtype not in _REPAINTED or not (mark.is_recoloured or is_resized or is_retyped):
        return
    if subtype == "/FreeText":
        _restyle_text(annotation, mark, view, appearance_fonts)
    elif mark.is_recoloured:
        put(annotation, {"/C": mark.colour.rgb})
    paint_appearance(document, annotation, appearance_fonts)


def _move(annotation: Dictionary, matrix: Matrix) -> None:
    """Its appearance follows its rectangle by itself."""

    def moved(numbers: object) -> list[float]:
        return [
            round(it, 3) for point in pairs(read_numbers(numbers)) for it in matrix.point(*point)
        ]

    put(
        annotation,
        {key: moved(annotation[key]) for key in ("/Rect", *_POINTS) if key in annotation},
    )
    if strokes := as_array(annotation.get("/InkList")):
        put(annotation, {"/InkList": list(map(moved, strokes))})


def _restyle_text(
    annotation: Dictionary, mark: StoredMark, view: PageView, appearance_fonts: AppearanceFonts
) -> None:
    """Its box grows down to hold the text."""
    style = DefaultAppearance.read(as_text(annotation.get("/DA")))
    rich = re.search(r"(\d{1,3}(?:\.\d+)?)pt", as_text(annotation.get("/DS")))
    size = style.size or (float(rich[1]) if rich else _USUAL_SIZE)
    colour = mark.colour.rgb if mark.is_recoloured else device_rgb(style.colour)
    components = " ".join(f"{it:.3f}" for it in colour)
    put(
        annotation,
        {"/DA": text(f"{style.font} {size:g} Tf {components} rg"), "/DS": None, "/RC": None},
    )
    words, box = as_text(annotation.get("/Contents")), mark.box
    margin = max(read_numbers(annotation.get("/RD")), default=0) + 2 * Border.read(annotation).width
    width = max(box.width / view.unit - 2 * margin, 1)
    block = appearance_fonts.for_stored_text(words, style.font).lay_out(
        words, size, max_width=width
    )
    height = max(box.height, (block.height + 2 * margin) * view.unit)
    put(annotation, {"/Rect": view.user_rectangle(msgspec.structs.replace(box, height=height))})
