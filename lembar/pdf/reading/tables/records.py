"""Which lines of text make one row of a table, where no rule says so."""

import re
from itertools import pairwise

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.tables.dividers import columns_of
from lembar.pdf.reading.tables.entries import is_figure
from lembar.pdf.reading.words import Line

_RUNS_ON = re.compile(r"([,/&\-–]| (and|or|of|the|in|for|to|with|by|on|dan|de|und|et))$")
_YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?\W*")
_PADDED = 1.18

Entries = dict[int, Line]
"""Those of one line of text, by their first column."""


class Records:
    def __init__(self, rows: list[Row], dividers: list[float]) -> None:
        self._dividers = dividers
        self._widest: dict[int, float] = {}
        self._rights: dict[int, float] = {}
        for line in (line for row in rows for line in row):
            if len(columns := columns_of(line, dividers)) == 1:
                at = columns.start
                self._widest[at] = max(self._widest.get(at, 0), line.width)
                self._rights[at] = max(self._rights.get(at, 0), line.right)
        sure = [
            _pitch(a, b)
            for a, b in pairwise(rows)
            if self._clash(a, b)
            and _pitch(a, b) > 0.9
            and 0 in self._entries(a).keys() & self._entries(b)
        ]
        self._row_pitch = sorted(sure)[len(sure) // 4] if sure else None
        """In ems, between lines that are surely rows of their own."""
        leadings = [it for a, b in pairwise(rows) if (it := _pitch(a, b)) > 0.9]
        self._line_pitch = min(leadings, default=1.2)
        self._is_padded = sum(it > _PADDED * self._line_pitch for it in leadings) >= max(
            2, len(leadings) / 8
        )

    def of(self, rows: list[Row]) -> list[list[Row]]:
        records = [[rows[0]]]
        for row, after in zip(rows[1:], [*rows[2:], None], strict=False):
            if self._goes_on(records[-1], row, after):
                records[-1].append(row)
            else:
                records.append([row])
        return records

    def are_several(self, rows: list[Row]) -> bool:
        """Whether lines between two rules are more than one row."""
        keyed = [row for row in rows if min(self._entries(row)) == 0 and len(row) > 1]
        clashes = sum(self._clash(a, b) and not b[0].text[0].islower() for a, b in pairwise(keyed))
        unkeyed = sum(self._clash(a, b) for a, b in pairwise(rows))
        return clashes >= 1 or (unkeyed >= 3 and unkeyed >= 0.6 * len(rows))

    def has_data(self, row: Row) -> bool:
        figures = [it for at, it in self._entries(row).items() if at and is_figure(it)]
        return any(not _YEAR.fullmatch(it.text) for it in figures)

    def _entries(self, row: Row) -> Entries:
        return {columns_of(line, self._dividers).start: line for line in row}

    def _clash(self, upper: Row, lower: Row) -> bool:
        """A figure does not wrap."""
        above, below = self._entries(upper), self._entries(lower)
        return any(
            is_figure(above[at]) and is_figure(below[at]) for at in above.keys() & below.keys()
        )

    def _goes_on(self, record: list[Row], row: Row, after: Row | None) -> bool:
        if (
            any(self._clash(earlier, row) for earlier in record)
            or self._is_banner(row)
            or self._is_banner(record[-1])
        ):
            return False
        leading = _pitch(record[-1], row)
        if leading < 0.9:
            return True
        if leading > max(_PADDED * self._line_pitch, 1.25) or leading > 2:
            return False
        if (
            leading * _PADDED < self._row_pitch
            if self._row_pitch
            else self._is_padded and not self._is_new(record, row)
        ):
            return True
        above = {at: it for earlier in record for at, it in self._entries(earlier).items()}
        below = self._entries(row)
        shared = above.keys() & below.keys()
        if min(above) not in below:
            return all(not is_figure(above[at]) for at in shared)
        wraps = [self._wraps(above[at], below[at], at) for at in sorted(shared)]
        if len(above) > 1 and len(below) > 1:
            return min(wraps) > 0 and sum(wraps) > len(wraps)
        if len(below) == 1 and len(above) > 1 and after and wraps[0] < 2:
            # It may as well begin the next row's label, or head the rows that follow.
            return (
                wraps[0] > 0
                and below[min(below)].left > above[min(above)].left + 1
                and after[0].left < row[0].left
            )
        return wraps[0] > (0 if len(above) == 1 else 1)

    def _is_banner(self, row: Row) -> bool:
        """Words across the columns of figures, which head the rows below."""
        columns = columns_of(row[0], self._dividers)
        return len(row) == 1 and len(columns) > 1 and columns.start > 0

    def _is_new(self, record: list[Row], row: Row) -> bool:
        above, below = self._entries(record[-1]), self._entries(row)
        shared = above.keys() & below.keys()
        return (len(shared) > 1 or 0 in shared) and not any(
            self._wraps(above[at], below[at], at) for at in shared
        )

    def _wraps(self, upper: Line, lower: Line, column: int) -> int:
        """0 if it does not, 1 if it may, and 2 if the words say so."""
        if is_figure(upper) or upper.text.endswith(":"):
            return 0
        needed = upper.width + lower.words[0].width + lower.size / 4
        room = min(self._widest.get(column, 0), self._rights.get(column, 0) - upper.left)
        is_full = needed > 0.92 * room and len(upper.words) + len(lower.words) > 2
        starts_small = lower.text[0].islower() or lower.text[0] == "("
        if _RUNS_ON.search(upper.text) or (
            starts_small and (is_full or not upper.text[0].islower())
        ):
            return 2
        return int(is_full and upper.is_bold == lower.is_bold)


def _pitch(upper: Row, lower: Row) -> float:
    return (lower[0].baseline - upper[0].baseline) / max(upper[0].size, lower[0].size)
