"""Where a table's columns part: at upright rules, and where white space runs down through it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.tables.entries import is_figure
from lembar.pdf.reading.tables.rules import SAME_PLACE, Ruling
from lembar.pdf.reading.words import Line

_GRAZE = 1.0


@dataclass
class _Stack:
    """Entries that lie over one another, and over no other stack."""

    left: float
    right: float
    rows: set[int]


def dividers_of(rows: list[Row], upright: list[Ruling]) -> list[float]:
    """Their places, from the left."""
    entries = [line for row in rows for line in row]
    left, right = min(it.centre_x for it in entries), max(it.centre_x for it in entries)
    ruled = _ruled([it for it in upright if left < it.place < right], entries)
    is_lattice = len(ruled) > 0
    spaced = []
    for low, high in pairwise([-1e9, *ruled, 1e9]):
        between = [
            [it for it in row if low <= it.left + _GRAZE and it.right - _GRAZE <= high]
            for row in rows
        ]
        spaced += _spaced([row for row in between if row], is_lattice)
    return sorted(ruled + spaced)


def columns_of(line: Line, dividers: list[float]) -> range:
    graze = min(line.size / 2, line.width / 2)
    return range(
        bisect_right(dividers, line.left + graze), bisect_left(dividers, line.right - graze) + 1
    ) or range(at := bisect_right(dividers, line.centre_x), at + 1)


def _ruled(upright: list[Ruling], entries: list[Line]) -> list[float]:
    """Of rules with no text between them, the longest stands for all."""
    lengths: Counter[float] = Counter()
    for rule in upright:
        if any(rule.start <= it.centre_y <= rule.end for it in entries):
            lengths[rule.place] += rule.end - rule.start  # type: ignore[assignment]
    places: list[float] = []
    for place in sorted(lengths):
        is_twin = places and place - places[-1] < 6 * SAME_PLACE
        if not (
            is_twin
            and not any(places[-1] < it.centre_x < place and it.width < 20 for it in entries)
        ):
            places.append(place)
        elif lengths[place] > lengths[places[-1]]:
            places[-1] = place
    return places


def _spaced(rows: list[Row], is_lattice: bool) -> list[float]:
    if not any(len(row) > 1 for row in rows):
        return []
    stacks = _stacks(rows)
    at = 0
    while at < len(stacks) - 1:
        left, right = stacks[at : at + 2]
        if _are_two_columns(left, right, rows, is_lattice, stacks):
            at += 1
        else:
            stacks[at : at + 2] = [_Stack(left.left, right.right, left.rows | right.rows)]
    return [_clearest(left.right, right.left, rows) for left, right in pairwise(stacks)]


def _stacks(rows: list[Row]) -> list[_Stack]:
    """Narrow entries go first, so that one over several columns cannot join them."""
    stacks: list[_Stack] = []
    entries = [(line, at) for at, row in enumerate(rows) for line in row]
    for line, at in sorted(entries, key=lambda it: (len(rows[it[1]]) == 1, it[0].width)):
        under = [it for it in stacks if it.left < line.right and line.left < it.right]
        if not under:
            stacks.append(_Stack(line.left, line.right, {at}))
        elif len(under) == 1 or _is_one_column(under, at):
            stacks = [it for it in stacks if not any(it is other for other in under)]
            left, right = (
                min(line.left, *(it.left for it in under)),
                max(line.right, *(it.right for it in under)),
            )
            stacks.append(_Stack(left, right, {at}.union(*(it.rows for it in under))))
    return sorted(stacks, key=lambda stack: stack.left)


def _is_one_column(stacks: list[_Stack], row: int) -> bool:
    return sum(len(it.rows) for it in stacks) == len(set().union(*(it.rows for it in stacks)))


def _are_two_columns(
    left: _Stack, right: _Stack, rows: list[Row], is_lattice: bool, stacks: list[_Stack]
) -> bool:
    both = left.rows & right.rows
    across = sum(any(it.left < left.right and it.right > right.left for it in row) for row in rows)
    if is_lattice:
        figures = sum(
            is_figure(it)
            for at in both
            for it in rows[at]
            if right.left <= it.centre_x <= right.right
        )
        return len(both) >= max(2 if figures else 3, 0.4 * len(rows), across + 1)
    if not both:
        # Money in and money out never share a row, but each has more than a heading.
        return min(len(left.rows), len(right.rows)) > 2 and not across and left is not stacks[0]
    return len(both) >= across or len(both) >= 3 + across / 3


def _clearest(start: float, end: float, rows: list[Row]) -> float:
    """The middle of the gap, unless an entry that belongs to one side reaches past that."""
    reaching = [it for row in rows for it in row if it.left < end and it.right > start]
    low = max([it.right for it in reaching if it.right < end and it.left < start], default=start)
    high = min([it.left for it in reaching if it.left > start and it.right > end], default=end)
    return (low + high) / 2 if low < high else (start + end) / 2
