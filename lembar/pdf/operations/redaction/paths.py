"""Takes the parts of a path that lie under a mark out of it: outlined text, a drawn signature.

Each stretch inside a mark becomes one straight line from where it enters to where it leaves. That
line is hidden by the mark, and a fill or a clip outside the mark stays exactly as it was.
"""

from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.content.paths import Path, Segment, Subpath
from lembar.pdf.document.geometry import Point, bounds, contains, touches
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.syntax.objects import Rectangle

_PRECISION = 0.05
"""In points. A piece of a curve that is smaller is not subdivided again."""
_MAX_HALVINGS = 24


def cut(path: Path, marks: RedactionMarks) -> bool:
    """Whether anything lay under the marks."""
    before, extent = path.subpaths, path.bounds
    if extent is None or not path.matrix.determinant:
        return False
    for mark in marks.touching(extent):
        path.subpaths = [rest for subpath in path.subpaths if (rest := _without(subpath, mark))]
    return path.subpaths != before


def _without(subpath: Subpath, mark: Rectangle) -> Subpath | None:
    extent = bounds(subpath.points)
    if not touches(extent, mark):
        return subpath
    if contains(mark, extent):
        return None
    segments: list[Segment] = []
    hidden_stretch = False
    for piece in (piece for segment in subpath.segments for piece in split_at_edges(segment, mark)):
        hidden = contains(mark, bounds(piece))
        if hidden:
            piece = (segments.pop()[0] if hidden_stretch else piece[0], piece[-1])
        segments.append(piece)
        hidden_stretch = hidden
    return Subpath(subpath.start, segments, subpath.closed)


def split_at_edges(segment: Segment, mark: Rectangle) -> Iterator[Segment]:
    """The segment, cut where it crosses the edge of the mark."""
    is_curve = len(segment) > 2
    if is_curve:
        return _curve_pieces(segment, mark)
    start, end = segment
    is_inside = [contains(mark, (*point, *point)) for point in segment]
    if is_inside[0] == is_inside[1]:
        return iter([segment])
    edge = _exit_point(start, end, mark) if is_inside[0] else _exit_point(end, start, mark)
    return iter([(start, edge), (edge, end)])


def _exit_point(inside: Point, outside: Point, mark: Rectangle) -> Point:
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
    for half in subdivide(curve):
        yield from _curve_pieces(half, mark, halvings + 1)


def subdivide(segment: Segment) -> tuple[Segment, Segment]:
    """By de Casteljau's rule."""
    rows = [segment]
    while len(rows[-1]) > 1:
        rows.append(tuple(((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in pairwise(rows[-1])))
    return tuple(row[0] for row in rows), tuple(row[-1] for row in reversed(rows))
