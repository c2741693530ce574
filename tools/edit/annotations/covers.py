"""Form fields and annotations that would hide what is burnt into the page under them."""

from collections.abc import Sequence

from pypdf.generic import DictionaryObject

from tools.core.content.walker import Scope, is_form
from tools.core.document import Document, Page
from tools.core.drawing import Stamper
from tools.core.geometry import PageView, intersection, read_numbers, read_rectangle
from tools.core.objects import as_dict, dicts_in, put
from tools.edit.annotations.burning import Burner
from tools.edit.annotations.entries import is_shown, normal_appearance, set_colour, subtype_of

_FILLS = (b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*", b"sh", b"BI")


def burn_on_top(
    document: Document, burner: Burner, page: Page, marks: Sequence[DictionaryObject]
) -> None:
    for cover in filter(is_shown, dicts_in(page.get("/Annots"))):
        if under := [mark for mark in marks if _overlap(mark, cover)]:
            _move_shade_to_page(document, page, cover)
            if _is_opaque(cover):
                burner.show_through(cover, page, under)
    burner.burn(page, marks)


def _overlap(one: DictionaryObject, other: DictionaryObject) -> bool:
    first, second = read_rectangle(one.get("/Rect")), read_rectangle(other.get("/Rect"))
    return bool(first and second and intersection(first, second))


def _move_shade_to_page(document: Document, page: Page, widget: DictionaryObject) -> None:
    """A viewer that draws the field afresh would paint its background over the marks again."""
    look, rectangle = as_dict(widget.get("/MK")), read_rectangle(widget.get("/Rect"))
    if rectangle and (shade := read_numbers(look.get("/BG"))):
        with Stamper(document).on(page, artifact="Layout") as canvas:
            if set_colour(canvas, shade):
                canvas.rectangle(PageView(page).seen_box(rectangle), "f")
        put(widget, {"/MK": {**look, "/BG": None}})


def _is_opaque(annotation: DictionaryObject) -> bool:
    appearance = normal_appearance(annotation)
    if appearance is None or subtype_of(annotation) == "/Highlight":
        return False
    return any(
        instruction.operator in _FILLS or ((it := scope.drawn_by(instruction)) and not is_form(it))
        for scope, instruction, _state in Scope.of(appearance).walk()
    )
