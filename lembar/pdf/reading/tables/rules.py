"""The lines that may bound cells. Programs draw them in pieces, or only as the edges of fills."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.params import LAYOUT

_PLACE, _START = itemgetter(0), itemgetter(1)


class Ruling(NamedTuple):
    place: float
    """Its y if it is level, and its x if it is upright."""
    start: float
    end: float

    def covers(self, start: float, end: float, share: float | None = None) -> bool:
        least = LAYOUT.ruling_min_cover if share is None else share
        _place, low, high = self
        shared = (end if end < high else high) - (start if start > low else low)
        return shared >= least * (end - start)


@dataclass
class Rulings:
    level: list[Ruling]
    upright: list[Ruling]
    """Each sorted by its place."""

    @classmethod
    def of(cls, artwork: Artwork, page: Extent) -> "Rulings":
        tiles = _without_badges(_tiles(artwork.fills, page), artwork.rules)
        shaded = ExtentIndex(tiles)
        seen = [
            it
            for it in artwork.rules
            if not it.is_white or shaded.near(it, LAYOUT.white_ruling_reach)
        ]
        return cls._of(seen, tiles)

    @classmethod
    def drawn(cls, artwork: Artwork) -> "Rulings":
        """Only the lines."""
        return cls._of([it for it in artwork.rules if not it.is_white], [])

    @classmethod
    def _of(cls, rules: list[Painted], tiles: list[Painted]) -> "Rulings":
        level = [(y, it.left, it.right) for it in tiles for y in (it.top, it.bottom)]
        upright = [(x, it.top, it.bottom) for it in tiles for x in (it.left, it.right)]
        for rule in rules:
            left, top, right, bottom = rule.left, rule.top, rule.right, rule.bottom
            if right - left >= bottom - top:
                level.append(((top + bottom) / 2, left, right))
            if right - left <= bottom - top:
                upright.append(((left + right) / 2, top, bottom))
        return cls(_joined(level), _joined(upright))

    def within(self, box: Extent, margin: float | None = None) -> "Rulings":
        left, top, right, bottom = box.edges
        margin = LAYOUT.ruling_same_place if margin is None else margin
        level = between(self.level, top - margin, bottom + margin)
        upright = between(self.upright, left - margin, right + margin)
        return Rulings(
            [it for it in level if it.start < right and it.end > left],
            [it for it in upright if it.start < bottom and it.end > top],
        )

    def extents(self) -> list[Extent]:
        return [Extent(start, y, end, y) for y, start, end in self.level] + [
            Extent(x, start, x, end) for x, start, end in self.upright
        ]


def between(rules: list[Ruling], low: float, high: float) -> list[Ruling]:
    """Those whose places are, with both ends."""
    return rules[bisect_left(rules, low, key=_PLACE) : bisect_right(rules, high, key=_PLACE)]


def at_place(rules: list[Ruling], place: float) -> list[Ruling]:
    return between(rules, place - LAYOUT.ruling_same_place, place + LAYOUT.ruling_same_place)


def is_ruled(rules: list[Ruling], place: float, start: float, end: float) -> bool:
    reach, least = LAYOUT.ruling_same_place, LAYOUT.ruling_min_cover * (end - start)
    for at in range(bisect_left(rules, (place - reach,)), len(rules)):
        own_place, own_start, own_end = rules[at]
        if own_place > place + reach:
            break
        low, high = start if start > own_start else own_start, end if end < own_end else own_end
        if high - low >= least:
            return True
    return False


def _tiles(fills: list[Painted], page: Extent) -> list[Painted]:
    """The fills that may be cells, without those that only shade a part of one again."""
    tiles: list[Painted] = []
    largest, overhang = LAYOUT.tile_max_page_share * page.area, LAYOUT.tile_overhang
    for fill in fills:
        if fill.is_white or fill.area > largest:
            continue
        top, bottom = fill.top - overhang, fill.bottom + overhang
        latest = slice(-LAYOUT.tile_lookback, None)
        alike = [
            it
            for it in tiles[latest]
            if it.top <= bottom and top <= it.bottom and it.colour == fill.colour
        ]
        if not any(it.encloses(fill, overhang) for it in alike):
            if covered := [it for it in alike if fill.encloses(it, overhang)]:
                tiles[latest] = [it for it in tiles[latest] if it not in covered]
            tiles.append(fill)
    return tiles


def _without_badges(tiles: list[Painted], rules: list[Painted]) -> list[Painted]:
    """A cell's shading meets a rule or another cell's. A coloured label floats in its cell."""
    if not tiles:
        return tiles
    others, reach = ExtentIndex([*tiles, *rules]), LAYOUT.ruling_same_place

    def is_badge(tile: Painted) -> bool:
        is_small = tile.height <= LAYOUT.badge_max_height and tile.width <= LAYOUT.badge_max_width
        return is_small and all(
            it is tile or it.encloses(tile, -reach) for it in others.near(tile, reach)
        )

    return [it for it in tiles if not is_badge(it)]


def _joined(pieces: Iterable[tuple[float, float, float]]) -> list[Ruling]:
    groups: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if not groups or piece[0] - groups[-1][0][0] > LAYOUT.ruling_same_place:
            groups.append([])
        groups[-1].append(piece)
    rules = []
    for group in groups:
        place = (group[0][0] + group[-1][0]) / 2
        spans: list[list[float]] = []
        for _place, start, end in sorted(group, key=_START):
            if spans and start <= spans[-1][1] + LAYOUT.ruling_max_break:
                spans[-1][1] = max(spans[-1][1], end)
            else:
                spans.append([start, end])
        rules += [
            Ruling(place, start, end)
            for start, end in spans
            if end - start >= LAYOUT.ruling_min_length
        ]
    return rules
