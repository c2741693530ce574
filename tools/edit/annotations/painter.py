"""Appearances for annotations that have none, drawn from their entries as viewers do."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.drawing import Canvas
from tools.core.geometry import (
    Box,
    Matrix,
    Point,
    corners,
    pairs,
    read_numbers,
)
from tools.core.objects import (
    Rectangle,
    as_array,
    as_int,
    as_list,
    as_name,
    as_number,
    as_rectangle,
    as_text,
    put,
)
from tools.core.text import Align
from tools.edit.annotations.entries import Border, TextStyle, set_colour, subtype_of
from tools.edit.annotations.lettering import Letterings
from tools.edit.annotations.shapes import ellipse

ALIGNMENTS: dict[int, Align] = {1: "center", 2: "right"}
_YELLOW = [1.0, 1.0, 0.0]
_STAMP_RED = [0.75, 0.1, 0.1]
_ICON_SIDE = 24
_RULE_THICKNESS = 1 / 16
"""Of the height of the text that is underlined or struck out."""


@dataclass
class _Easel:
    """The canvas is in user space, so `box.top` is the edge with the least y."""

    annotation: DictionaryObject
    canvas: Canvas
    letterings: Letterings
    box: Box
    border: Border

    def numbers(self, key: str) -> list[float]:
        return read_numbers(self.annotation.get(key))

    def choose_paint(self) -> str:
        """Sets the colours of a closed shape, and gives the operator that paints it."""
        filled = set_colour(self.canvas, self.numbers("/IC"))
        stroked = self.border.width > 0 and ("/C" not in self.annotation or self.numbers("/C"))
        return ("b" if filled else "s") if stroked else ("f" if filled else "n")

    def reach(self, points: list[Point]) -> None:
        """Some programs give a `/Rect` that cuts off what they drew."""
        if points:
            drawn = Box.around(points).inset(-self.border.width / 2)
            self.box = Box.around([*corners(self.box.edges), *corners(drawn.edges)])

    def upright(self) -> tuple[Matrix, Box]:
        """Where text goes: a space whose y runs down, and the annotation's box in it."""
        turned = Matrix.scaling(1, -1) @ Matrix.rotation(as_int(self.annotation.get("/Rotate")))
        return turned, turned.inverse().box(self.box)


def paint_appearance(
    document: Document, annotation: DictionaryObject, letterings: Letterings
) -> None:
    """Does nothing for a kind of annotation that has no usual look."""
    painter = _PAINTERS.get(subtype_of(annotation))
    rectangle = as_rectangle(annotation.get("/Rect"))
    if painter is None or rectangle is None:
        return
    canvas = Canvas()
    easel = _Easel(
        annotation, canvas, letterings, Box.around(corners(rectangle)), Border.read(annotation)
    )
    blend = "/Multiply" if painter is _highlight else "/Normal"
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


def _quadrilaterals(easel: _Easel) -> Iterator[list[Point]]:
    """The corners of each piece of marked text: top left, top right, bottom left, bottom right."""
    points = pairs(easel.numbers("/QuadPoints"))
    if len(points) < 4:
        points = [corners(easel.box.edges)[index] for index in (3, 2, 0, 1)]
    easel.reach(points)
    for start in range(0, len(points) - 3, 4):
        a, b, c, d = points[start : start + 4]
        # The standard goes round from the bottom left, though Acrobat and most others zigzag.
        goes_round = (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1]) < 0
        yield [d, c, a, b] if goes_round else [a, b, c, d]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _highlight(easel: _Easel) -> None:
    set_colour(easel.canvas, easel.numbers("/C") or _YELLOW)
    for top_left, top_right, bottom_left, bottom_right in _quadrilaterals(easel):
        easel.canvas.path([top_left, top_right, bottom_right, bottom_left], "h")
    easel.canvas.write("f")


def _rule(*heights: float) -> Callable[[_Easel], None]:
    """A line along marked text, at a share of its height. With several, it zigzags among them."""

    def paint(easel: _Easel) -> None:
        for top_left, top_right, bottom_left, bottom_right in _quadrilaterals(easel):
            height = max(math.dist(top_left, bottom_left), 1)
            zigzags = min(round(6 * math.dist(top_left, top_right) / height), 2000)
            steps = max(zigzags, 1) if len(heights) > 1 else 1
            points = [
                _between(
                    _between(bottom_left, bottom_right, step / steps),
                    _between(top_left, top_right, step / steps),
                    heights[step % len(heights)],
                )
                for step in range(steps + 1)
            ]
            easel.canvas.write("w", height * _RULE_THICKNESS)
            easel.canvas.path(points)

    return paint


def _square(easel: _Easel) -> None:
    easel.canvas.rectangle(_inner_box(easel), easel.choose_paint())


def _circle(easel: _Easel) -> None:
    ellipse(easel.canvas, _inner_box(easel), easel.choose_paint())


def _inner_box(easel: _Easel) -> Box:
    left, top, right, bottom = [*easel.numbers("/RD"), 0, 0, 0, 0][:4]
    x0, y0, x1, y1 = easel.box.edges
    inner = Box.around([(x0 + left, y0 + bottom), (x1 - right, y1 - top)])
    return inner.inset(easel.border.width / 2)


