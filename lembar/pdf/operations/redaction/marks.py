"""The rectangles to clear on one page, in its user space."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.document.geometry import area, intersection, touches
from lembar.pdf.syntax.objects import Rectangle

_GridCell = tuple[float, float]
_MOST_WITHOUT_GRID = 16
"""So few marks are quicker to test one by one."""
_CELL_SIDE = 24
"""In points, of the grid that indexes the marks."""
_MOST_CELLS = 400
"""A rectangle that spans more is not worth indexing."""


class UnsafeToEdit(Exception):
    """Something under a mark cannot be taken out by itself, so the page has to become a picture."""


class RedactionMarks(tuple[Rectangle, ...]):
    def touching(self, extent: Rectangle) -> "RedactionMarks":
        return RedactionMarks(map(self.__getitem__, self.indices_touching(extent)))

    def hold(self, x: float, y: float) -> bool:
        """Quick, as it is asked of every letter on a page."""
        grid = self._grid
        for at in (*grid.get((x // _CELL_SIDE, y // _CELL_SIDE), ()), *grid.get(None, ())):
            x0, y0, x1, y1 = self[at]
            if x0 <= x <= x1 and y0 <= y <= y1:
                return True
        return False

    def indices_touching(self, extent: Rectangle) -> list[int]:
        cells = _cells(extent) if len(self) > _MOST_WITHOUT_GRID else None
        near: Iterable[int] = range(len(self))
        if cells is not None:
            near = sorted({at for cell in (None, *cells) for at in self._grid.get(cell, ())})
        return [at for at in near if touches(self[at], extent)]

    @cached_property
    def _grid(self) -> dict[_GridCell | None, list[int]]:
        """The marks over each cell. Those that span too many cells are under None."""
        grid: dict[_GridCell | None, list[int]] = defaultdict(list)
        for index, mark in enumerate(self):
            for cell in _cells(mark) or (None,):
                grid[cell].append(index)
        return grid

    def share_of(self, extent: Rectangle) -> float:
        """How much of the rectangle is covered. One that has no area is covered or is not."""
        x0, y0, x1, y1 = extent
        near = self.touching(extent)
        if not near or not (x0 < x1 and y0 < y1):
            return 1.0 if near else 0.0
        shared = filter(None, (intersection(mark, extent) for mark in near))
        return sum(map(area, shared)) / area(extent)

    def painted(self) -> bytes:
        boxes = (
            b"%b re f\n" % serialize_operands(x0, y0, x1 - x0, y1 - y0) for x0, y0, x1, y1 in self
        )
        return b"/Artifact BMC q 0 g\n%bQ EMC\n" % b"".join(boxes)


def _cells(extent: Rectangle) -> list[_GridCell] | None:
    x0, y0, x1, y1 = (edge / _CELL_SIDE for edge in extent)
    cell_count = (abs(x1 - x0) + 1) * (abs(y1 - y0) + 1)
    if cell_count > _MOST_CELLS or math.isnan(cell_count):
        return None
    columns, rows = (
        range(math.floor(min(ends)), math.floor(max(ends)) + 1) for ends in ((x0, x1), (y0, y1))
    )
    return list(product(columns, rows))
