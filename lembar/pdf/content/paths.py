"""Paths (ISO 32000, 8.5), in the space in which the walk began."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, starmap

from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.operators import BUILDS_PATH
from lembar.pdf.content.tokenizer import Step, numbers_in
from lembar.pdf.document.geometry import Matrix, Point, bounds, corners, pairs
from lembar.pdf.syntax.objects import Rectangle

Segment = tuple[Point, ...]
"""Two points for a line, four for a curve."""
_SHORT_PATH, _PATHS_REMEMBERED = 8, 512
"""A table draws the same few rules, boxes and clips again and again, each time moved by `cm`."""


@dataclass(slots=True)
class Subpath:
    start: Point
    segments: list[Segment] = field(default_factory=list)
    closed: bool = False

    @property
    def end(self) -> Point:
        return self.segments[-1][-1] if self.segments else self.start

    @property
    def points(self) -> list[Point]:
        points = [self.start]
        for segment in self.segments:
            points += segment[1:]
        return points


class Path:
    def __init__(self, built: Iterable[Step], matrix: Matrix) -> None:
        self.matrix = matrix
        self.subpaths: list[Subpath] = []
        for source, operator in built:
            count = BUILDS_PATH.get(operator)
            if count is not None and (numbers := numbers_in(source, count)) is not None:
                self._add(operator, numbers)

    @classmethod
    def around(cls, rectangle: Rectangle, matrix: Matrix) -> "Path":
        path, (left, bottom, right, top) = cls((), matrix), rectangle
        path._add(b"re", [left, bottom, right - left, top - bottom])
        return path

    @property
    def bounds(self) -> Rectangle | None:
        points = [point for subpath in self.subpaths for point in subpath.points]
        return bounds(points) if points else None

    def __bytes__(self) -> bytes:
        back = self.matrix.inverse()

        def spelt(points: Sequence[Point], operator: bytes) -> bytes:
            numbers = (number for point in points for number in back.point(*point))
            return b"%b %b" % (serialize_operands(*numbers), operator)

        lines = []
        for subpath in self.subpaths:
            lines.append(spelt([subpath.start], b"m"))
            for segment in subpath.segments:
                lines.append(spelt(segment[1:], b"l" if len(segment) == 2 else b"c"))
            if subpath.closed:
                lines.append(b"h")
        return b"\n".join(lines)

    def _add(self, operator: bytes, numbers: Sequence[float]) -> None:
        if operator == b"re":
            x, y, width, height = numbers
            ring = [self.matrix.point(*at) for at in corners((x, y, x + width, y + height))]
            self.subpaths.append(Subpath(ring[0], [*pairwise(ring)], closed=True))
            return
        if operator == b"h":
            if self.subpaths:
                self.subpaths[-1].closed = True
            return
        point = self.matrix.point
        points = [point(*numbers)] if len(numbers) == 2 else list(starmap(point, pairs(numbers)))
        if operator == b"m" or not self.subpaths:
            self.subpaths.append(Subpath(points[-1]))
            return
        if self.subpaths[-1].closed:
            self.subpaths.append(Subpath(self.subpaths[-1].start))
        subpath = self.subpaths[-1]
        if operator == b"v":  # Its first control point is the current point.
            points.insert(0, subpath.end)
        elif operator == b"y":  # Its second control point is its end.
            points.append(points[-1])
        subpath.segments.append((subpath.end, *points))


def rough_bounds(built: Sequence[Step]) -> Rectangle | None:
    """In the path's own space, and without building it, which takes several times as long."""
    return _remembered_bounds(tuple(built)) if len(built) <= _SHORT_PATH else _bounds(built)


def _bounds(built: Iterable[Step]) -> Rectangle | None:
    numbers: list[float] = []
    for source, operator in built:
        count = BUILDS_PATH.get(operator)
        if count and (own := numbers_in(source, count)):
            if operator == b"re":
                x, y, width, height = own
                own = x, y, x + width, y + height
            numbers += own
    if not numbers:
        return None
    xs, ys = sorted(numbers[::2]), sorted(numbers[1::2])  # Quicker than `min` and `max`.
    return xs[0], ys[0], xs[-1], ys[-1]


_remembered_bounds = lru_cache(_PATHS_REMEMBERED)(_bounds)
