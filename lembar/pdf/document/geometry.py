"""Coordinate spaces, matrices and rectangles (ISO 32000, 8.3), and the page as it is seen.

Viewport space is in points from the top left of the visible, rotated page, with y down.
User space is the page's own, in which its content and annotations are written.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from lembar.pdf.syntax.objects import (
    Dictionary,
    Rectangle,
    as_array,
    as_int,
    as_number,
    as_rectangle,
)

Point = tuple[float, float]

_DEFAULT_MEDIA_BOX = (0.0, 0.0, 612.0, 792.0)
_new_tuple = tuple.__new__
"""It takes half the time of a named tuple's own constructor."""


class Box(msgspec.Struct, frozen=True):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        return cls.from_edges(bounds(points))

    @classmethod
    def from_edges(cls, edges: Rectangle) -> "Box":
        left, top, right, bottom = edges
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def edges(self) -> Rectangle:
        return self.left, self.top, self.right, self.bottom

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def inset(self, margin: float) -> "Box":
        width, height = self.width - 2 * margin, self.height - 2 * margin
        return Box(self.left + margin, self.top + margin, width, height)

    def overlap(self, other: "Box") -> "Box | None":
        shared = intersection(self.edges, other.edges)
        return Box.from_edges(shared) if shared else None

    def fit(self, width: float, height: float) -> "Box":
        """The largest box of these proportions that lies centred in this one."""
        scale = min(self.width / width, self.height / height)
        x, y = self.centre
        return Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)


