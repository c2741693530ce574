"""Hit testing of fills, strokes and clipping paths: ISO 32000, 8.5.3 and 8.5.4."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from lembar.pdf.content.operators import CLIPS
from lembar.pdf.content.paths import Path, Segment, Subpath, rough_bounds
from lembar.pdf.content.tokenizer import Step
from lembar.pdf.document.geometry import Matrix, Point, bounds, corners, grown
from lembar.pdf.syntax.objects import Rectangle

Edge = tuple[Point, Point]

_STEPS_OF_A_CURVE = 8
_BANDS = 64
_MOST_POINTS_OF_A_RECTANGLE = 5
"""Its corners, and the first one again."""


class FillRegion:
    """The inside of a path."""

    def __init__(self, built: Sequence[Step], matrix: Matrix, is_even_odd: bool = False) -> None:
        self._built, self._matrix, self.is_even_odd = built, matrix, is_even_odd

    @classmethod
    def around(cls, rectangle: Rectangle, matrix: Matrix) -> "FillRegion":
        left, bottom, right, top = rectangle
        operands = b"%r %r %r %r" % tuple(map(float, (left, bottom, right - left, top - bottom)))
        return cls([(operands, b"re")], matrix)

    @property
    def bounds(self) -> Rectangle | None:
        if not self._matrix.keeps_axes:
            return self.path.bounds
        own = rough_bounds(self._built)
        return own and self._matrix.rectangle(own)

    @cached_property
    def path(self) -> Path:
        return Path(self._built, self._matrix)

    @cached_property
    def rectangle(self) -> Rectangle | None:
        """If it is just one, and upright."""
        operators = [operator for _source, operator in self._built if operator not in CLIPS]
        if operators == [b"re"] and self._matrix.keeps_axes:
            return self.bounds
        rings = [subpath.points for subpath in self.path.subpaths if subpath.segments]
        if len(rings) != 1 or len(points := rings[0]) > _MOST_POINTS_OF_A_RECTANGLE:
            return None
        is_axis_aligned = all(x0 == x1 or y0 == y1 for (x0, y0), (x1, y1) in _closed_edges(points))
        box = bounds(points)
        return box if is_axis_aligned and set(points) == set(corners(box)) else None

    def holds(self, x: float, y: float) -> bool:
        if box := self.rectangle:
            return box[0] <= x <= box[2] and box[1] <= y <= box[3]
        winding = sum(
            1 if y1 > y0 else -1
            for (x0, y0), (x1, y1) in self._edges.near(y)
            if (y0 <= y) != (y1 <= y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        )
        return bool(winding % 2 if self.is_even_odd else winding)

    @cached_property
    def _edges(self) -> "_EdgeIndex":
        return _EdgeIndex(
            (edge for subpath in self.path.subpaths for edge in _closed_edges(_flattened(subpath))),
            0,
        )


class StrokeRegion:
    """What a pen passes over. Its corners count as round, and so do ends that are not cut off."""

    rectangle = None

    def __init__(self, path: Path, width: float, has_caps: bool) -> None:
        self._to_path_space, self._reach = path.matrix.inverse(), abs(width) / 2
        edges: list[Edge] = []
        for subpath in path.subpaths:
            points = [self._to_path_space.point(*point) for point in _flattened(subpath)]
            if subpath.segments:
                edges += _closed_edges(points) if subpath.closed else pairwise(points)
                rounded = points if has_caps or subpath.closed else points[1:-1]
                edges += [(point, point) for point in rounded]  # An edge of no length is a disc.
        self._edges = _EdgeIndex(edges, self._reach)

    def holds(self, x: float, y: float) -> bool:
        x, y = self._to_path_space.point(x, y)
        for (x0, y0), (x1, y1) in self._edges.near(y):
            across, up = x1 - x0, y1 - y0
            share = ((x - x0) * across + (y - y0) * up) / (across * across + up * up or 1)
            distance = math.hypot(x - x0 - share * across, y - y0 - share * up)
            if 0 <= share <= 1 and distance <= self._reach:
                return True
        return False


class ClipRegion:
    """A clipping path, within those that were set before it."""

    def __init__(self, inside: FillRegion, outer: "ClipRegion | None") -> None:
        self._inside, self._outer = inside, outer

    @cached_property
    def irregular(self) -> list[FillRegion]:
        """Those of the paths of which their bounds do not say all."""
        found = []
        clipping: ClipRegion | None = self
        while clipping:
            if clipping._inside.rectangle is None:
                found.append(clipping._inside)
            clipping = clipping._outer
        return found


class _EdgeIndex:
    """Filed by height, so that a point is held against few of a long path's."""

    def __init__(self, edges: Iterable[Edge], reach: float) -> None:
        finite = [edge for edge in edges if math.isfinite(sum(edge[0]) + sum(edge[1]))]
        box = bounds([point for edge in finite for point in edge] or [(0, 0)])
        _left, self._low, _right, self._high = grown(box, 0, reach)
        self._step = (self._high - self._low) / _BANDS or 1
        self._bands: dict[int, list[Edge]] = defaultdict(list)
        for edge in finite:
            low, high = sorted((edge[0][1], edge[1][1]))
            for band in range(self._band(low - reach), self._band(high + reach) + 1):
                self._bands[band].append(edge)

    def near(self, y: float) -> list[Edge]:
        return self._bands[self._band(y)] if self._low <= y <= self._high else []

    def _band(self, y: float) -> int:
        return int((y - self._low) / self._step)


def _closed_edges(points: list[Point]) -> list[Edge]:
    return list(pairwise([*points, points[0]]))


def _flattened(subpath: Subpath) -> list[Point]:
    return [
        subpath.start,
        *(point for segment in subpath.segments for point in _flattened_segment(segment)),
    ]


def _flattened_segment(segment: Segment) -> list[Point]:
    if len(segment) == 2:
        return [segment[1]]
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = segment
    shares = (step / _STEPS_OF_A_CURVE for step in range(1, _STEPS_OF_A_CURVE + 1))
    weights = (((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares)
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in weights
    ]
