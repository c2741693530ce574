"""Where a table's columns part: at upright rules, and where white space runs down through it."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.tables.rules import Ruling
from lembar.pdf.reading.words import Line

_LEFT, _RIGHT = attrgetter("left"), attrgetter("right")

_Placed = tuple[Line, int]
"""An entry, with the number of its row."""


@dataclass(eq=False)
class _Stack:
    """Entries that lie over one another, and over no other stack."""

    left: float
    right: float
    rows: set[int]


def dividers_of(rows: list[Row], upright: list[Ruling]) -> list[float]:
    """Their places, from the left."""
    entries = [line for row in rows for line in row]
    centres = [it.centre_x for it in entries]
    left, right = min(centres), max(centres)
    ruled = _ruled([it for it in upright if left < it.place < right], entries)
    walls, graze = [*ruled, math.inf], LAYOUT.entry_graze
    rooms: list[dict[int, Row]] = [defaultdict(list) for _wall in walls]
    for number, row in enumerate(rows):
        for line in row:
            at = bisect_right(ruled, line.left + graze)
            if line.right - graze <= walls[at]:
                rooms[at][number].append(line)
    return sorted(ruled + [x for it in rooms for x in _spaced(list(it.values()), bool(ruled))])


def columns_of(line: Line, dividers: list[float]) -> range:
    return columns_under(line.left, line.right, LAYOUT.divider_overhang * line.size, dividers)


def columns_under(left: float, right: float, overhang: float, dividers: list[float]) -> range:
    if right - left > 2 * overhang:
        first = bisect_right(dividers, left + overhang)
        return range(first, max(first, bisect_left(dividers, right - overhang)) + 1)
    return range(at := bisect_right(dividers, (left + right) / 2), at + 1)


def _ruled(upright: list[Ruling], entries: list[Line]) -> list[float]:
    """Of rules with no text between them, the longest stands for all."""
    if not upright:
        return []
    ys = sorted(it.centre_y for it in entries)
    narrow = sorted(it.centre_x for it in entries if it.width < LAYOUT.twin_wall_max_entry)
    lengths: dict[float, float] = defaultdict(float)
    for rule in upright:
        if bisect_left(ys, rule.start) < bisect_right(ys, rule.end):
            lengths[rule.place] += rule.end - rule.start
    places: list[float] = []
    for place in sorted(it for it in lengths if not _cuts_values(it, lengths[it], entries)):
        is_near = places and place - places[-1] < LAYOUT.twin_wall_max_gap
        if not is_near or bisect_right(narrow, places[-1]) < bisect_left(narrow, place):
            places.append(place)
        elif lengths[place] > lengths[places[-1]]:
            places[-1] = place
    return places


def _cuts_values(place: float, length: float, entries: list[Line]) -> bool:
    """The edge of a box round a total runs by one row, and through the numbers of others."""
    size, graze = entries[0].size, LAYOUT.entry_graze
    if length > LAYOUT.stray_wall_max_length * size:
        return False
    cut = (it for it in entries if it.left + graze < place < it.right - graze)
    return any(map(is_numeric, cut))


def _spaced(rows: list[Row], is_lattice: bool) -> list[float]:
    if not any(len(row) > 1 for row in rows):
        return []
    stacks, bridges = _stacks(rows)
    columns = stacks[:1]
    for right in stacks[1:]:
        left = columns[-1]
        across = len({at for it, at in bridges if it.left < left.right and it.right > right.left})
        if (
            _are_parted_in_lattice(left, right, across, rows)
            if is_lattice
            else _are_parted(left, right, across, is_first=len(columns) == 1)
        ):
            columns.append(right)
        else:
            left.right = right.right
            left.rows |= right.rows
    return [_clearest(left.right, right.left, bridges) for left, right in pairwise(columns)]


def _stacks(rows: list[Row]) -> tuple[list[_Stack], list[_Placed]]:
    """From the left, and the entries that bridge several. Narrow entries go first, so that one
    over several columns cannot join them.
    """
    stacks: list[_Stack] = []
    bridges: list[_Placed] = []
    entries = [(line, at) for at, row in enumerate(rows) for line in row]
    for line, at in sorted(entries, key=lambda it: (len(rows[it[1]]) == 1, it[0].width)):
        first = bisect_right(stacks, line.left, key=_RIGHT)
        under = stacks[first : bisect_left(stacks, line.right, key=_LEFT)]
        if not under:
            stacks.insert(first, _Stack(line.left, line.right, {at}))
        elif len(under) == 1 or _share_no_row(under):
            stack = under[0]
            stack.left, stack.right = min(line.left, stack.left), max(line.right, under[-1].right)
            stack.rows.update([at], *(it.rows for it in under[1:]))
            stacks[first : first + len(under)] = [stack]
        else:
            bridges.append((line, at))
    return stacks, bridges


def _share_no_row(stacks: list[_Stack]) -> bool:
    return all(
        one.rows.isdisjoint(other.rows) for at, one in enumerate(stacks) for other in stacks[:at]
    )


def _are_parted_in_lattice(left: _Stack, right: _Stack, across: int, rows: list[Row]) -> bool:
    both = left.rows & right.rows
    has_numbers = any(
        is_numeric(it) for at in both for it in rows[at] if right.left <= it.centre_x <= right.right
    )
    return len(both) >= max(
        LAYOUT.unruled_divider_min_rows - has_numbers,
        LAYOUT.unruled_divider_min_share * len(rows),
        across + 1,
    )


def _are_parted(left: _Stack, right: _Stack, across: int, is_first: bool) -> bool:
    if not (both := len(left.rows & right.rows)):
        are_long = min(len(left.rows), len(right.rows)) >= LAYOUT.alternating_column_min_rows
        return are_long and not across and not is_first
    return both >= min(across, LAYOUT.divider_sure_rows + across / LAYOUT.divider_crossings_per_row)


def _clearest(start: float, end: float, bridges: list[_Placed]) -> float:
    """The middle of the gap, unless an entry that belongs to one side reaches past that."""
    low = max([it.right for it, _at in bridges if it.left < start < it.right < end], default=start)
    high = min([it.left for it, _at in bridges if start < it.left < end < it.right], default=end)
    return (low + high) / 2 if low < high else (start + end) / 2
