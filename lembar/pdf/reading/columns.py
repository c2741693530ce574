"""Cuts a page at its gutters, again and again, into regions that are read from top to bottom."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise
from operator import attrgetter, ne
from typing import NamedTuple

from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.prose_lines import is_prose
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.words import Line, is_right_to_left, usual_size

Region = list[Extent]
"""Phrases, and the tables and figures among them."""
Band = list[list[Region]]
"""Columns side by side, each of one region or more."""

_HAIR = 0.1


class _Cut(NamedTuple):
    score: float
    strips: range
    x: float


def bands_of(items: Region, depth: int = 0) -> list[Band]:
    if not items:
        return []
    size, strips = usual_size(_lines(items)), _strips(items)
    cut = (
        max(_cuts(items, strips, size), default=None, key=lambda it: it.score)
        if depth < LAYOUT.deepest_cut
        else None
    )
    if cut is None:
        return [[[items]]]
    above, beside, below = (
        [item for strip in part for item in strip]
        for part in (
            strips[: cut.strips.start],
            strips[cut.strips.start : cut.strips.stop],
            strips[cut.strips.stop :],
        )
    )
    sides = [
        [it for it in beside if it.centre_x < cut.x],
        [it for it in beside if it.centre_x >= cut.x],
    ]
    if is_right_to_left("".join(line.text for line in _lines(beside))):
        sides.reverse()
    band = [column for side in sides for column in _as_columns(bands_of(side, depth + 1))]
    return [*bands_of(above, depth + 1), band, *bands_of(below, depth + 1)]


def _as_columns(bands: list[Band]) -> Band:
    if len(bands) == 1:
        return bands[0]
    return [[region for band in bands for column in band for region in column]]


def _lines(items: Region) -> list[Line]:
    return [item for item in items if isinstance(item, Line)]


def _strips(items: Region) -> list[Region]:
    """Groups with white space across the whole width between them."""
    strips: list[Region] = []
    reach = float("-inf")
    for item in sorted(items, key=attrgetter("top")):
        top, bottom = item.top, item.bottom
        if top + LAYOUT.strip_overlap > reach and top + (bottom - top) / 5 > reach:
            strips.append([])
        strips[-1].append(item)
        if bottom > reach:
            reach = bottom
    return strips


def _cuts(items: Region, strips: list[Region], size: float) -> Iterator[_Cut]:
    half, whole = LAYOUT.half_gutter * size, around(items)
    margin, seen = LAYOUT.narrowest_column * size, set()
    places = [
        x for x in _gutter_places(items, half) if whole.left + margin < x < whole.right - margin
    ]
    if not places:
        return
    clear = [[True] * len(strips) for _place in places]
    for at, strip in enumerate(strips):
        for item in strip:
            start = bisect_right(places, item.left - half)
            for blocked in clear[start : bisect_left(places, item.right + half)]:
                blocked[at] = False
    ends = [min([it.right for it in strip]) for strip in strips]
    starts = [max([it.left for it in strip]) for strip in strips]
    is_prose_line, boxes = cache(is_prose), list(map(around, strips))
    for x, is_clear in zip(places, clear, strict=True):
        for run in _runs(is_clear, strips, boxes, x, size):
            part = slice(run.start, run.stop)
            if not min(ends[part]) < x < max(starts[part]):
                continue
            beside = [item for strip in strips[part] for item in strip]
            left = [it for it in beside if it.right < x]
            if (key := (run, len(left))) not in seen:
                seen.add(key)
                if score := _score(
                    left, [it for it in beside if it.right >= x], is_prose_line, size
                ):
                    yield _Cut(score, run, x)


def _gutter_places(items: Region, half: float) -> list[float]:
    """Just outside the edges that several lines share, and those of each table and figure."""
    starts = Counter([round(it.left) for it in items])
    ends = Counter([round(it.right) for it in items])
    beyond = half + LAYOUT.flush_margin
    places = {x - beyond for x, count in starts.items() if count > 1}
    places |= {x + beyond for x, count in ends.items() if count > 2}
    for box in (it for it in items if not isinstance(it, Line)):
        places |= {box.left - half - _HAIR, box.right + half + _HAIR}
    return sorted(places)


def _runs(
    is_clear: list[bool], strips: list[Region], boxes: list[Extent], x: float, size: float
) -> Iterator[range]:
    """The stretches down which the gutter runs, without what only comes before it or after."""

    def gap_over(at: int) -> float:
        return boxes[at].top - boxes[at - 1].bottom

    def is_left(at: int) -> bool:
        return boxes[at].right < x

    for clear, group in groupby(range(len(strips)), is_clear.__getitem__):
        places = list(group)
        if not clear or all(map(is_left, places)):
            continue
        breaks = [at for at in places[1:] if gap_over(at) > LAYOUT.clear_break * size]
        if breaks and _switches([it for at in places for it in _lines(strips[at])], x) <= 1:
            breaks = []
        for start, stop in pairwise([places[0], *breaks, places[-1] + 1]):
            while start < stop and is_left(start):
                start += 1
            heads_next = [
                at
                for at in (stop - 2, stop - 1)
                if at > start and gap_over(at) > LAYOUT.space_over_spanning_title * size
            ]
            if stop < len(strips) and heads_next and all(map(is_left, range(heads_next[0], stop))):
                stop = heads_next[0]
            stop -= start + 1 < stop < len(strips) and _heads_table(strips, boxes, stop - 1, size)
            if start < stop:
                yield range(start, stop)


def _heads_table(strips: list[Region], boxes: list[Extent], at: int, size: float) -> bool:
    """A scan's row of many entries, which stands nearer to what follows the columns than to them.
    Of typed text, the order of drawing tells.
    """
    lines = _lines(strips[at])
    if len(lines) < LAYOUT.fewest_headings or not lines[0].words[0].text_run.is_invisible:
        return False
    over, under = boxes[at].top - boxes[at - 1].bottom, boxes[at + 1].top - boxes[at].bottom
    is_set_off = over > max(under, 0) + LAYOUT.space_over_spanning_title * size
    return is_set_off and len(rows_of(lines)) == 1


def _switches(lines: list[Line], x: float) -> int:
    """How often the drawing goes from one side to the other."""
    sides = [line.right < x for line in sorted(lines, key=attrgetter("order"))]
    return sum(map(ne, sides, sides[1:]))


def _score(
    left: Region, right: Region, is_prose_line: Callable[[Line], bool], size: float
) -> float:
    """0 unless these are columns, and not the parts of a table or a list."""
    boxes = around(left), around(right)
    if min(box.width for box in boxes) < LAYOUT.narrowest_column * size:
        return 0
    height = boxes[0].shared_height(boxes[1])
    if height <= 0:
        return 0
    score = max(box.height for box in boxes) + height
    if any(
        sum(it.height for it in side if not isinstance(it, Line)) > 0.5 * height
        for side in (left, right)
    ) and (all(_lines(side) for side in (left, right)) or height > 3 * size):
        return score
    near = [row[-1] for row in rows_of(_lines(left))], [row[0] for row in rows_of(_lines(right))]
    if not all(near):
        return 0
    switches = _switches(_lines(left + right), (boxes[0].right + boxes[1].left) / 2)
    is_drawn_apart = switches <= (
        1
        if min(map(len, near)) < LAYOUT.fewest_rows_in_long_column
        else LAYOUT.most_column_switches
    )
    flows = [_flows(list(filter(is_prose_line, side)), len(side)) for side in near]
    level = len({round(it.baseline) for it in near[0]} & {round(it.baseline) for it in near[1]})
    if all(flows):
        # A table's cells are drawn one by one, each with all its lines.
        return score if is_drawn_apart or not 3 < switches < LAYOUT.cell_switches * level else 0
    if not is_drawn_apart or max(map(len, near)) < 2:
        return 0
    if near[0][0].words[0].text_run.is_invisible and _are_records(_lines(left), _lines(right)):
        return 0
    if any(flows) or level < LAYOUT.level_rows * min(map(len, near)):
        return score
    has_figures = any(
        sum(map(is_numeric, side)) > LAYOUT.figures_in_table_side * len(side)
        for side in (_lines(left), _lines(right))
    )
    return 0 if has_figures or min(map(len, near)) < 2 else score / 2


def _are_records(left: list[Line], right: list[Line]) -> bool:
    """Whether rows with figures run across. OCR often reads a table column by column, so the order
    of a scan's words does not tell.
    """
    on_left = set(left)
    across = [row for row in rows_of(left + right) if row[0] in on_left and row[-1] not in on_left]
    fewest = min(len(rows_of(side)) for side in (left, right))
    with_figures = sum(any(map(is_numeric, row)) for row in across)
    return len(across) >= LAYOUT.level_rows * fewest and 2 * with_figures >= len(across)


def _flows(prose: list[Line], row_count: int) -> bool:
    """Whether sentences run on from line to line."""
    if len(prose) < max(2, LAYOUT.prose_in_column * row_count):
        return False
    widest = sorted(line.width for line in prose)[len(prose) * 3 // 4]
    full = [line for line in prose if line.width > LAYOUT.full_line * widest]
    running = sum(not line.text[0].isupper() and not line.text[0].isdigit() for line in prose)
    return len(full) >= 0.5 * len(prose) and running >= LAYOUT.run_on_in_column * len(prose)
