"""The smallest boxes that a page's rules enclose."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.rules import Ruling, Rulings

_LEAST_SIDE = 4.5
"""In points. Rules that are closer are one double rule."""
_LEAST_BOTTOM_SHARE = 0.85
"""Of a cell's width, for the rule that closes it."""


def cells_of(rules: Rulings) -> Iterator[Extent]:
    """A row of a table may be open at its ends."""
    places = [it.place for it in rules.level]
    for top in rules.level:
        sides = [
            it
            for it in rules.upright
            if top.start - LAYOUT.ruling_same_place
            <= it.place
            <= top.end + LAYOUT.ruling_same_place
            and it.start <= top.place + LAYOUT.ruling_same_place
            and it.end >= top.place + _LEAST_SIDE
        ]
        lower = rules.level[bisect_left(places, top.place + _LEAST_SIDE) :]
        ends = [Ruling(x, top.place, float("inf")) for x in (top.start, top.end)] if sides else []
        for left, right in pairwise([*ends[:1], *sides, *ends[1:]]):
            if right.place - left.place < _LEAST_SIDE:
                continue
            bottom = next(
                (it for it in lower if it.covers(left.place, right.place, _LEAST_BOTTOM_SHARE)),
                None,
            )
            if bottom and bottom.place <= min(left.end, right.end) + LAYOUT.ruling_same_place:
                yield Extent(left.place, top.place, right.place, bottom.place)
