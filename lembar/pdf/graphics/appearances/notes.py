"""Appearances of free text, rubber stamp and text annotations: ISO 32000, 12.5.6."""

import re

from lembar.pdf.document.annotations.entries import ALIGNMENTS, DefaultAppearance
from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.appearances.context import AppearanceContext
from lembar.pdf.graphics.appearances.shapes import inner_box, line
from lembar.pdf.syntax.objects import as_int, as_name, as_text

_STAMP_RED = [0.75, 0.1, 0.1]
_ICON_SIDE = 24
_FREE_TEXT_SIZE = 10
"""In points, where `/DA` gives none."""
_FREE_TEXT_INSET = 1.5
"""In border widths."""


def free_text(context: AppearanceContext) -> None:
    annotation, canvas = context.annotation, context.canvas
    style = DefaultAppearance.read(as_text(annotation.get("/DA")))
    canvas.set_colour(style.colour, stroking=True)
    frame = inner_box(context)
    if canvas.set_colour(context.numbers("/C")):
        canvas.rectangle(frame, "f")
    if context.border.width:
        canvas.rectangle(frame, "S")
    line(context)
    text = as_text(annotation.get("/Contents"))
    appearance_font = context.appearance_fonts.for_stored_text(text, style.font)
    upright, _whole = context.upright()
    box = upright.inverse().box(frame).inset(_FREE_TEXT_INSET * context.border.width)
    canvas.set_colour(style.colour)
    with canvas.saved(upright):
        block = appearance_font.lay_out(
            text, style.size or _FREE_TEXT_SIZE, max_width=max(box.width, 1)
        )
        appearance_font.draw(
            canvas, block, box, ALIGNMENTS.get(as_int(annotation.get("/Q")), "start")
        )


def stamp(context: AppearanceContext) -> None:
    name = as_name(context.annotation.get("/Name"))[1:] or "Draft"
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).upper()
    appearance_font = context.appearance_fonts.for_stored_text(words, "/Helvetica-Bold")
    upright, box = context.upright()
    margin = min(box.width, box.height) / 8
    sample = appearance_font.lay_out(words, 1)
    fitted = box.inset(margin).fit(max(sample.width, 0.1), sample.height)
    with context.canvas.saved(upright):
        context.canvas.set_colour(_STAMP_RED)
        context.canvas.set_colour(_STAMP_RED, stroking=True)
        context.canvas.write("w", margin / 2)
        context.canvas.rectangle(box.inset(margin / 4), "S")
        block = appearance_font.lay_out(words, fitted.height / sample.height)
        appearance_font.draw(context.canvas, block, fitted, "center")


def note(context: AppearanceContext) -> None:
    """A small sheet with three lines of writing, at the top left corner."""
    left, _bottom, _right, top = context.box.edges
    context.box = Box(left, top - _ICON_SIDE, _ICON_SIDE, _ICON_SIDE)
    with context.canvas.saved(Matrix.translation(left, top)):
        context.canvas.set_colour(context.numbers("/C") or [1])
        context.canvas.write("0.45 G 1.5 w 1 J 1 j")
        context.canvas.rectangle(Box(3, -21, 18, 18), "B")
        for y in (-8, -12, -16):
            context.canvas.path([(7, y), (17, y)])
