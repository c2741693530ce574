"""Clips a path to a rectangle, one edge at a time. A stretch beyond an edge runs along it."""

import math
from itertools import groupby, pairwise

from lembar.pdf.content.paths import Path, Segment, Subpath
from lembar.pdf.document.geometry import Matrix, Point, bounds, contains, grown, touches
from lembar.pdf.operations.redaction.paths import split_at_edges, subdivide
from lembar.pdf.syntax.objects import Rectangle

EDGE_TOLERANCE = 0.01
"""What reaches no further than this into the page only abuts it."""
_BLEED = 0.5
"""Kept beyond the edge, so that the pixels along it are shaded as before."""
_LONGEST_MITRE = 5
"""In line widths, under PDF's usual limit."""
_FAR = 1e9
_CURVE_HALVINGS = 5
"""A curve is measured as the chords of its pieces, after so many halvings."""
_LEFT, _BOTTOM, _RIGHT, _TOP = range(4)


def half_planes_outside(kept: Rectangle) -> list[Rectangle]:
    """The four half planes outside it: left, below, right and above."""
    left, bottom, right, top = kept
    return [
        (-_FAR, -_FAR, left, _FAR),
        (-_FAR, -_FAR, _FAR, bottom),
        (right, -_FAR, _FAR, _FAR),
        (-_FAR, top, _FAR, _FAR),
    ]


def cut_to(path: Path, kept: Rectangle, *, pen: float, is_filled: bool, is_dashed: bool) -> bool:
    """Whether it changed. `pen` is the width of its stroke, or 0."""
    before, margin = path.subpaths, _BLEED + _LONGEST_MITRE * pen
    seen, limit = grown(kept, pen, pen), grown(kept, margin, margin)
    path.subpaths = [
        subpath for subpath in before if touches(bounds(subpath.points), seen, EDGE_TOLERANCE)
    ]
    dash_space = path.matrix.inverse() if is_dashed else None
    for side, outside in enumerate(half_planes_outside(limit)):
        edge = _Edge(outside, side, limit[side], dash_space)
        path.subpaths = [edge.cut(subpath, is_filled, bool(pen)) for subpath in path.subpaths]
    return path.subpaths != before


class _Edge:
    def __init__(self, outside: Rectangle, side: int, place: float, dashes: Matrix | None) -> None:
        self._outside, self._place, self._to_dash_space = outside, place, dashes
        self._is_vertical = side in (_LEFT, _RIGHT)
        self._outwards = 1 if side in (_RIGHT, _TOP) else -1

    def cut(self, subpath: Subpath, is_filled: bool, is_stroked: bool) -> Subpath:
        if not touches(bounds(subpath.points), self._outside, EDGE_TOLERANCE):
            return subpath
        if _is_rectangle(subpath) and not self._to_dash_space:
            # Viewers snap a rectangle to the pixels, so it has to stay one.
            start, *rest = map(self._within, subpath.points)
            return Subpath(start, [*pairwise([start, *rest])], subpath.closed)
        segments, is_ring = subpath.segments, subpath.closed or not is_stroked
        if is_ring and subpath.end != subpath.start:
            segments = [*segments, (subpath.end, subpath.start)]
        parts = (piece for segment in segments for piece in split_at_edges(segment, self._outside))
        kept: list[Segment] = []
        for is_hidden, group in groupby(parts, lambda it: contains(self._outside, bounds(it))):
            stretch = list(group)
            kept += pairwise(self._along_edge(stretch)) if is_hidden else stretch
        if is_filled and not is_ring and kept:
            # The fill is closed by a line between the two ends, which is not stroked.
            kept = [(subpath.start, kept[0][0]), *kept, (kept[-1][-1], subpath.end)]
        kept = [segment for segment in kept if len(set(segment)) > 1] or kept[:1]
        return Subpath(kept[0][0] if kept else subpath.start, kept, subpath.closed)

    def _along_edge(self, stretch: list[Segment]) -> list[Point]:
        """A dashed line first goes out and back, so that its later dashes fall where they did."""
        start, end = self._on_edge(stretch[0][0]), self._on_edge(stretch[-1][-1])
        if (space := self._to_dash_space) is None:
            return [start, end]
        missing = sum(_length(it, space) for it in stretch) - _length((start, end), space)
        step = _length((start, self._on_edge(start, 1)), space)
        return [start, self._on_edge(start, max(missing, 0) / 2 / step), start, end]

    def _within(self, point: Point) -> Point:
        return self._on_edge(point) if contains(self._outside, (*point, *point)) else point

    def _on_edge(self, point: Point, further: float = 0) -> Point:
        place = self._place + further * self._outwards
        return (place, point[1]) if self._is_vertical else (point[0], place)


def _is_rectangle(subpath: Subpath) -> bool:
    xs, ys = ({round(at[axis], 3) for at in subpath.points} for axis in (0, 1))
    sides = pairwise([*subpath.points, subpath.start])
    is_axis_aligned = all(
        min(abs(x1 - x0), abs(y1 - y0)) < EDGE_TOLERANCE for (x0, y0), (x1, y1) in sides
    )
    is_straight = all(len(segment) == 2 for segment in subpath.segments)
    return len(xs) <= 2 and len(ys) <= 2 and is_axis_aligned and is_straight


def _length(segment: Segment, space: Matrix) -> float:
    parts = [tuple(space.point(*at) for at in segment)]
    is_curve = len(segment) > 2
    for _halving in range(_CURVE_HALVINGS if is_curve else 0):
        parts = [half for part in parts for half in subdivide(part)]
    return sum(math.dist(part[0], part[-1]) for part in parts)
