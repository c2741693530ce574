"""Boxes, circles, lines, polygons and ink."""

import math

from tools.core.geometry import (
    Box,
    Matrix,
    Point,
    corners,
    pairs,
    read_numbers,
)
from tools.core.objects import (
    as_array,
    as_list,
    as_name,
)
from tools.edit.annotations.entries import set_colour
from tools.edit.annotations.painter.easel import Easel
from tools.edit.annotations.shapes import ellipse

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


def square(easel: Easel) -> None:
    easel.canvas.rectangle(inner_box(easel), easel.choose_paint())


def circle(easel: Easel) -> None:
    ellipse(easel.canvas, inner_box(easel), easel.choose_paint())


def inner_box(easel: Easel) -> Box:
    left, top, right, bottom = [*easel.numbers("/RD"), 0, 0, 0, 0][:4]
    x0, y0, x1, y1 = easel.box.edges
    inner = Box.around([(x0 + left, y0 + bottom), (x1 - right, y1 - top)])
    return inner.inset(easel.border.width / 2)


def ink(easel: Easel) -> None:
    easel.canvas.write("1 J 1 j")
    for stroke in as_array(easel.annotation.get("/InkList")):
        if points := pairs(read_numbers(stroke)):
            easel.reach(points)
            easel.canvas.path(points if len(points) > 1 else points * 2)


def polygon(easel: Easel) -> None:
    if points := pairs(easel.numbers("/Vertices")):
        easel.reach(points)
        easel.canvas.path(points, easel.choose_paint())


def line(easel: Easel) -> None:
    points = pairs(easel.numbers("/L") or easel.numbers("/Vertices") or easel.numbers("/CL"))
    if len(points) < 2:
        return
    easel.canvas.write("1 J 1 j")
    easel.reach(points)
    easel.canvas.path(points)
    endings = map(as_name, as_list(easel.annotation.get("/LE")))
    for ending, (tip, behind) in zip(endings, (points[:2], points[:-3:-1]), strict=False):
        _line_ending(easel, ending, tip, behind)


def _line_ending(easel: Easel, ending: str, tip: Point, behind: Point) -> None:
    heading = math.degrees(math.atan2(tip[1] - behind[1], tip[0] - behind[0]))
    at_tip = Matrix.scaling(3 * max(easel.border.width, 1)) @ Matrix.rotation(heading)
    points = [(at_tip @ Matrix.translation(*tip)).point(*p) for p in _ENDINGS.get(ending, [])]
    easel.reach(points)
    if ending == "/Circle":
        ellipse(easel.canvas, Box.around(points), easel.choose_paint())
    elif points:
        is_open = len(points) == 2 or "Open" in ending
        easel.canvas.path(points, "S" if is_open else easel.choose_paint())


def caret(easel: Easel) -> None:
    box = easel.box
    set_colour(easel.canvas, easel.numbers("/C"))
    easel.canvas.path([(box.left, box.top), (box.centre[0], box.bottom), (box.right, box.top)], "f")
