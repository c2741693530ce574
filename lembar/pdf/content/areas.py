"""Which points a fill, a stroke or a clip takes in (ISO 32000, 8.5.3 and 8.5.4)."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from lembar.pdf.content.paths import Path, Segment, Subpath
from lembar.pdf.document.geometry import Point, bounds, corners, grown
from lembar.pdf.syntax.objects import Rectangle

Edge = tuple[Point, Point]

_STEPS_OF_A_CURVE = 8
_BANDS = 64


class Filled:
    """The inside of a path."""

    def __init__(self, path: Path, is_even_odd: bool = False) -> None:
        self._path, self._is_even_odd = path, is_even_odd

    @cached_property
    def rectangle(self) -> Rectangle | None:
        """If it is just one, and upright."""
        rings = [it.points for it in self._path.subpaths if it.segments]
        if len(rings) != 1 or len(points := rings[0]) > 5:
            return None
        is_square = all(x0 == x1 or y0 == y1 for (x0, y0), (x1, y1) in _ring(points))
        box = bounds(points)
        return box if is_square and set(points) == set(corners(box)) else None

    def holds(self, x: float, y: float) -> bool:
        if box := self.rectangle:
            return box[0] <= x <= box[2] and box[1] <= y <= box[3]
        winding = sum(
            1 if y1 > y0 else -1
            for (x0, y0), (x1, y1) in self._edges.near(y)
            if (y0 <= y) != (y1 <= y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        )
        return bool(winding % 2 if self._is_even_odd else winding)

    @cached_property
    def _edges(self) -> "_Edges":
        return _Edges((edge for it in self._path.subpaths for edge in _ring(_flattened(it))), 0)


class Stroked:
    """What a pen passes over. Its corners count as round, and so do ends that are not cut off."""

    rectangle = None

    def __init__(self, path: Path, width: float, has_caps: bool) -> None:
        self._back, self._reach = path.matrix.inverse(), abs(width) / 2
        edges: list[Edge] = []
        for subpath in path.subpaths:
            points = [self._back.point(*it) for it in _flattened(subpath)]
            if subpath.segments:
                edges += _ring(points) if subpath.closed else pairwise(points)
                edges += [
                    (it, it) for it in (points if has_caps or subpath.closed else points[1:-1])
                ]
        self._edges = _Edges(edges, self._reach)

    def holds(self, x: float, y: float) -> bool:
        x, y = self._back.point(x, y)
        for (x0, y0), (x1, y1) in self._edges.near(y):
            across, up = x1 - x0, y1 - y0
            share = ((x - x0) * across + (y - y0) * up) / (across * across + up * up or 1)
            distance = math.hypot(x - x0 - share * across, y - y0 - share * up)
            if 0 <= share <= 1 and distance <= self._reach:
                return True
        return False


class Clipping:
    """A clipping path, within those that were set before it."""

    def __init__(self, inside: Filled, outer: "Clipping | None") -> None:
        self._inside, self._outer = inside, outer

    @cached_property
    def irregular(self) -> list[Filled]:
        """Those of the paths of which their bounds do not say all."""
        found = []
        clipping: Clipping | None = self
        while clipping:
            found += [clipping._inside] * (clipping._inside.rectangle is None)
            clipping = clipping._outer
        return found


class _Edges:
    """Filed by height, so that a point is held against few of a long path's."""

    def __init__(self, edges: Iterable[Edge], reach: float) -> None:
        finite = [it for it in edges if math.isfinite(sum(it[0]) + sum(it[1]))]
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


def _ring(points: list[Point]) -> list[Edge]:
    return list(pairwise([*points, points[0]]))


def _flattened(subpath: Subpath) -> list[Point]:
    return [subpath.start, *(point for it in subpath.segments for point in _along(it))]


def _along(segment: Segment) -> list[Point]:
    if len(segment) == 2:
        return [segment[1]]
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = segment
    shares = (step / _STEPS_OF_A_CURVE for step in range(1, _STEPS_OF_A_CURVE + 1))
    weights = (((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares)
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in weights
    ]
