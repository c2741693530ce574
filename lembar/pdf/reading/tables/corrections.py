"""Column lines that were mended on one page hold for the whole table, and for those like it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tables.areas import TableArea, area_of, dividers_in, extent_of
from lembar.pdf.reading.tables.grid import SAME_DIVIDER
from lembar.pdf.reading.tables.matching import (
    TableShape,
    carried,
    families_of,
    layout_of,
    shapes_on,
    twin_elsewhere,
)
from lembar.pdf.reading.tables.widening import widening_of

Marked = Mapping[int, Sequence[TableArea]]
"""The tables of each page that the person changed. The latest change comes last."""


@dataclass
class TablePart:
    """One page's part of a table."""

    area: TableArea
    """It has dividers if a mend holds for it."""
    pages: list[int]
    """Those that share its column lines."""
    mends: list[tuple[int, int]] = field(default_factory=list)
    """The marked areas that give it dividers: the page of each, and its place among that page's."""
    widened_on: list[int] = field(default_factory=list)
    """The marked pages whose wider frame it shares."""


def mended_parts(
    reader: Reader,
    found: Mapping[int, list[TableShape]],
    marked: Marked,
    elsewhere: Sequence[TableArea] = (),
) -> dict[int, list[TablePart]]:
    """For each page of `found`. Of two mends of one table, the later holds. Those made `elsewhere`,
    in other files, hold for a table of their layout that has none of its own.
    """
    shapes, widening = dict(found), widening_of(found, marked)
    marked = {**widening.areas, **marked}
    drawn = {
        index: _shapes_as_marked(reader, index, areas, found[index])
        for index, areas in marked.items()
        if index in found
    }
    shapes |= {index: [it for it in each if it] for index, each in drawn.items()}
    families = families_of(it for each in shapes.values() for it in each)
    # A family goes by its first shape.
    firsts = {family[0] for family in families.values()}
    pages = {first: sorted({it.page for it in families[first]}) for first in firsts}
    latest: dict[TableShape, tuple[TableShape, list[float]]] = {}
    mends: dict[TableShape, list[tuple[int, int]]] = {}
    for first, area in product(firsts, elsewhere):
        twins = filter(None, (twin_elsewhere(area, it) for it in families[first]))
        if (twin := next(twins, None)) and (dividers := dividers_in(area, twin.extent)) is not None:
            latest[first] = twin, dividers
    for index, each in drawn.items():
        for at, shape in enumerate(each):
            if shape and (dividers := dividers_in(marked[index][at], shape.extent)) is not None:
                latest[families[shape][0]] = shape, dividers
                mends.setdefault(families[shape][0], []).append((index, at))

    def part_of(shape: TableShape) -> TablePart:
        first = families[shape][0]
        is_mended = first in latest
        area = (
            _mended(shape, *latest[first])
            if is_mended
            else area_of(shape.extent, None, shape.frame)
        )
        area.layout = layout_of(shape)
        return TablePart(area, pages[first], mends.get(first, []))

    parts = {index: list(map(part_of, each)) for index, each in shapes.items()}
    for index, each in drawn.items():
        pairs = zip(marked[index], each, strict=True)
        parts[index] = [
            part_of(shape) if shape else TablePart(area, [index]) for area, shape in pairs
        ]
    for (index, at), sources in widening.sources.items():
        parts[index][at].widened_on = sorted(sources)
    return parts


def areas_to_read(
    parts: Mapping[int, list[TablePart]], marked: Marked
) -> dict[int, list[TableArea]]:
    """For the pages that differ from what was found."""
    return {
        index: [it.area for it in each]
        for index, each in parts.items()
        if index in marked or any(it.area.dividers is not None or it.widened_on for it in each)
    }


def at_area(area: TableArea, shapes: Sequence[TableShape]) -> TableShape | None:
    """The one that was read from it. There is none if it holds no words."""
    for shape in shapes:
        edges = zip(extent_of(area, shape.frame).edges, shape.extent.edges, strict=True)
        if all(abs(a - b) < SAME_DIVIDER for a, b in edges):
            return shape
    return None


def _shapes_as_marked(
    reader: Reader, index: int, areas: Sequence[TableArea], found: list[TableShape]
) -> list[TableShape | None]:
    """With the dividers that would be found in each area."""
    shapes = shapes_on(reader.page(index, [TableArea(it.box) for it in areas]))
    if shapes and found and found[0].extent.holds(shapes[0].extent):
        shapes[0].is_continuation = found[0].is_continuation
    return [at_area(area, shapes) for area in areas]


def _mended(target: TableShape, source: TableShape, dividers: list[float]) -> TableArea:
    if target is source:
        return area_of(target.extent, dividers, target.frame)
    places = sorted(_divider_for(target, source, x) for x in dividers)
    extent: Extent = replace(target.extent)
    # A page whose outer column is empty has a narrower table.
    if places and places[0] <= extent.left:
        extent.left = carried(source.extent.left, source, target)
    if places and places[-1] >= extent.right:
        extent.right = carried(source.extent.right, source, target)
    return area_of(extent, places, target.frame)


def _divider_for(target: TableShape, source: TableShape, x: float) -> float:
    """A line that the person left alone stays where each page has it, to suit that page's words."""
    place = carried(x, source, target)
    if not any(abs(x - it) < SAME_DIVIDER for it in source.dividers):
        return place
    twin = min(target.dividers, key=lambda it: abs(it - place), default=place)
    rival = min(source.dividers, key=lambda it: abs(carried(it, source, target) - twin))
    is_same_gap = all((centre < twin) == (centre < place) for _text, centre in target.first_words)
    is_near = is_same_gap or abs(twin - place) < LAYOUT.twin_divider_slack * target.extent.width
    return twin if is_near and abs(rival - x) < SAME_DIVIDER else place
