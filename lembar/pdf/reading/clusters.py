"""Gathers things that touch, directly or through others."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from lembar.pdf.reading.extent import Extent

Placed = TypeVar("Placed", bound=Extent)


def clusters(items: Sequence[Placed], reach: float) -> list[list[Placed]]:
    """In the order of their first items, each in the order given.

    It sweeps from the left, and keeps a skyline: for each stretch of y, the item that reaches
    farthest right. All others that still reach the sweep there have been joined to that one.
    """
    leaders = list(range(len(items)))

    def leader(at: int) -> int:
        while leaders[at] != at:
            leaders[at] = leaders[leaders[at]]
            at = leaders[at]
        return at

    starts, skyline = [-math.inf], [(-math.inf, 0)]
    for at in sorted(range(len(items)), key=lambda at: items[at].left):
        item = items[at]
        left, top, end = item.left, item.top, math.nextafter(item.bottom + reach, math.inf)
        own = item.right + reach, at
        first, stop = bisect_right(starts, top) - 1, bisect_left(starts, end)
        new_starts, stretches = [], []
        if starts[first] < top:
            new_starts.append(starts[first])
            stretches.append(skyline[first])
        for start, other in zip(starts[first:stop], skyline[first:stop], strict=True):
            if other[0] >= left and leaders[other[1]] != at:
                leaders[leader(other[1])] = at
            farthest = other if other[0] > own[0] else own
            if not stretches or stretches[-1][0] != farthest[0]:
                new_starts.append(start if start > top else top)
                stretches.append(farthest)
        if stop == len(starts) or starts[stop] > end:
            new_starts.append(end)
            stretches.append(skyline[stop - 1])
        starts[first:stop], skyline[first:stop] = new_starts, stretches
    groups: dict[int, list[Placed]] = defaultdict(list)
    for at, item in enumerate(items):
        groups[leader(at)].append(item)
    return list(groups.values())
