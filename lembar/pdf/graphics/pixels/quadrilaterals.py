"""The four straight edges that best enclose something in a small picture."""

import math
from array import array
from itertools import chain
from typing import NamedTuple

from lembar.pdf.document.geometry import Point
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import kernel

_ANGLES = 720
_NORMALS = [
    (math.cos(math.tau * at / _ANGLES), math.sin(math.tau * at / _ANGLES)) for at in range(_ANGLES)
]
_MOST_PEAKS = 20_000
_MOST_LINES = 160
_SHORTEST_SIDE = 0.12
"""Of the picture's longer side."""
_STEP_FIELDS = 5
_SOME_SUPPORT = 0.35


class _Line(NamedTuple):
    """As in edges.c."""

    x: float
    y: float
    distance: float

    def meets(self, other: "_Line") -> Point:
        sine = self.x * other.y - self.y * other.x
        return (
            (self.distance * other.y - other.distance * self.y) / sine,
            (other.distance * self.x - self.distance * other.x) / sine,
        )

    def along(self, point: Point) -> float:
        return point[1] * self.x - point[0] * self.y


class Quadrilateral(NamedTuple):
    corners: list[Point]
    """Clockwise. They may lie outside the picture."""
    clarity: float
    """The share of its outline along which an edge is seen."""


def best_quadrilateral(colour: Bitmap) -> Quadrilateral | None:
    """One of its sides may be the picture's own."""
    if colour.channels != 4:
        raise ValueError("Edges are found in RGBA")
    edges = _Edges(colour)
    across, down = colour.width / 2, colour.height / 2
    frame = [_Line(1, 0, -across), _Line(0, 1, -down), _Line(-1, 0, -across), _Line(0, -1, -down)]
    lines = edges.strongest_lines() + frame
    steps = kernel.floats(0)
    for line in lines:
        steps += edges.trace(line)
    chosen, flat = kernel.integers(4), array("f", chain(*lines))
    arguments = flat, steps, len(lines), edges.reach, edges.shortest, chosen
    if not kernel.measure("best_quadrilateral", *arguments):
        return None
    sides = [lines[at] for at in chosen]
    rough = _corners(sides)
    fits = [edges.fitted(sides[at], rough[at], rough[(at + 1) % 4]) for at in range(4)]
    corners = [(x + across, y + down) for x, y in _corners([line for line, _clarity in fits])]
    return Quadrilateral(corners, sum(clarity for _line, clarity in fits) / 4)


def _corners(sides: list[_Line]) -> list[Point]:
    return [sides[at - 1].meets(sides[at]) for at in range(4)]


class _Edges:
    def __init__(self, colour: Bitmap) -> None:
        self._size = colour.size
        self._slopes = kernel.floats(2 * colour.width * colour.height)
        self.reach = round(0.6 * math.hypot(*colour.size)) + 30
        self.shortest = _SHORTEST_SIDE * max(colour.size)
        kernel.run("measure_slopes", colour, self._slopes)

    def strongest_lines(self) -> list[_Line]:
        distances = 2 * self.reach + 1
        votes, peaks = kernel.floats(_ANGLES * distances), kernel.integers(_MOST_PEAKS)
        normals = array("f", chain(*_NORMALS))
        kernel.run("vote", self._slopes, *self._size, normals, _ANGLES, votes, self.reach)
        fewest = 0.2 * self.shortest
        count = kernel.measure("list_peaks", votes, _ANGLES, distances, fewest, peaks, len(peaks))
        strongest = sorted(peaks[: int(count)], key=votes.__getitem__, reverse=True)[:_MOST_LINES]
        return [_Line(*_NORMALS[at // distances], at % distances - self.reach) for at in strongest]

    def trace(self, line: _Line) -> "array[float]":
        steps = kernel.floats(_STEP_FIELDS * (2 * self.reach + 1))
        kernel.run("trace", self._slopes, *self._size, array("f", line), steps, self.reach)
        return steps

    def fitted(self, line: _Line, start: Point, end: Point) -> tuple[_Line, float]:
        """By least squares to the edge between two corners, with the share that has an edge."""
        steps = self.trace(line)
        support, offsets = steps[0::_STEP_FIELDS], steps[4::_STEP_FIELDS]
        first, last = sorted(int(line.along(corner)) + self.reach for corner in (start, end))
        found = [
            (at - self.reach, offsets[at])
            for at in range(first, last)
            if support[at] - support[at - 1] > _SOME_SUPPORT
        ]
        if len(found) < 2:
            return line, 0
        along, off = (sum(part) / len(found) for part in zip(*found, strict=True))
        slope = sum((a - along) * b for a, b in found) / sum((a - along) ** 2 for a, _b in found)
        length = math.hypot(1, slope)
        moved = (
            line.x + slope * line.y,
            line.y - slope * line.x,
            line.distance + off - slope * along,
        )
        return _Line(*(part / length for part in moved)), len(found) / (last - first)
