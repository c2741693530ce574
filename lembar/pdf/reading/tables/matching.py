"""Which tables are parts of one, or are laid out alike, even where their columns were misread."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from statistics import mean

from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.areas import TableArea, TableLayout, area_of
from lembar.pdf.reading.tables.entries import is_numeric


@dataclass(eq=False)
class TableShape:
    """What is remembered of one page's part of a table, as it was found. Places are in `frame`."""

    page: int
    frame: ReadingFrame
    extent: Extent
    dividers: list[float]
    first_words: list[tuple[str, float]]
    """Those of its first line that runs across it, with their centres."""
    has_heading: bool
    stops: list[float]
    """Where many of its entries begin or end."""
    opens_page: bool
    is_continuation: bool


def shapes_on(page: PageLayout) -> list[TableShape]:
    return [_shape(table, page, not at) for at, table in enumerate(page.tables())]


def families_of(shapes: Iterable[TableShape]) -> dict[TableShape, list[TableShape]]:
    """For each, all that share their column lines with it, itself too. They come in page order."""
    families: list[list[TableShape]] = []
    for shape in shapes:
        latest = families[-1] if families else []
        if latest and (shape.is_continuation or _runs_on(latest[-1], shape)):
            family = latest
        else:
            alike = (it for it in families[::-1] if any(_is_like(it[at], shape) for at in (0, -1)))
            family = next(alike, [])
        family.append(shape)
        families = [*(it for it in families if it is not family), family]
    return {shape: family for family in families for shape in family}


def layout_of(shape: TableShape) -> TableLayout | None:
    area = area_of(shape.extent, None, shape.frame)
    if area.quarter_turns or not shape.has_heading:
        return None
    shift = area.box.left - shape.extent.left
    heading = [(text, x + shift) for text, x in shape.first_words]
    return TableLayout(heading, [x + shift for x in shape.dividers])


def twin_elsewhere(area: TableArea, shape: TableShape) -> TableShape | None:
    """The table that was marked in another file, if it is laid out as this one is."""
    if not (area.layout and shape.has_heading):
        return None
    twin = replace(
        shape,
        extent=Extent(*area.box.edges),
        dividers=area.layout.dividers,
        first_words=area.layout.heading,
    )
    centres = [x for _text, x in twin.first_words]
    is_sound = all(map(math.isfinite, centres + twin.dividers)) and centres == sorted(set(centres))
    return twin if is_sound and _is_like(twin, shape) else None


def carried(x: float, source: TableShape, target: TableShape) -> float:
    """The same place among the target's columns, which may be shifted or of other widths."""
    if not _opens_alike(source, target):
        return x + _best_shift(source, target)[1]
    places = [centre for _text, centre in source.first_words]
    shifts = _shifts_of_words(source, target)
    at = bisect_left(places, x)
    if at in (0, len(places)):
        return x + shifts[max(at - 1, 0)]
    share = (x - places[at - 1]) / (places[at] - places[at - 1])
    return x + shifts[at - 1] + share * (shifts[at] - shifts[at - 1])


def _shape(table: Table, page: PageLayout, opens_page: bool) -> TableShape:
    lines = [line for cell in table.cells for line in cell.lines if line not in page.turned]
    across = (row for row in rows_of(lines) if row[-1].right - row[0].left > table.width / 2)
    first = next(across, [])
    words = sorted((word for line in first for word in line.words), key=lambda it: it.centre_x)
    least = max(2, LAYOUT.column_stop_min_share * (len(table.ys) - 1))
    edges = [it.left for it in lines], [it.right for it in lines]
    return TableShape(
        page.index,
        page.frame,
        Extent(*table.edges),
        table.xs[1:-1],
        [(word.text, word.centre_x) for word in words],
        table.header_rows > 0 and 2 * sum(map(is_numeric, first)) < len(first),
        sorted(stop for side in edges for stop in _stops_among(side, least)),
        opens_page,
        table.is_continuation,
    )


def _stops_among(edges: list[float], least: float) -> Iterator[float]:
    edges, start = sorted(edges), 0
    while start < len(edges):
        stop = bisect_left(edges, edges[start] + LAYOUT.column_stop_slack)
        if stop - start >= least:
            yield mean(edges[start:stop])
            start = stop
        else:
            start += 1


def _runs_on(before: TableShape, shape: TableShape) -> bool:
    return shape.opens_page and shape.page == before.page + 1 and _opens_alike(before, shape)


def _is_like(earlier: TableShape, shape: TableShape) -> bool:
    """A heading tells. Without one, a table that opens its page is told by its stops."""
    if _opens_alike(earlier, shape):
        shifts = _shifts_of_words(earlier, shape)
        return max(shifts) - min(shifts) < LAYOUT.heading_place_slack
    if shape.has_heading or not shape.opens_page:
        return False
    fewer, more = sorted([len(earlier.stops), len(shape.stops)])
    return _best_shift(earlier, shape)[0] >= max(2, LAYOUT.shared_stops_min_share * fewer, more / 2)


def _opens_alike(one: TableShape, other: TableShape) -> bool:
    if not one.first_words or len(one.first_words) != len(other.first_words):
        return False
    text, other_text = (" ".join(word for word, _x in it.first_words) for it in (one, other))
    return SequenceMatcher(None, text, other_text).ratio() >= LAYOUT.heading_min_likeness


def _shifts_of_words(source: TableShape, target: TableShape) -> list[float]:
    return [b - a for (_a, a), (_b, b) in zip(source.first_words, target.first_words, strict=True)]


def _best_shift(source: TableShape, target: TableShape) -> tuple[int, float]:
    """How many stops agree, and by how far the target is shifted, as a facing page may be."""
    ends = (0, -1) if source.stops and target.stops else ()
    shifts = [0, *(target.stops[at] - source.stops[at] for at in ends)]

    def agreeing(shift: float) -> int:
        return sum(
            any(abs(a + shift - b) < LAYOUT.column_stop_slack for b in target.stops)
            for a in source.stops
        )

    best = max(shifts, key=agreeing)
    return agreeing(best), best
