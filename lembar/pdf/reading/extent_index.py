"""Finds what lies in a box or near it, among the thousands of things that a page may hold."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, TypeVar

from lembar.pdf.reading.box_index import BoxIndex
from lembar.pdf.reading.extent import Extent, edges_around

Placed = TypeVar("Placed", bound=Extent)

_UNFILED_QUESTIONS = 80
"""Filing everything takes about as long as going through it so many times."""
_FEW = 200
"""So many are quicker to go through than the index is."""


class ExtentIndex(Generic[Placed]):
    """Its answers are in the order given."""

    def __init__(self, items: Sequence[Placed]) -> None:
        self.items, self._asked = items, 0

    def near(self, box: Extent, reach: float = 0) -> list[Placed]:
        left, top = box.left - reach, box.top - reach
        right, bottom = box.right + reach, box.bottom + reach
        self._asked += 1
        if (
            self._asked > _UNFILED_QUESTIONS
            and len(self.items) > _FEW
            and math.isfinite(right - left)
        ):
            return self._filed.touching((left, top, right, bottom))[::-1]
        return [
            it
            for it in self.items
            if it.top <= bottom and top <= it.bottom and it.left <= right and left <= it.right
        ]

    def held_by(self, box: Extent) -> list[Placed]:
        """Those whose centres lie in it."""
        return [it for it in self.near(box) if box.holds(it)]

    @cached_property
    def _filed(self) -> BoxIndex[Placed]:
        left, top, right, bottom = edges_around(self.items)
        return BoxIndex((left, top, right + 1, bottom + 1), ((it, it.edges) for it in self.items))
