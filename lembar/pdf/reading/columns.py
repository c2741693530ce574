"""Cuts a page at its gutters, again and again, into regions that are read from top to bottom."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.figures import is_prose
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.tables.entries import is_figure
from lembar.pdf.reading.words import Line, is_right_to_left, usual_size

Region = list[Extent]
"""Phrases, and the tables and figures among them."""
Band = list[list[Region]]
"""Columns side by side, each of one region or more."""

# In ems.
_HALF_GUTTER = 0.3
_NARROWEST_COLUMN = 4.0
_CLEAR_BREAK = 2.6
_DEEPEST_CUT = 10


class _Cut(NamedTuple):
    score: float
    strips: range
    x: float


def bands_of(items: Region, depth_left: int = _DEEPEST_CUT) -> list[Band]:
    if not items:
        return []
    size, strips = usual_size(_lines(items)), _strips(items)
    cut = (
        max(_cuts(items, strips, size), default=None, key=lambda it: it.score)
        if depth_left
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
    band = [column for side in sides for column in _as_columns(bands_of(side, depth_left - 1))]
    return [*bands_of(above, depth_left - 1), band, *bands_of(below, depth_left - 1)]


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
    for item in sorted(items, key=lambda item: item.top):
        if item.top + min(item.height / 5, 2) > reach:
            strips.append([])
        strips[-1].append(item)
        reach = max(reach, item.bottom)
    return strips


def _cuts(items: Region, strips: list[Region], size: float) -> Iterator[_Cut]:
    half, whole = _HALF_GUTTER * size, around(items)
    starts = Counter(round(it.left) for it in items)
    ends = Counter(round(it.right) for it in items)
    places = {x - half - 0.6 for x, count in starts.items() if count > 1}
    places |= {x + half + 0.6 for x, count in ends.items() if count > 2}
    places |= {
        x
        for it in items
        if not isinstance(it, Line)
        for x in (it.left - half - 0.1, it.right + half + 0.1)
    }
    margin, seen = _NARROWEST_COLUMN * size, set()
    prose = {line for line in _lines(items) if is_prose(line)}
    for x in sorted(it for it in places if whole.left + margin < it < whole.right - margin):
        is_clear = [
            not any(it.left < x + half and it.right > x - half for it in strip) for strip in strips
        ]
        for run in _runs(is_clear, strips, x, size):
            beside = [item for strip in strips[run.start : run.stop] for item in strip]
            left = [it for it in beside if it.right < x]
            if left and len(left) < len(beside) and (key := (run, len(left))) not in seen:
                seen.add(key)
                if score := _score(left, [it for it in beside if it.right >= x], prose, size):
                    yield _Cut(score, run, x)


def _runs(is_clear: list[bool], strips: list[Region], x: float, size: float) -> Iterator[range]:
    """The stretches down which the gutter runs, without what only comes before it or after."""

    def gap_over(at: int) -> float:
        return strips[at][0].top - max(it.bottom for it in strips[at - 1])

    def is_left(at: int) -> bool:
        return all(it.right < x for it in strips[at])

    for clear, group in groupby(range(len(strips)), is_clear.__getitem__):
        places = list(group)
        if not clear:
            continue
        breaks = [at for at in places[1:] if gap_over(at) > _CLEAR_BREAK * size]
        if breaks and _switches([it for at in places for it in _lines(strips[at])], x) <= 1:
            breaks = []
        for start, stop in pairwise([places[0], *breaks, places[-1] + 1]):
            while start < stop and is_left(start):
                start += 1
            heads_next = [
                at for at in (stop - 2, stop - 1) if at > start and gap_over(at) > 0.9 * size
            ]
            if stop < len(strips) and heads_next and all(map(is_left, range(heads_next[0], stop))):
                stop = heads_next[0]
            if start < stop:
                yield range(start, stop)


def _switches(lines: list[Line], x: float) -> int:
    """How often the drawing goes from one side to the other."""
    sides = [line.right < x for line in sorted(lines, key=lambda line: line.order)]
    return sum(one != other for one, other in pairwise(sides))


def _score(left: Region, right: Region, prose: set[Line], size: float) -> float:
    """0 unless these are columns, and not the parts of a table or a list."""
    boxes = around(left), around(right)
    if min(box.width for box in boxes) < _NARROWEST_COLUMN * size:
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
    is_drawn_apart = switches <= (1 if min(map(len, near)) < 8 else 4)
    flows = [_flows([it for it in side if it in prose], len(side)) for side in near]
    level = len({round(it.baseline) for it in near[0]} & {round(it.baseline) for it in near[1]})
    if all(flows):
        # A table's cells are drawn one by one, each with all its lines.
        return score if is_drawn_apart or not 3 < switches < 1.2 * level else 0
    if not is_drawn_apart or max(map(len, near)) < 2:
        return 0
    if any(flows) or level < 0.6 * min(map(len, near)):
        return score
    has_figures = any(
        sum(map(is_figure, side)) > 0.3 * len(side) for side in (_lines(left), _lines(right))
    )
    return 0 if has_figures or min(map(len, near)) < 2 else score / 2


def _flows(prose: list[Line], row_count: int) -> bool:
    """Whether sentences run on from line to line."""
    if len(prose) < max(2, 0.3 * row_count):
        return False
    widest = sorted(line.width for line in prose)[len(prose) * 3 // 4]
    full = [line for line in prose if line.width > 0.8 * widest]
    running = sum(not line.text[0].isupper() and not line.text[0].isdigit() for line in prose)
    return len(full) >= 0.5 * len(prose) and running >= 0.25 * len(prose)
