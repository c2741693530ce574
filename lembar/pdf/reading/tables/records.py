"""Which lines of text make one row of a table, where no rule says so."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.tables.dividers import columns_of
from lembar.pdf.reading.tables.entries import is_numeric, is_year
from lembar.pdf.reading.words import Line

_RUNS_ON = re.compile(r"([,/&\-–]| (and|or|of|the|in|for|to|with|by|on|dan|de|und|et))$")


class Wrap(IntEnum):
    """Whether one line goes on in the next."""

    NO = 0
    MAYBE = 1
    SURELY = 2


class _Entries(NamedTuple):
    """Those of a line of text, or the lowest ones of a row's lines."""

    by_column: dict[int, Line]
    """By their first column."""
    numbered: set[int]
    """The columns that hold a number. A number does not wrap."""


def wrap_of(upper: Line, lower: Line, room: float) -> Wrap:
    """`room` is the width that the upper line could have had."""
    if is_numeric(upper) or upper.text.endswith(":"):
        return Wrap.NO
    needed = upper.width + lower.words[0].width + LAYOUT.cell_space * lower.size
    has_spaces = len(upper.words) > 1 or len(lower.words) > 1 or is_unspaced(upper.text)
    is_full = needed > LAYOUT.cell_min_fullness * room and has_spaces
    starts_small = lower.text[0].islower() or lower.text[0] == "("
    if _RUNS_ON.search(upper.text) or (starts_small and (is_full or not upper.text[0].islower())):
        return Wrap.SURELY
    return Wrap(is_full and upper.is_bold == lower.is_bold)


