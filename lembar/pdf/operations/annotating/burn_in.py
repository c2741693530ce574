"""Form fields and annotations that would hide what is burnt into the page under them."""

from collections.abc import Sequence

from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.document.annotations.entries import is_shown, normal_appearance, subtype_of
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import PageView, intersection, read_numbers, read_rectangle
from lembar.pdf.graphics.flattener import AnnotationFlattener
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.syntax.objects import Dictionary, as_dict, dicts_in, put

_FILLS = (b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"sh", b"BI")


def burn_on_top(
    document: Document, flattener: AnnotationFlattener, page: Page, marks: Sequence[Dictionary]
) -> None:
    for cover in filter(is_shown, dicts_in(page.get("/Annots"))):
        if under := [mark for mark in marks if _overlap(mark, cover)]:
            _move_shade_to_page(document, page, cover)
            if _is_opaque(cover):
                flattener.show_through(cover, page, under)
    flattener.flatten(page, marks)


def _overlap(one: Dictionary, other: Dictionary) -> bool:
    first, second = read_rectangle(one.get("/Rect")), read_rectangle(other.get("/Rect"))
    return bool(first and second and intersection(first, second))


def _move_shade_to_page(document: Document, page: Page, widget: Dictionary) -> None:
    """A viewer that draws the field afresh would paint its background over the marks again."""
    characteristics, rectangle = as_dict(widget.get("/MK")), read_rectangle(widget.get("/Rect"))
    if rectangle and (shade := read_numbers(characteristics.get("/BG"))):
        with Stamper(document).on(page, artifact="Layout") as canvas:
            if canvas.set_colour(shade):
                canvas.rectangle(PageView(page).viewport_box(rectangle), "f")
        put(widget, {"/MK": {**characteristics, "/BG": None}})


def _is_opaque(annotation: Dictionary) -> bool:
    appearance = normal_appearance(annotation)
    if appearance is None or subtype_of(annotation) == "/Highlight":
        return False
    for scope, instruction, _state in ContentScope.of(appearance).walk():
        if instruction.operator in _FILLS:
            return True
        if (xobject := scope.drawn_by(instruction)) and not is_form(xobject):
            return True
    return False
