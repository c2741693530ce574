"""Finds the things that touch a box, among the many thousands that a map may draw."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import Generic, TypeVar

from lembar.pdf.syntax.objects import Rectangle

Thing = TypeVar("Thing")

_FEW = 24
"""So many are quicker to go through than to file."""
_PER_CELL = 4
"""The finest grid has a cell for about so many things."""
_MOST_CELLS_SPANNED = 2
"""Along each side. A wider or taller thing is filed in a grid that is coarser that way."""

_Grid = dict[tuple[int, int], list[int]]


class BoxIndex(Generic[Thing]):
    def __init__(self, page: Rectangle, things: Iterable[tuple[Thing, Rectangle | None]]) -> None:
        self._page = page
        self._things = [(thing, box) for thing, box in things if box]
        self._side = math.isqrt(len(self._things) // _PER_CELL) + 1
        self._grids: dict[tuple[int, int], _Grid] = defaultdict(lambda: defaultdict(list))
        """By how many times the finest grid's cells are doubled, in width and in height."""
        for number, (_thing, box) in enumerate(self._things if len(self._things) > _FEW else ()):
            x0, y0, x1, y1 = self._cells(box)
            wider, taller = _doublings(x1 - x0), _doublings(y1 - y0)
            grid = self._grids[wider, taller]
            for cell in product(_spanned(x0, x1, wider), _spanned(y0, y1, taller)):
                grid[cell].append(number)

    def touching(self, box: Rectangle) -> list[Thing]:
        """The last one first."""
        left, low, right, high = box
        return [
            thing
            for thing, own in (self._near(box) if self._grids else reversed(self._things))
            if own[0] <= right and left <= own[2] and own[1] <= high and low <= own[3]
        ]

    def _near(self, box: Rectangle) -> list[tuple[Thing, Rectangle]]:
        x0, y0, x1, y1 = self._cells(box)
        numbers: set[int] = set()
        for (wider, taller), grid in self._grids.items():
            for cell in product(_spanned(x0, x1, wider), _spanned(y0, y1, taller)):
                if cell in grid:
                    numbers.update(grid[cell])
        return [self._things[it] for it in sorted(numbers, reverse=True)]

    def _cells(self, box: Rectangle) -> tuple[int, int, int, int]:
        """Of the finest grid, at two corners."""
        (left, low, right, high), side = self._page, self._side
        across, up = side / (right - left), side / (high - low)
        return (
            int(min(max(0, (box[0] - left) * across), side)),
            int(min(max(0, (box[1] - low) * up), side)),
            int(min(max(0, (box[2] - left) * across), side)),
            int(min(max(0, (box[3] - low) * up), side)),
        )


def _doublings(cells: int) -> int:
    """In steps of two, so that a question has few grids to go through."""
    return ((cells // _MOST_CELLS_SPANNED).bit_length() + 1) // 2 * 2


def _spanned(first: int, last: int, doublings: int) -> range:
    return range(first >> doublings, (last >> doublings) + 1)