class Records:
    def __init__(self, rows: list[Row], dividers: list[float]) -> None:
        self._rows, self._dividers = rows, dividers
        self._known: dict[tuple[Line, ...], _Entries] = {}

    def of(self, rows: list[Row]) -> list[list[Row]]:
        records: list[list[Row]] = []
        above = _Entries({}, set())
        for row, after in zip(rows, [*rows[1:], None], strict=True):
            if not (records and self._goes_on(records[-1][-1], above, row, after)):
                records.append([])
                above = _Entries({}, set())
            records[-1].append(row)
            own = self._entries(row)
            above.by_column.update(own.by_column)
            above.numbered.update(own.numbered)
        return records

    def are_several(self, rows: list[Row]) -> bool:
        """Whether lines between two rules are more than one row."""
        keyed = [row for row in rows if len(row) > 1 and 0 in self._entries(row).by_column]
        if any(self._clash(a, b) and not b[0].text[0].islower() for a, b in pairwise(keyed)):
            return True
        return sum(self._clash(a, b) for a, b in pairwise(rows)) >= max(
            LAYOUT.stacked_numbers_min_count, LAYOUT.stacked_numbers_min_share * len(rows)
        )

    def has_data(self, row: Row) -> bool:
        by_column, numbered = self._entries(row)
        return any(at and not is_year(by_column[at]) for at in numbered)

    @cached_property
    def _reaches(self) -> dict[int, tuple[float, float]]:
        """For each column, its greatest width and its rightmost end."""
        reaches: dict[int, tuple[float, float]] = {}
        for line in (line for row in self._rows for line in row):
            if len(columns := columns_of(line, self._dividers)) == 1:
                width, right = reaches.get(columns.start, (0, 0))
                reaches[columns.start] = max(width, line.width), max(right, line.right)
        return reaches

    @cached_property
    def _row_pitch(self) -> float | None:
        """In ems, between lines that are surely rows of their own: the lower quartile."""
        sure = _pitches(
            (a, b)
            for a, b in pairwise(self._rows)
            if self._clash(a, b) and all(0 in self._entries(it).by_column for it in (a, b))
        )
        return sorted(sure)[len(sure) // 4] if sure else None

    @cached_property
    def _padded_pitch(self) -> float:
        return LAYOUT.row_padding * min(_pitches(pairwise(self._rows)), default=1)

    @cached_property
    def _is_padded(self) -> bool:
        """The space above a section's heading is no padding."""
        pitches = _pitches((a, b) for a, b in pairwise(self._rows) if not _heads_section(a, b))
        wide = sum(it > self._padded_pitch for it in pitches)
        return wide > 1 and wide >= LAYOUT.row_min_padded_share * len(pitches)

    def _entries(self, row: Row) -> _Entries:
        if (entries := self._known.get(key := tuple(row))) is None:
            by_column = {columns_of(line, self._dividers).start: line for line in row}
            numbered = {at for at, line in by_column.items() if is_numeric(line)}
            entries = self._known[key] = _Entries(by_column, numbered)
        return entries

    def _clash(self, upper: Row, lower: Row) -> bool:
        return not self._entries(upper).numbered.isdisjoint(self._entries(lower).numbered)

    def _goes_on(self, last: Row, record: _Entries, row: Row, after: Row | None) -> bool:
        below, numbered = self._entries(row)
        if record.numbered & numbered or self._is_banner(row) or self._is_banner(last):
            return False
        pitch = _pitch(last, row)
        if pitch < LAYOUT.row_min_pitch:
            return True
        if pitch > min(max(self._padded_pitch, LAYOUT.cell_usual_pitch), LAYOUT.cell_max_pitch):
            return False
        if after and self._begins_label(last, row, after):
            return False
        if (
            pitch * LAYOUT.row_padding < self._row_pitch
            if self._row_pitch
            else self._is_padded and not self._is_new(last, row)
        ):
            return True
        return self._wraps_into(record.by_column, below, after)

    def _wraps_into(
        self, above: dict[int, Line], below: dict[int, Line], after: Row | None
    ) -> bool:
        shared, first = above.keys() & below.keys(), min(above)
        if first not in below:
            return not any(is_numeric(above[at]) for at in shared)
        wraps = [self._wrap(above[at], below[at], at) for at in sorted(shared)]
        if len(above) == 1:
            return wraps[0] > Wrap.NO
        if len(below) > 1:
            return min(wraps) > Wrap.NO and max(wraps) is Wrap.SURELY
        if after and wraps[0] is Wrap.MAYBE:
            # It may as well begin the next row's label, or head the rows that follow.
            left = below[first].left
            return left > above[first].left + LAYOUT.cell_min_indent and after[0].left < left
        return wraps[0] is Wrap.SURELY

    def _begins_label(self, last: Row, row: Row, after: Row) -> bool:
        """Where a row's values stand level with the last line of its label."""
        entries = [self._entries(it) for it in (last, row, after)]
        return (
            len(row) == 1
            and all(0 in it.by_column for it in entries)
            and bool(entries[0].numbered & entries[2].numbered)
            and self._wrap(row[0], after[0], 0) is Wrap.SURELY
            and self._wrap(last[0], row[0], 0) is not Wrap.SURELY
        )

    def _is_banner(self, row: Row) -> bool:
        """Words across the columns of numbers, which head the rows below."""
        if len(row) > 1:
            return False
        columns = columns_of(row[0], self._dividers)
        return len(columns) > 1 and columns.start > 0

    def _is_new(self, last: Row, row: Row) -> bool:
        above, below = self._entries(last).by_column, self._entries(row).by_column
        shared = above.keys() & below.keys()
        if len(shared) > 1 and any(_open_alike(above[at], below[at]) for at in shared):
            return True
        return (len(shared) > 1 or 0 in shared) and not any(
            self._wrap(above[at], below[at], at) for at in shared
        )

    def _wrap(self, upper: Line, lower: Line, column: int) -> Wrap:
        width, right = self._reaches.get(column, (0, 0))
        return wrap_of(upper, lower, min(width, right - upper.left))


def _open_alike(upper: Line, lower: Line) -> bool:
    """Entries of one column often do, and the lines of one sentence do not."""
    count = LAYOUT.parallel_entry_words
    opening = [it.text for it in upper.words[:count]]
    return len(opening) == count and opening == [it.text for it in lower.words[:count]]


def _heads_section(above: Row, row: Row) -> bool:
    return len(row) == 1 and row[0].is_bold and not above[0].is_bold


def _pitches(pairs: Iterable[tuple[Row, Row]]) -> list[float]:
    return [it for a, b in pairs if (it := _pitch(a, b)) > LAYOUT.row_min_pitch]


def _pitch(upper: Row, lower: Row) -> float:
    return (lower[0].baseline - upper[0].baseline) / max(upper[0].size, lower[0].size)