def _ink(easel: _Easel) -> None:
    easel.canvas.write("1 J 1 j")
    for stroke in as_array(easel.annotation.get("/InkList")):
        if points := pairs(read_numbers(stroke)):
            easel.reach(points)
            easel.canvas.path(points if len(points) > 1 else points * 2)


def _polygon(easel: _Easel) -> None:
    if points := pairs(easel.numbers("/Vertices")):
        easel.reach(points)
        easel.canvas.path(points, easel.choose_paint())


def _line(easel: _Easel) -> None:
    points = pairs(easel.numbers("/L") or easel.numbers("/Vertices") or easel.numbers("/CL"))
    if len(points) < 2:
        return
    easel.canvas.write("1 J 1 j")
    easel.reach(points)
    easel.canvas.path(points)
    endings = map(as_name, as_list(easel.annotation.get("/LE")))
    for ending, (tip, behind) in zip(endings, (points[:2], points[:-3:-1]), strict=False):
        _line_ending(easel, ending, tip, behind)


def _line_ending(easel: _Easel, ending: str, tip: Point, behind: Point) -> None:
    heading = math.degrees(math.atan2(tip[1] - behind[1], tip[0] - behind[0]))
    at_tip = Matrix.scaling(3 * max(easel.border.width, 1)) @ Matrix.rotation(heading)
    points = [(at_tip @ Matrix.translation(*tip)).point(*p) for p in _ENDINGS.get(ending, [])]
    easel.reach(points)
    if ending == "/Circle":
        ellipse(easel.canvas, Box.around(points), easel.choose_paint())
    elif points:
        is_open = len(points) == 2 or "Open" in ending
        easel.canvas.path(points, "S" if is_open else easel.choose_paint())


def _free_text(easel: _Easel) -> None:
    annotation, canvas = easel.annotation, easel.canvas
    style = TextStyle.read(as_text(annotation.get("/DA")))
    set_colour(canvas, style.colour, stroking=True)
    frame = _inner_box(easel)
    if set_colour(canvas, easel.numbers("/C")):
        canvas.rectangle(frame, "f")
    if easel.border.width:
        canvas.rectangle(frame, "S")
    _line(easel)
    text = as_text(annotation.get("/Contents"))
    lettering = easel.letterings.as_viewers_show(text, style.font)
    upright = easel.upright()[0]
    box = upright.inverse().box(frame).inset(1.5 * easel.border.width)
    set_colour(canvas, style.colour)
    with canvas.saved(upright):
        block = lettering.lay_out(text, style.size or 10, max_width=max(box.width, 1))
        lettering.draw(canvas, block, box, ALIGNMENTS.get(as_int(annotation.get("/Q")), "start"))


def _stamp(easel: _Easel) -> None:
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


def _note(easel: _Easel) -> None:
    """A small sheet with three lines of writing, at the top left corner."""
    left, _bottom, _right, top = easel.box.edges
    side = min(easel.box.width, easel.box.height, _ICON_SIDE) or _ICON_SIDE
    easel.box = Box(left, top - side, side, side)
    with easel.canvas.saved(Matrix.scaling(side / _ICON_SIDE) @ Matrix.translation(left, top)):
        set_colour(easel.canvas, easel.numbers("/C") or [1])
        easel.canvas.write("0.45 G 1.5 w 1 J 1 j")
        easel.canvas.rectangle(Box(3, -21, 18, 18), "B")
        for y in (-8, -12, -16):
            easel.canvas.path([(7, y), (17, y)])


def _caret(easel: _Easel) -> None:
    box = easel.box
    set_colour(easel.canvas, easel.numbers("/C"))
    easel.canvas.path([(box.left, box.top), (box.centre[0], box.bottom), (box.right, box.top)], "f")


_ARROW: list[Point] = [(-1.7, 1), (0, 0), (-1.7, -1)]
_REVERSED_ARROW: list[Point] = [(1.7, 1), (0, 0), (1.7, -1)]
_DIAMOND: list[Point] = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_ENDINGS: dict[str, list[Point]] = {
    "/OpenArrow": _ARROW,
    "/ClosedArrow": _ARROW,
    "/ROpenArrow": _REVERSED_ARROW,
    "/RClosedArrow": _REVERSED_ARROW,
    "/Square": corners((-1, -1, 1, 1)),
    "/Circle": _DIAMOND,
    "/Diamond": _DIAMOND,
    "/Butt": [(0, -1), (0, 1)],
    "/Slash": [(-0.5, -1), (0.5, 1)],
}
_PAINTERS: dict[str, Callable[[_Easel], None]] = {
    "/Highlight": _highlight,
    "/Underline": _rule(0.08),
    "/StrikeOut": _rule(0.45),
    "/Squiggly": _rule(0.04, 0.16),
    "/Square": _square,
    "/Circle": _circle,
    "/Ink": _ink,
    "/Polygon": _polygon,
    "/PolyLine": _line,
    "/Line": _line,
    "/FreeText": _free_text,
    "/Stamp": _stamp,
    "/Text": _note,
    "/FileAttachment": _note,
    "/Caret": _caret,
}
