"""Finds the things that touch a box, among the many thousands that a map may draw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Generic, TypeVar

from lembar.pdf.document.geometry import touches
from lembar.pdf.syntax.objects import Rectangle

Thing = TypeVar("Thing")

_FEW = 24
"""So many are quicker to go through than to file."""
_CELLS = 16
"""Along each side of the page."""


class BoxIndex(Generic[Thing]):
    def __init__(self, page: Rectangle, things: Iterable[tuple[Thing, Rectangle | None]]) -> None:
        self._page = page
        self._things = [(thing, box) for thing, box in things if box]
        self._filed: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, (_thing, box) in enumerate(self._things if len(self._things) > _FEW else ()):
            for cell in self._cells(box):
                self._filed[cell].append(number)

    def touching(self, box: Rectangle) -> list[Thing]:
        """The last one first."""
        if not self._filed:
            return [thing for thing, own in reversed(self._things) if touches(own, box)]
        near = {it for cell in self._cells(box) for it in self._filed.get(cell, ())}
        found = (self._things[it] for it in sorted(near, reverse=True))
        return [thing for thing, own in found if touches(own, box)]

    def _cells(self, box: Rectangle) -> Iterator[tuple[int, int]]:
        left, bottom, right, top = self._page
        return product(_between(box[0], box[2], left, right), _between(box[1], box[3], bottom, top))


def _between(low: float, high: float, start: float, end: float) -> range:
    scale = _CELLS / (end - start)
    first, last = (
        min(max(0, (low - start) * scale), _CELLS),
        min(max(0, (high - start) * scale), _CELLS),
    )
    return range(int(first), int(last) + 1)
