"""What annotations add to a page's text: the values of fields, text boxes, stamps and links."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.resources import Resources
from lembar.pdf.document.annotations.entries import (
    is_shown,
    subtype_of,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Field, FieldFlag, Widget, read_fields
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.geometry import Matrix, PageView, read_rectangle
from lembar.pdf.graphics.appearances.widgets import complete_appearances
from lembar.pdf.reading.annotation_appearances import add_appearance
from lembar.pdf.reading.display_list import DisplayList
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_text, build, dicts_in

_WITH_TEXT = ("/Widget", "/FreeText", "/Stamp")
_BOXES = {"/Encoding": {"/Differences": [0, Name("/uni2610"), Name("/uni2612")]}}
_BOX_FONT = build({"/Font": {"/F": {**_BOXES, "/FirstChar": 0, "/Widths": [1000, 1000]}}})
"""A tick may be drawn in any way, so it is read as a character of its own: a box, or a crossed one.
"""


@dataclass(slots=True, eq=False)
class Link(Extent):
    address: str


class AnnotationTexts:
    """It gives the document's fields the appearances that they lack."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._fields: dict[int, tuple[Field, Widget]] | None = None

    def add_to(self, display_list: DisplayList, annotation: Dictionary, view: PageView) -> None:
        if subtype_of(annotation) not in _WITH_TEXT or not is_shown(annotation):
            add_appearance(display_list, annotation, view)
            return
        field, widget = self._widgets().get(id(annotation), (None, None))
        has_text = not (field and (field.is_toggle or field.kind == "button" or field.is_password))
        first = len(display_list.text_runs)
        defaults = Resources([as_dict(form_of(self._document).get("/DR"))])
        add_appearance(display_list, annotation, view, with_text=has_text, defaults=defaults)
        if field and widget and field.is_toggle:
            display_list.add(_box(annotation, view, field.is_on(widget)), annotation)
        elif field and field.max_length and field.has(FieldFlag.COMB):
            box = view.viewport_box(read_rectangle(annotation.get("/Rect")) or (0, 0, 0, 0))
            for text_run in display_list.text_runs[first:]:
                text_run.cell_width = max(box.width, box.height) / field.max_length

    def _widgets(self) -> dict[int, tuple[Field, Widget]]:
        if self._fields is None:
            complete_appearances(self._document, _WITH_TEXT)
            fields = read_fields(self._document)
            self._fields = {id(it.entries): (field, it) for field in fields for it in field.widgets}
        return self._fields


def address_of(annotation: Dictionary) -> str:
    """Only a web or mail address: another kind could run a program once it is in an Office file."""
    address = as_text(as_dict(annotation.get("/A")).get("/URI")).strip()
    is_safe = re.match(r"(https?://[\w.-]+(:\d+)?([/?#]|$)|mailto:|tel:)", address, re.IGNORECASE)
    return quote(address, safe=":/?#@&=+,;%~!$'*()", errors="replace") if is_safe else ""


def links_on(page: Dictionary, to_frame: Matrix) -> list[Link]:
    """Those that lead to an address. `to_frame` starts from user space."""
    return [
        Link(*to_frame.rectangle(rectangle), address)
        for annotation in dicts_in(page.get("/Annots"))
        if (address := address_of(annotation))
        and (rectangle := read_rectangle(annotation.get("/Rect")))
    ]


def _box(widget: Dictionary, view: PageView, is_ticked: bool) -> ContentScope:
    box = view.viewport_box(read_rectangle(widget.get("/Rect")) or (0, 0, 0, 0))
    size, (x, y) = min(box.width, box.height, 12), box.centre
    scope = ContentScope(widget, b"BT /F 1 Tf <0%d> Tj ET" % is_ticked, Resources([_BOX_FONT]))
    scope.initial.ctm = Matrix(size, 0, 0, -size, x - size / 2, y + size * 0.35) @ view.to_user
    return scope
