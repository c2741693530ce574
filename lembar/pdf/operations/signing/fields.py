"""The signature field that a new signature goes into, and its appearance stream."""

from collections.abc import Mapping, Sequence
from itertools import count

from lembar.base.errors import InvalidInput
from lembar.base.measures import BLACK
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import AnnotationFlag, is_shown, normal_appearance
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import Field, Widget, read_fields
from lembar.pdf.document.fields.tree import field_tree, form_of, list_in_form
from lembar.pdf.document.geometry import Box, Matrix, PageView, read_rectangle
from lembar.pdf.document.signatures import full_name, signed_fields
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.appearances.annotations import store_appearance
from lembar.pdf.graphics.appearances.pdfa import PdfaAppearances
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import Typesetter, lay_out
from lembar.pdf.graphics.text.fonts import printable
from lembar.pdf.operations.annotating.marks import Mark
from lembar.pdf.operations.annotating.placing import form_of_mark
from lembar.pdf.syntax.objects import Name, as_dict, as_list, put, text

_LOCKED = 128
_LARGEST_TEXT = 11
_SHRINK_STEP = 0.9
_DRAWING_SHARE = 0.6
_PADDING = 3
"""In points, but at most a tenth of the box."""


def empty_signature_fields(document: Document) -> list[Field]:
    fields = read_fields(document)
    return [it for it in fields if it.kind == "signature" and not as_dict(it.entry("/V"))]


def box_of(document: Document, widget: Widget) -> Box | None:
    rectangle = read_rectangle(widget.entries.get("/Rect"))
    if rectangle is None or not is_shown(widget.entries):
        return None
    return PageView(document.pages[widget.page]).viewport_box(rectangle)


def new_signature_field(document: Document, page_index: int, box: Box | None) -> Widget:
    """Without a box it shows nowhere."""
    is_on_a_page = 0 <= page_index < len(document.pages)
    page = document.pages[page_index if is_on_a_page else 0]
    view = PageView(page)
    if box and not (is_on_a_page and min(box.width, box.height) >= 1 and view.box.overlap(box)):
        raise InvalidInput(_("An item lies outside the pages. Remove it, and place it again."))
    taken = {full_name(node) for node, _parent in field_tree(form_of(document))}
    taken |= {field.key for field in read_fields(document)}
    name = next(it for number in count(1) if (it := f"Signature{number}") not in taken)
    entries = {
        "/Type": Name.Annot,
        "/Subtype": Name.Widget,
        "/FT": Name.Sig,
        "/T": text(name),
        "/TU": text(_("Digital signature").translated()),
        "/F": AnnotationFlag.PRINT.value | _LOCKED,
        "/P": page,
        "/Rect": view.user_rectangle(box) if box else [0, 0, 0, 0],
    }
    widget = as_dict(document.add(entries))
    put(page, {"/Annots": [*as_list(page.get("/Annots")), widget]})
    list_in_form(document, [widget])
    if box and signed_fields(document.catalog):
        document.kept_claims.discard("PDF/UA")  # A new tag would pass for tampering.
    elif box:
        tags = AnnotationTags(document)
        tags.add(page, widget, Name.Form, "")
        tags.save()
    return Widget(page_index, widget)


async def show_signature(
    document: Document,
    widget: Widget,
    lines: Sequence[str],
    drawing: Mark | None,
    pictures: Mapping[str, bytes],
) -> None:
    """The drawn signature, if there is one, above the words."""
    box, view = box_of(document, widget), PageView(document.pages[widget.page])
    if box is None:
        if normal_appearance(widget.entries) is None:  # PDF/A-1 asks for one, even so.
            put(widget.entries, {"/AP": {"/N": Canvas().as_form(document, 0, 0)}})
        return
    room, canvas = box.inset(min(_PADDING, box.height / 10, box.width / 10)), Canvas()
    if drawing:
        above = Box(room.left, room.top, room.width, room.height * _DRAWING_SHARE)
        room = Box(room.left, above.bottom, room.width, room.height - above.height)
        form, drawn = await form_of_mark(document, drawing, pictures)
        onto = Matrix.between(drawn, above.fit(drawn.width, drawn.height))
        own_view = PageView(document.pages[drawing.page])
        canvas.place(form, own_view.to_viewport @ onto @ view.to_user)
    words, size = printable("\n".join(lines)), float(_LARGEST_TEXT)
    while (block := lay_out(words, size, max_width=room.width)).height > room.height and size > 1:
        size *= _SHRINK_STEP
    with Typesetter(document) as typesetter, canvas.saved(view.to_user):
        canvas.set_colour(BLACK.components)
        typesetter.draw(canvas, block, room, "center" if drawing else "start")
    rectangle = widget.entries["/Rect"]
    store_appearance(document, widget.entries, canvas, view.user_rectangle(box))
    widget.entries["/Rect"] = rectangle  # An earlier signature may cover its very digits.
    PdfaAppearances(document).conform(normal_appearance(widget.entries))
