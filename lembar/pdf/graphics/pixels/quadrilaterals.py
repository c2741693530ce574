"""The four straight edges that best enclose something in a small picture."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lembar.pdf.document.geometry import Point
from lembar.pdf.graphics.pixels.arrays import Floats, Indices, Mask, Pixels, size_of, strips
from lembar.pdf.graphics.pixels.edges import FAINTEST, EdgeMap

_FEWEST_PIXELS = 3
"""A narrower picture has no gradient."""
_MOST_LINES = 160
_SHORTEST_SIDE = 0.12
"""Of the picture's longer side."""
_LEAST_CORNER_SINE = 0.72
"""Corners lie between 46 and 134 degrees."""
_LEAST_SEEN = 0.2
"""The share of a side that lies in the picture."""
_LEAST_SIDE_SUPPORT, _LEAST_SUPPORT = 0.4, 0.6
"""The share of what is seen, of one side and of all four, that has an edge."""
_MOST_TAPER = 2.2
"""One side's length over that of the side opposite."""
_PAST_A_CORNER = (4, 24)
"""From and to how many pixels beyond a corner an edge is looked for. A sheet's ends there."""
_FEWEST_SEEN_PAST = 4
_UNSEEN_OVERSHOOT, _MOST_OVERSHOOT = 0.3, 0.45
_DARK_SHEET_MERIT = 0.7
_SOME_SUPPORT = 0.35
_SEEN, _SUPPORT, _CLARITY, _PATTERN, _LENGTH, _OVERSHOOT = range(6)
"""A side's measures. The first four are those of `Traces`, summed along it."""


class Quadrilateral(NamedTuple):
    corners: list[Point]
    """Clockwise. They may lie outside the picture."""
    clarity: float
    """The share of its outline along which an edge is seen."""


class _Line(NamedTuple):
    """As in `EdgeMap`."""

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


def best_quadrilateral(pixels: Pixels) -> Quadrilateral | None:
    """One of its sides may be the picture's own."""
    if min(size_of(pixels)) < _FEWEST_PIXELS:
        return None
    edges, shortest = EdgeMap(pixels), _SHORTEST_SIDE * max(size_of(pixels))
    across, down = (side / 2 for side in size_of(pixels))
    frame = [(1, 0, -across), (0, 1, -down), (-1, 0, -across), (0, -1, -down)]
    found = edges.strongest_lines(_MOST_LINES, fewest_votes=_LEAST_SEEN * shortest)
    lines = np.concatenate([found, frame], dtype=np.float32)
    merit, chosen = max(_Sides(edges, lines, shortest).best_rings(), default=(0, []))
    if merit <= 0:
        return None
    sides = [_Line(*lines[at].tolist()) for at in chosen]
    rough = _corners(sides)
    fits = [_fitted(edges, sides[at], rough[at], rough[(at + 1) % 4]) for at in range(4)]
    corners = [(x + across, y + down) for x, y in _corners([line for line, _clarity in fits])]
    return Quadrilateral(corners, sum(clarity for _line, clarity in fits) / 4)


