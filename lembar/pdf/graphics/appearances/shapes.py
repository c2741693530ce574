"""Appearances of square, circle, line, polygon, ink and caret annotations: ISO 32000, 12.5.6."""

import math

from lembar.pdf.document.geometry import Box, Matrix, Point, corners, pairs, read_numbers
from lembar.pdf.graphics.appearances.context import AppearanceContext
from lembar.pdf.graphics.canvas import ellipse
from lembar.pdf.syntax.objects import as_array, as_list, as_name

_ARROW: list[Point] = [(-1.7, 1), (0, 0), (-1.7, -1)]
_REVERSED_ARROW: list[Point] = [(1.7, 1), (0, 0), (1.7, -1)]
_DIAMOND: list[Point] = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_LINE_ENDINGS: dict[str, list[Point]] = {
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
_ENDING_SCALE = 3
"""The unit of those shapes, in line widths."""
_ROUND_CAPS_AND_JOINS = "1 J 1 j"


def square(context: AppearanceContext) -> None:
    context.canvas.rectangle(inner_box(context), context.choose_paint())


def circle(context: AppearanceContext) -> None:
    ellipse(context.canvas, inner_box(context), context.choose_paint())


def inner_box(context: AppearanceContext) -> Box:
    left, top, right, bottom = [*context.numbers("/RD"), 0, 0, 0, 0][:4]
    x0, y0, x1, y1 = context.box.edges
    inner = Box.around([(x0 + left, y0 + bottom), (x1 - right, y1 - top)])
    return inner.inset(context.border.width / 2)


def ink(context: AppearanceContext) -> None:
    context.canvas.write(_ROUND_CAPS_AND_JOINS)
    for stroke in as_array(context.annotation.get("/InkList")):
        if points := pairs(read_numbers(stroke)):
            context.reach(points)
            context.canvas.path(points if len(points) > 1 else points * 2)


def polygon(context: AppearanceContext) -> None:
    if points := pairs(context.numbers("/Vertices")):
        context.reach(points)
        context.canvas.path(points, context.choose_paint())


def line(context: AppearanceContext) -> None:
    points = pairs(context.numbers("/L") or context.numbers("/Vertices") or context.numbers("/CL"))
    if len(points) < 2:
        return
    context.canvas.write(_ROUND_CAPS_AND_JOINS)
    context.reach(points)
    context.canvas.path(points)
    endings = map(as_name, as_list(context.annotation.get("/LE")))
    ends = (points[0], points[1]), (points[-1], points[-2])
    for ending, (tip, behind) in zip(endings, ends, strict=False):
        _line_ending(context, ending, tip, behind)


def _line_ending(context: AppearanceContext, ending: str, tip: Point, behind: Point) -> None:
    heading = math.degrees(math.atan2(tip[1] - behind[1], tip[0] - behind[0]))
    at_tip = Matrix.scaling(_ENDING_SCALE * max(context.border.width, 1)) @ Matrix.rotation(heading)
    points = [(at_tip @ Matrix.translation(*tip)).point(*p) for p in _LINE_ENDINGS.get(ending, [])]
    context.reach(points)
    if ending == "/Circle":
        ellipse(context.canvas, Box.around(points), context.choose_paint())
    elif points:
        is_open = len(points) == 2 or "Open" in ending
        context.canvas.path(points, "S" if is_open else context.choose_paint())


def caret(context: AppearanceContext) -> None:
    box = context.box
    context.canvas.set_colour(context.numbers("/C"))
    context.canvas.path(
        [(box.left, box.top), (box.centre[0], box.bottom), (box.right, box.top)], "f"
    )
