"""Text boxes, rubber stamps and the icons of notes."""

import re

from tools.core.geometry import (
    Box,
    Matrix,
)
from tools.core.objects import (
    as_int,
    as_name,
    as_text,
)
from tools.edit.annotations.entries import ALIGNMENTS, TextStyle, set_colour
from tools.edit.annotations.painter.easel import Easel
from tools.edit.annotations.painter.figures import inner_box, line

_STAMP_RED = [0.75, 0.1, 0.1]
_ICON_SIDE = 24


def free_text(easel: Easel) -> None:
    annotation, canvas = easel.annotation, easel.canvas
    style = TextStyle.read(as_text(annotation.get("/DA")))
    set_colour(canvas, style.colour, stroking=True)
    frame = inner_box(easel)
    if set_colour(canvas, easel.numbers("/C")):
        canvas.rectangle(frame, "f")
    if easel.border.width:
        canvas.rectangle(frame, "S")
    line(easel)
    text = as_text(annotation.get("/Contents"))
    lettering = easel.letterings.as_viewers_show(text, style.font)
    upright = easel.upright()[0]
    box = upright.inverse().box(frame).inset(1.5 * easel.border.width)
    set_colour(canvas, style.colour)
    with canvas.saved(upright):
        block = lettering.lay_out(text, style.size or 10, max_width=max(box.width, 1))
        lettering.draw(canvas, block, box, ALIGNMENTS.get(as_int(annotation.get("/Q")), "start"))


def stamp(easel: Easel) -> None:
    name = as_name(easel.annotation.get("/Name"))[1:] or "Draft"
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).upper()
    lettering = easel.letterings.as_viewers_show(words, "/Helvetica-Bold")
    upright, box = easel.upright()
    margin = min(box.width, box.height) / 8
    sample = lettering.lay_out(words, 1)
    fitted = box.inset(margin).fit(max(sample.width, 0.1), sample.height)
    with easel.canvas.saved(upright):
        set_colour(easel.canvas, _STAMP_RED)
        set_colour(easel.canvas, _STAMP_RED, stroking=True)
        easel.canvas.write("w", margin / 2)
        easel.canvas.rectangle(box.inset(margin / 4), "S")
        block = lettering.lay_out(words, fitted.height / sample.height)
        lettering.draw(easel.canvas, block, fitted, "center")


def note(easel: Easel) -> None:
    """A small sheet with three lines of writing, at the top left corner."""
    left, _bottom, _right, top = easel.box.edges
    easel.box = Box(left, top - _ICON_SIDE, _ICON_SIDE, _ICON_SIDE)
    with easel.canvas.saved(Matrix.translation(left, top)):
        set_colour(easel.canvas, easel.numbers("/C") or [1])
        easel.canvas.write("0.45 G 1.5 w 1 J 1 j")
        easel.canvas.rectangle(Box(3, -21, 18, 18), "B")
        for y in (-8, -12, -16):
            easel.canvas.path([(7, y), (17, y)])