class _Sides:
    """Every stretch of a line, between one before it and one after, that could be a sheet's side.

    A line that is nowhere seen is the picture's own edge.
    """

    def __init__(self, edges: EdgeMap, lines: Floats, shortest: float) -> None:
        x, y, distance = lines.T
        sines, cosines = np.outer(x, y) - np.outer(y, x), np.outer(x, x) + np.outer(y, y)
        is_corner = np.abs(sines) > _LEAST_CORNER_SINE
        # How many steps along the line of each row it meets the line of each column.
        crossings = (distance - distance[:, None] * cosines) / np.where(is_corner, sines, 1)
        crossings += edges.reach
        is_corner &= np.abs(crossings - edges.reach) <= edges.reach - _PAST_A_CORNER[1]
        turns = is_corner & is_corner.T & (sines > 0)
        traces = edges.trace(lines)
        self._totals = np.stack(traces[:_LENGTH], axis=-1).cumsum(axis=1)
        """Running totals along each line."""
        self._count = len(lines)
        found = [
            self._of_line(line, turns[:, line], turns[line], crossings[line], shortest)
            for line in range(len(lines))
        ]
        self._lines = np.concatenate([lines for lines, _measures in found], axis=1)
        """Rows of the line before, the side's own line, and the line after."""
        self._measures = np.concatenate([measures for _lines, measures in found], axis=1).T.copy()

    def best_rings(self) -> Iterator[tuple[float, list[int]]]:
        """The best of each batch of quadrilaterals: its merit, and its lines in clockwise order."""
        before, own, after = self._lines
        numbers = np.zeros((self._count,) * 3, np.int32)
        numbers[before, own, after] = np.arange(1, len(own) + 1)
        # Each quadrilateral a, b, c, d is met once, from its first line.
        firsts = np.flatnonzero((before < own) & (before < after))
        for batch in strips(len(firsts), self._count // 8):
            a, b, c = self._lines[:, firsts[batch]]
            row, d = np.nonzero((numbers[b, c] > 0) & (np.arange(self._count) > a[:, None]))
            a, b, c = a[row], b[row], c[row]
            closes = (numbers[c, d, a] > 0) & (numbers[d, a, b] > 0)
            ring = np.stack([a, b, c, d])[:, closes]
            if ring.size:
                sides = numbers[np.roll(ring, 1, axis=0), ring, np.roll(ring, -1, axis=0)] - 1
                merits = _merits(self._measures.take(sides, axis=0))
                yield float(merits.max()), ring[:, merits.argmax()].tolist()

    def _of_line(
        self, line: int, turns_in: Mask, turns_out: Mask, crossings: Floats, shortest: float
    ) -> tuple[Indices, Floats]:
        """Its sides, and their measures. A length is negative if the sheet is the darker side."""
        befores, afters = np.flatnonzero(turns_in), np.flatnonzero(turns_out)
        totals = self._totals[line]
        ends, starts = crossings[befores].astype(np.intp), crossings[afters].astype(np.intp)
        lengths = ends[:, None] - starts
        sums = np.abs(totals[ends].T[:, :, None] - totals[starts].T[:, None])
        seen, support = sums[_SEEN], sums[_SUPPORT]
        if totals[-1, _SEEN]:
            is_side = seen >= _LEAST_SEEN * np.abs(lengths)
            is_side &= (support >= _LEAST_SIDE_SUPPORT * seen) & (np.abs(lengths) >= shortest)
        else:
            is_side = lengths >= shortest
        row, column = np.nonzero(is_side)
        sums, ends, starts = sums[:, row, column], ends[row], starts[column]
        overshoot = _overshoot(totals, np.minimum(starts, ends), np.maximum(starts, ends), sums)
        lines = np.stack([befores[row], np.full_like(row, line), afters[column]])
        return lines, np.vstack([sums, ends - starts, overshoot], dtype=np.float32)


def _overshoot(totals: Floats, first: Indices, last: Indices, sums: Floats) -> Floats:
    """How clear the edge is past a side's corners, over its own clarity. Unseen, it is doubtful."""
    near, far = _PAST_A_CORNER
    starts, ends = np.array([first - far, last + near]), np.array([first - near, last + far])
    past = totals[ends] - totals[starts]
    seen, clarity = past[..., _SEEN], past[..., _CLARITY]
    shares = clarity * sums[_SEEN] / np.maximum(seen * sums[_CLARITY], 1e-6)
    overshoots = np.where(seen < _FEWEST_SEEN_PAST, _UNSEEN_OVERSHOOT, np.minimum(shares, 1))
    both: Floats = (overshoots[0] + overshoots[1]) / 2
    return both


def _merits(sides: Floats) -> Floats:
    """Long, unbroken edges round a plain margin. They end at the corners, as a tile's and a
    shadow's do not. `sides` has the measures of each of four sides of each quadrilateral.
    """
    sums = sides.sum(axis=0).T
    seen, support, clarity, pattern = sums[[_SEEN, _SUPPORT, _CLARITY, _PATTERN]]
    lengths, overshoot = sides[..., _LENGTH], sums[_OVERSHOOT] / 4
    opposites = np.roll(lengths, 2, axis=0)
    is_sound = (lengths * lengths[0] > 0).all(axis=0)
    is_sound &= (np.abs(lengths) <= _MOST_TAPER * np.abs(opposites)).all(axis=0)
    is_sound &= (sides[..., _SEEN] == 0).sum(axis=0) <= 1
    is_sound &= (support >= _LEAST_SUPPORT * seen) & (overshoot <= _MOST_OVERSHOOT)
    seen = np.maximum(seen, 1)
    wholeness, patterning = support / seen * (1 - overshoot), pattern / seen / FAINTEST
    shade = np.where(lengths[0] < 0, _DARK_SHEET_MERIT, 1)
    merits: Floats = is_sound * clarity * wholeness**2 * shade / (1 + patterning**2)
    return merits


def _corners(sides: list[_Line]) -> list[Point]:
    return [sides[at - 1].meets(sides[at]) for at in range(4)]


def _fitted(edges: EdgeMap, line: _Line, start: Point, end: Point) -> tuple[_Line, float]:
    """By least squares to the edge between two corners, with the share that has an edge."""
    traces = edges.trace(np.array([line], np.float32))
    first, last = sorted(int(line.along(corner)) + edges.reach for corner in (start, end))
    steps = first + np.flatnonzero(traces.support[0, first:last] > _SOME_SUPPORT)
    if len(steps) < 2:
        return line, 0
    offsets, spread = traces.offset[0, steps], steps - steps.mean()
    slope = float((spread * offsets).sum() / (spread * spread).sum())
    shift = float(offsets.mean() - slope * (steps.mean() - edges.reach))
    moved = line.x + slope * line.y, line.y - slope * line.x, line.distance + shift
    return _Line(*(part / math.hypot(1, slope) for part in moved)), len(steps) / (last - first)
