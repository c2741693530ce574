"""Gathers things that touch, directly or through others."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from lembar.pdf.reading.extent import Extent, around

Placed = TypeVar("Placed", bound=Extent)
_CELLS_ACROSS = 24
_LATEST = 60
"""A map has thousands of paths in one cell, and a path that touches any touches a recent one."""


def clusters(items: Sequence[Placed], reach: float) -> list[list[Placed]]:
    if not items:
        return []
    whole = around(items)
    side = max(whole.width, whole.height, 1) / _CELLS_ACROSS
    leaders = list(range(len(items)))

    def leader(at: int) -> int:
        while leaders[at] != at:
            leaders[at] = at = leaders[leaders[at]]
        return at

    grid: dict[tuple[int, int], list[int]] = defaultdict(list)
    for at, item in enumerate(items):
        xs = range(int((item.left - reach) // side), int((item.right + reach) // side) + 1)
        ys = range(int((item.top - reach) // side), int((item.bottom + reach) // side) + 1)
        earlier: set[int] = set()
        for cell in product(xs, ys):
            earlier.update(grid[cell][-_LATEST:])
            grid[cell].append(at)
        for other in earlier:
            if item.is_near(items[other], reach):
                leaders[leader(other)] = at
    groups: dict[int, list[Placed]] = defaultdict(list)
    for at, item in enumerate(items):
        groups[leader(at)].append(item)
    return list(groups.values())
