"""Finds what lies in a box or near it, among the thousands of things that a page may hold."""

import math
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, TypeVar

from lembar.pdf.reading.box_index import BoxIndex
from lembar.pdf.reading.extent import Extent, edges_around

if TYPE_CHECKING:
    from lembar.pdf.reading.run_boxes import BoxList

Placed = TypeVar("Placed", bound=Extent)

_EDGES = attrgetter("left", "top", "right", "bottom")
_FEW, _FEW_QUESTIONS = 150, 6
"""Up to these, going through the things is quicker than putting their boxes in an array."""
_MANY, _MANY_QUESTIONS = 4000, 1000
"""Past both of these, filing the boxes by their places is quicker than trying the whole array."""


class ExtentIndex(Generic[Placed]):
    """Its answers are in the order given."""

    def __init__(self, items: Sequence[Placed]) -> None:
        self.items, self._asked = items, 0

    def near(self, box: Extent, reach: float = 0) -> list[Placed]:
        left, top = box.left - reach, box.top - reach
        right, bottom = box.right + reach, box.bottom + reach
        self._asked += 1
        if len(self.items) > _FEW and self._asked > _FEW_QUESTIONS:
            is_crowded = len(self.items) > _MANY and self._asked > _MANY_QUESTIONS
            boxes = self._filed if is_crowded and math.isfinite(right - left) else self._listed
            return boxes.touching((left, top, right, bottom))[::-1]
        return [
            it
            for it in self.items
            if it.top <= bottom and top <= it.bottom and it.left <= right and left <= it.right
        ]

    def held_by(self, box: Extent) -> list[Placed]:
        """Those whose centres lie in it."""
        return [it for it in self.near(box) if box.holds(it)]

    @cached_property
    def _listed(self) -> "BoxList[Placed]":
        from lembar.pdf.reading.glyph_columns import columns_of  # These load numpy.
        from lembar.pdf.reading.run_boxes import BoxList

        return BoxList(self.items, columns_of(map(_EDGES, self.items), 4))

    @cached_property
    def _filed(self) -> BoxIndex[Placed]:
        left, top, right, bottom = edges_around(self.items)
        return BoxIndex((left, top, right + 1, bottom + 1), ((it, it.edges) for it in self.items))
