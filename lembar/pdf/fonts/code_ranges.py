"""A table by ranges of numbers, as CMaps and a CIDFont's widths are."""

from bisect import bisect_right
from itertools import pairwise
from operator import itemgetter
from typing import Any

Range = tuple[int, int, Any]
"""The first number, the last, and what the first maps to."""
_FIRST = itemgetter(0)


class RangeTable:
    """Where ranges overlap, the later holds."""

    def __init__(self, ranges: list[Range]) -> None:
        ordered = sorted(ranges, key=_FIRST)
        self._are_apart = all(one[1] < other[0] for one, other in pairwise(ordered))
        self._ranges = ordered if self._are_apart else ranges[::-1]

    def find(self, number: int) -> tuple[Any, int]:
        """What its range maps to, or None, and its place in that range."""
        candidates = self._ranges
        if self._are_apart:
            after = bisect_right(candidates, number, key=_FIRST)
            candidates = candidates[after - 1 : after]
        for first, last, target in candidates:
            if first <= number <= last:
                return target, number - first
        return None, 0
