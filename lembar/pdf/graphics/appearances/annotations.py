"""Appearances for annotations that have none, drawn from their entries as viewers do."""

from collections.abc import Callable

from lembar.pdf.document.annotations.entries import Border, subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, corners
from lembar.pdf.graphics.appearances.context import AppearanceContext
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.appearances.notes import free_text, note, stamp
from lembar.pdf.graphics.appearances.shapes import caret, circle, ink, line, polygon, square
from lembar.pdf.graphics.appearances.text_markup import highlight, rule
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import Dictionary, Name, Rectangle, as_number, as_rectangle, put

# As shares of the marked text's height, from its foot.
_UNDERLINE, _STRIKE_OUT, _SQUIGGLE = 0.08, 0.45, (0.04, 0.16)
_PAINTERS: dict[str, Callable[[AppearanceContext], None]] = {
    "/Highlight": highlight,
    "/Underline": rule(_UNDERLINE),
    "/StrikeOut": rule(_STRIKE_OUT),
    "/Squiggly": rule(*_SQUIGGLE),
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
    document: Document, annotation: Dictionary, appearance_fonts: AppearanceFonts
) -> None:
    """Does nothing for a kind of annotation that has no usual look."""
    painter = _PAINTERS.get(subtype_of(annotation))
    rectangle = as_rectangle(annotation.get("/Rect"))
    if painter is None or rectangle is None:
        return
    canvas = Canvas()
    context = AppearanceContext(
        annotation,
        canvas,
        appearance_fonts,
        Box.around(corners(rectangle)),
        Border.read(annotation),
    )
    blend = "/Multiply" if painter is highlight else "/Normal"
    canvas.set_opacity(as_number(annotation.get("/CA"), 1), blend)
    canvas.set_colour(context.numbers("/C"), stroking=True)
    canvas.set_border(context.border)
    painter(context)
    store_appearance(document, annotation, canvas, context.box.edges)


def store_appearance(
    document: Document, annotation: Dictionary, canvas: Canvas, rectangle: Rectangle
) -> None:
    """From a canvas in the page's user space."""
    form = {"/Type": Name.XObject, "/Subtype": Name.Form, "/BBox": rectangle}
    stream = document.add_stream(canvas.content, {**form, "/Resources": canvas.resources})
    put(annotation, {"/Rect": rectangle, "/AP": {"/N": stream}})
