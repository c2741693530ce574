"""Where two pages look different. Boxes here are in shares of the page's width and height."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.bitmap import Bitmap

_CELL = 4
_TOLERANCE = 40
"""Of 255. Smaller differences come from compression and from smoothing."""
_REACH = 3
"""Changed cells this near each other are one area."""


def changed_areas(old: Bitmap, new: Bitmap, ignored: Iterable[Box]) -> list[Box]:
    if old.pixels == new.pixels:
        return []
    from lembar.pdf.graphics.pixels.arrays import pixels_of
    from lembar.pdf.graphics.pixels.similarity import differing_cells

    columns, rows = math.ceil(old.width / _CELL), math.ceil(old.height / _CELL)
    across, down = old.width / _CELL, old.height / _CELL
    changed = differing_cells(pixels_of(old), pixels_of(new), _CELL, _TOLERANCE)
    for box in ignored:
        left, right = _cells_over(box.left * across, box.right * across, columns)
        top, bottom = _cells_over(box.top * down, box.bottom * down, rows)
        changed[top:bottom, left:right] = False
    ys, xs = changed.nonzero()
    return [
        Box(box.left / across, box.top / down, (box.width + 1) / across, (box.height + 1) / down)
        for box in _clusters(set(zip(xs.tolist(), ys.tolist(), strict=True)))
    ]


def _cells_over(start: float, end: float, count: int) -> tuple[int, int]:
    first, last = (min(max(edge, 0), count) for edge in (int(start - 0.5), math.ceil(end + 0.5)))
    return first, last


def _clusters(remaining: set[tuple[int, int]]) -> Iterator[Box]:
    steps = list(product(range(-_REACH, _REACH + 1), repeat=2))
    for start in sorted(remaining):
        if start in remaining:
            remaining.remove(start)
            cluster = [start]
            for x, y in cluster:
                near = remaining.intersection([(x + right, y + down) for right, down in steps])
                remaining -= near
                cluster += near
            yield Box.around(cluster)
