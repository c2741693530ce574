"""The lines that may bound cells. Programs draw them in pieces, or only as the edges of fills."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.extent import Extent

SAME_PLACE = 2.5
"""In points. A double line counts as one."""
_BREAK = 3.0
_SHORTEST = 4.0
_MOST_FILLS = 4000


class Ruling(NamedTuple):
    place: float
    """Its y if it is level, and its x if it is upright."""
    start: float
    end: float

    def covers(self, start: float, end: float, share: float = 0.6) -> bool:
        return min(self.end, end) - max(self.start, start) >= share * (end - start)


@dataclass
class Rulings:
    level: list[Ruling]
    upright: list[Ruling]
    """Each sorted by its place."""

    @classmethod
    def of(cls, artwork: Artwork, page: Extent) -> "Rulings":
        tiles = list(_tiles(artwork.fills, page))
        seen = [
            it for it in artwork.rules if not it.is_white or any(t.is_near(it, 1) for t in tiles)
        ]
        level = [Ruling(it.centre_y, it.left, it.right) for it in seen if it.width >= it.height]
        upright = [Ruling(it.centre_x, it.top, it.bottom) for it in seen if it.width <= it.height]
        level += [Ruling(y, it.left, it.right) for it in tiles for y in (it.top, it.bottom)]
        upright += [Ruling(x, it.top, it.bottom) for it in tiles for x in (it.left, it.right)]
        return cls(_joined(level), _joined(upright))

    @classmethod
    def drawn(cls, artwork: Artwork) -> "Rulings":
        """Only the lines."""
        return cls.of(Artwork([it for it in artwork.rules if not it.is_white]), Extent(0, 0, 0, 0))

    def within(self, box: Extent, margin: float = SAME_PLACE) -> "Rulings":
        left, top, right, bottom = box.edges
        return Rulings(
            _crossing(self.level, top - margin, bottom + margin, left, right),
            _crossing(self.upright, left - margin, right + margin, top, bottom),
        )

    def extents(self) -> list[Extent]:
        return [Extent(start, y, end, y) for y, start, end in self.level] + [
            Extent(x, start, x, end) for x, start, end in self.upright
        ]


def is_ruled(rules: list[Ruling], place: float, start: float, end: float) -> bool:
    return any(abs(it.place - place) <= SAME_PLACE and it.covers(start, end) for it in rules)


def _crossing(
    rules: list[Ruling], low: float, high: float, start: float, end: float
) -> list[Ruling]:
    return [it for it in rules if low <= it.place <= high and it.start < end and it.end > start]


def _tiles(fills: list[Painted], page: Extent) -> Iterator[Painted]:
    """Word shades a cell, and then each line in it again."""
    latest: list[Painted] = []
    for fill in fills[:_MOST_FILLS]:
        if fill.is_white or fill.area > 0.7 * page.area:
            continue
        if not any(it.colour == fill.colour and it.encloses(fill, 0.5) for it in latest[-12:]):
            latest = (
                [it for it in latest if not (it.colour == fill.colour and fill.encloses(it, 0.5))]
                if len(latest) < 200
                else latest
            )
            latest.append(fill)
    yield from latest


def _joined(pieces: Iterable[Ruling]) -> list[Ruling]:
    groups: list[list[Ruling]] = []
    for piece in sorted(pieces):
        if not groups or piece.place - groups[-1][0].place > SAME_PLACE:
            groups.append([])
        groups[-1].append(piece)
    rules = []
    for group in groups:
        place = (group[0].place + group[-1].place) / 2
        spans: list[list[float]] = []
        for _place, start, end in sorted(group, key=lambda piece: piece.start):
            if spans and start <= spans[-1][1] + _BREAK:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
        rules += [Ruling(place, start, end) for start, end in spans if end - start >= _SHORTEST]
    return rules
