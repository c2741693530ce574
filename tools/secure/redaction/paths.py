"""Takes the parts of a path that lie under a mark out of it: outlined text, a drawn signature.

Each stretch inside a mark becomes one straight line from where it enters to where it leaves. That
line is hidden by the mark, and a fill or a clip outside the mark stays exactly as it was.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tools.core.content.operands import spell_all
from tools.core.content.tokenizer import Instruction
from tools.core.geometry import Matrix, Point, bounds, corners, pairs
from tools.core.objects import Rectangle
from tools.secure.redaction.marks import Marks, contains, touches
from tools.secure.removal.content import BUILDS_PATH

_PRECISION = 0.05
_MAX_HALVINGS = 24

Segment = tuple[Point, ...]
"""Two points for a line, four for a curve."""


@dataclass
class _Subpath:
    start: Point
    segments: list[Segment] = field(default_factory=list)
    closed: bool = False

    @property
    def end(self) -> Point:
        return self.segments[-1][-1] if self.segments else self.start

    @property
    def points(self) -> list[Point]:
        return [self.start, *(point for segment in self.segments for point in segment[1:])]


class Path:
    """In the space of the marks."""

    def __init__(self, built: Iterable[Instruction], matrix: Matrix) -> None:
        self._matrix = matrix
        self._subpaths: list[_Subpath] = []
        for instruction in built:
            count = BUILDS_PATH[instruction.operator]
            if (numbers := instruction.numbers(count)) is not None:
                self._add(instruction.operator, numbers)

    @property
    def bounds(self) -> Rectangle | None:
        points = [point for subpath in self._subpaths for point in subpath.points]
        return bounds(points) if points else None

    def cut(self, marks: Marks) -> bool:
        """Whether anything lay under the marks."""
        before, extent = self._subpaths, self.bounds
        if extent is None or not self._matrix.determinant:
            return False
        for mark in marks.touching(extent):
            self._subpaths = [rest for one in self._subpaths if (rest := _without(one, mark))]
        return self._subpaths != before

    def __bytes__(self) -> bytes:
        back = self._matrix.inverse()

        def spelt(points: Sequence[Point], operator: bytes) -> bytes:
            numbers = (number for point in points for number in back.point(*point))
            return b"%b %b" % (spell_all(*numbers), operator)

        lines = []
        for subpath in self._subpaths:
            lines.append(spelt([subpath.start], b"m"))
            lines += [spelt(one[1:], b"l" if len(one) == 2 else b"c") for one in subpath.segments]
            lines += [b"h"] * subpath.closed
        return b"\n".join(lines)

    def _add(self, operator: bytes, numbers: list[float]) -> None:
        if operator == b"re":
            x, y, width, height = numbers
            ring = [self._matrix.point(*at) for at in corners((x, y, x + width, y + height))]
            self._subpaths.append(_Subpath(ring[0], [*pairwise(ring)], closed=True))
            return
        if operator == b"h":
            if self._subpaths:
                self._subpaths[-1].closed = True
            return
        points = [self._matrix.point(*at) for at in pairs(numbers)]
        if operator == b"m" or not self._subpaths:
            self._subpaths.append(_Subpath(points[-1]))
            return
        if self._subpaths[-1].closed:
            self._subpaths.append(_Subpath(self._subpaths[-1].start))
        subpath = self._subpaths[-1]
        first, last = [subpath.end] * (operator == b"v"), points[-1:] * (operator == b"y")
        subpath.segments.append((subpath.end, *first, *points, *last))


def _without(subpath: _Subpath, mark: Rectangle) -> _Subpath | None:
    extent = bounds(subpath.points)
    if not touches(extent, mark):
        return subpath
    if contains(mark, extent):
        return None
    segments: list[Segment] = []
    hidden_stretch = False
    for piece in (piece for segment in subpath.segments for piece in _pieces(segment, mark)):
        hidden = contains(mark, bounds(piece))
        if hidden:
            piece = (segments.pop()[0] if hidden_stretch else piece[0], piece[-1])
        segments.append(piece)
        hidden_stretch = hidden
    return _Subpath(subpath.start, segments, subpath.closed)


def _pieces(segment: Segment, mark: Rectangle) -> Iterator[Segment]:
    """The segment, cut where it crosses the edge of the mark."""
    if len(segment) > 2:
        return _curve_pieces(segment, mark)
    start, end = segment
    is_inside = [contains(mark, (*point, *point)) for point in segment]
    if is_inside[0] == is_inside[1]:
        return iter([segment])
    edge = _way_out(start, end, mark) if is_inside[0] else _way_out(end, start, mark)
    return iter([(start, edge), (edge, end)])


def _way_out(inside: Point, outside: Point, mark: Rectangle) -> Point:
    def within(point: Point) -> Point:
        return min(max(point[0], mark[0]), mark[2]), min(max(point[1], mark[1]), mark[3])

    axes = zip(inside, outside, within(outside), strict=True)
    share = min((edge - start) / (end - start) for start, end, edge in axes if edge != end)
    x, y = (start + (end - start) * share for start, end in zip(inside, outside, strict=True))
    return within((x, y))


def _curve_pieces(curve: Segment, mark: Rectangle, halvings: int = 0) -> Iterator[Segment]:
    """Halves it until each piece is inside the mark, outside it, or tiny."""
    x0, y0, x1, y1 = extent = bounds(curve)
    is_tiny = max(x1 - x0, y1 - y0) < _PRECISION or halvings == _MAX_HALVINGS
    if is_tiny or contains(mark, extent) or not touches(extent, mark, _PRECISION):
        yield curve
        return
    for half in _halves(curve):
        yield from _curve_pieces(half, mark, halvings + 1)


def _halves(segment: Segment) -> tuple[Segment, Segment]:
    """By de Casteljau's rule."""
    rows = [segment]
    while len(rows[-1]) > 1:
        rows.append(tuple(((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in pairwise(rows[-1])))
    return tuple(row[0] for row in rows), tuple(row[-1] for row in reversed(rows))
