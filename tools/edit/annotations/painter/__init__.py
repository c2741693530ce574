"""Appearances for annotations that have none, drawn from their entries as viewers do."""

from collections.abc import Callable

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.drawing import Canvas
from tools.core.geometry import (
    Box,
    corners,
)
from tools.core.objects import (
    Rectangle,
    as_number,
    as_rectangle,
    put,
)
from tools.edit.annotations.entries import Border, set_colour, subtype_of
from tools.edit.annotations.lettering import Letterings
from tools.edit.annotations.painter.easel import Easel
from tools.edit.annotations.painter.figures import caret, circle, ink, line, polygon, square
from tools.edit.annotations.painter.notes import free_text, note, stamp
from tools.edit.annotations.painter.text_markup import highlight, rule

_PAINTERS: dict[str, Callable[[Easel], None]] = {
    "/Highlight": highlight,
    "/Underline": rule(0.08),
    "/StrikeOut": rule(0.45),
    "/Squiggly": rule(0.04, 0.16),
    "/Square": square,
    "/Circle": circle,
    "/Ink": ink,
    "/Polygon": polygon,
    "/PolyLine": line,
    "/Line": line,
    "/FreeText": free_text,
    "/Stamp": stamp,
    "/Text": note,
    "/FileAttachment": note,
    "/Caret": caret,
}


def paint_appearance(
    document: Document, annotation: DictionaryObject, letterings: Letterings
) -> None:
    """Does nothing for a kind of annotation that has no usual look."""
    painter = _PAINTERS.get(subtype_of(annotation))
    rectangle = as_rectangle(annotation.get("/Rect"))
    if painter is None or rectangle is None:
        return
    canvas = Canvas()
    easel = Easel(
        annotation, canvas, letterings, Box.around(corners(rectangle)), Border.read(annotation)
    )
    blend = "/Multiply" if painter is highlight else "/Normal"
    canvas.set_opacity(as_number(annotation.get("/CA"), 1), blend)
    set_colour(canvas, easel.numbers("/C"), stroking=True)
    easel.border.apply(canvas)
    painter(easel)
    store_appearance(document, annotation, canvas, easel.box.edges)


def store_appearance(
    document: Document, annotation: DictionaryObject, canvas: Canvas, rectangle: Rectangle
) -> None:
    """From a canvas in the page's user space."""
    form = {"/Type": "/XObject", "/Subtype": "/Form", "/BBox": rectangle}
    stream = document.add_stream(canvas.content, {**form, "/Resources": canvas.resources})
    put(annotation, {"/Rect": rectangle, "/AP": {"/N": stream}})