class Matrix(NamedTuple):
    """A PDF transformation. `first @ second` applies `first`, then `second`."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def translation(cls, x: float, y: float) -> "Matrix":
        return cls(1, 0, 0, 1, x, y)

    @classmethod
    def scaling(cls, x: float, y: float | None = None) -> "Matrix":
        return cls(x, 0, 0, x if y is None else y, 0, 0)

    @classmethod
    def rotation(cls, degrees: float) -> "Matrix":
        """From x towards y: anticlockwise in user space, clockwise in viewport space."""
        cos, sin = (round(part(math.radians(degrees)), 12) for part in (math.cos, math.sin))
        return cls(cos, sin, -sin, cos, 0, 0)

    @classmethod
    def onto(cls, box: Box) -> "Matrix":
        """Takes an image's unit square, whose y is up, onto a box in viewport space."""
        return cls(box.width, 0, 0, -box.height, box.left, box.bottom)

    @classmethod
    def between(cls, source: Box, target: Box) -> "Matrix":
        x, y = target.width / source.width, target.height / source.height
        return cls(x, 0, 0, y, target.left - source.left * x, target.top - source.top * y)

    @classmethod
    def read(cls, value: object) -> "Matrix":
        """From a PDF array. Anything else is the identity."""
        numbers = read_numbers(value)
        return cls(*numbers) if len(numbers) == 6 else cls()

    def __matmul__(self, then: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        g, h, i, j, k, m = then
        return _new_tuple(
            Matrix,
            (
                a * g + b * i,
                a * h + b * j,
                c * g + d * i,
                c * h + d * j,
                e * g + f * i + k,
                e * h + f * j + m,
            ),
        )

    def after_translation(self, x: float, y: float) -> "Matrix":
        a, b, c, d, e, f = self
        return _new_tuple(Matrix, (a, b, c, d, x * a + y * c + e, x * b + y * d + f))

    @property
    def keeps_axes(self) -> bool:
        """Whether an upright rectangle stays one."""
        return not ((self.b or self.c) and (self.a or self.d))

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def scale(self) -> float:
        """How much longer a length becomes, on average."""
        return math.sqrt(abs(self.determinant))

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        determinant = self.determinant
        return Matrix(*(n / determinant for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self
        return x * a + y * c + e, x * b + y * d + f

    def rectangle(self, rectangle: Rectangle) -> Rectangle:
        a, b, c, d, e, f = self
        x0, y0, x1, y1 = rectangle
        if not (b or c):
            x0, y0, x1, y1 = x0 * a + e, y0 * d + f, x1 * a + e, y1 * d + f
            if x1 < x0:
                x0, x1 = x1, x0
            return (x0, y0, x1, y1) if y0 <= y1 else (x0, y1, x1, y0)
        xs = x0 * a + y0 * c, x1 * a + y0 * c, x0 * a + y1 * c, x1 * a + y1 * c
        ys = x0 * b + y0 * d, x1 * b + y0 * d, x0 * b + y1 * d, x1 * b + y1 * d
        return min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f

    def box(self, box: Box) -> Box:
        return Box.from_edges(self.rectangle(box.edges))


class PageView:
    """A page with its CropBox, rotation and UserUnit honoured."""

    def __init__(self, page: Dictionary) -> None:
        self.media = read_rectangle(page.get("/MediaBox")) or _DEFAULT_MEDIA_BOX
        crop = read_rectangle(page.get("/CropBox"))
        self.visible = (crop and intersection(crop, self.media)) or self.media
        turn = as_int(page.get("/Rotate"))
        self.rotation = 0 if turn % 90 else turn % 360
        self.unit = abs(as_number(page.get("/UserUnit")) or 1)

        self.width, self.height, self.to_viewport, self.to_user = _viewport_space(
            self.visible, self.rotation, self.unit
        )

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def user_rectangle(self, box: Box) -> Rectangle:
        return self.to_user.rectangle(box.edges)

    def viewport_box(self, rectangle: Rectangle) -> Box:
        return Box.from_edges(self.to_viewport.rectangle(rectangle))


@lru_cache(maxsize=16)  # Most of a document's pages are alike.
def _viewport_space(
    visible: Rectangle, rotation: int, unit: float
) -> tuple[float, float, Matrix, Matrix]:
    """Its width and height, and the matrices into it and out of it."""
    turned = Matrix.scaling(unit, -unit) @ Matrix.rotation(rotation)
    left, top, right, bottom = turned.rectangle(visible)
    to_viewport = turned @ Matrix.translation(-left, -top)
    return right - left, bottom - top, to_viewport, to_viewport.inverse()


def corners(rectangle: Rectangle) -> list[Point]:
    x0, y0, x1, y1 = rectangle
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def bounds(points: Iterable[Point]) -> Rectangle:
    """There must be one. A plain loop takes a third of the time of `min` and `max`."""
    (left, low), *rest = points
    right, high = left, low
    for x, y in rest:
        if x < left:
            left = x
        elif x > right:
            right = x
        if y < low:
            low = y
        elif y > high:
            high = y
    return left, low, right, high


def intersection(one: Rectangle, other: Rectangle) -> Rectangle | None:
    (x0, y0, x1, y1), (left, bottom, right, top) = one, other
    x0, y0 = left if left > x0 else x0, bottom if bottom > y0 else y0
    x1, y1 = right if right < x1 else x1, top if top < y1 else y1
    return (x0, y0, x1, y1) if x0 < x1 and y0 < y1 else None


def read_numbers(value: object) -> list[float]:
    return [as_number(item) for item in as_array(value)]


def read_rectangle(value: object) -> Rectangle | None:
    """None unless it has an area."""
    found = as_rectangle(value)
    return found if found and found[0] < found[2] and found[1] < found[3] else None


def pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def touches(one: Rectangle, other: Rectangle, depth: float = 0) -> bool:
    """Whether they meet, or reach `depth` into each other. Either may be a line or a point."""
    return (
        one[0] + depth <= other[2]
        and other[0] + depth <= one[2]
        and one[1] + depth <= other[3]
        and other[1] + depth <= one[3]
    )


def contains(outer: Rectangle, inner: Rectangle) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and inner[2] <= outer[2]
        and inner[3] <= outer[3]
    )


def area(rectangle: Rectangle) -> float:
    return (rectangle[2] - rectangle[0]) * (rectangle[3] - rectangle[1])


def centre(rectangle: Rectangle) -> Rectangle:
    x, y = (rectangle[0] + rectangle[2]) / 2, (rectangle[1] + rectangle[3]) / 2
    return x, y, x, y


def grown(rectangle: Rectangle, x: float, y: float) -> Rectangle:
    return rectangle[0] - x, rectangle[1] - y, rectangle[2] + x, rectangle[3] + y


def union(rectangles: Iterable[Rectangle]) -> Rectangle:
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


UNIT_SQUARE = (0.0, 0.0, 1.0, 1.0)
