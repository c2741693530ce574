"""Checks the rows that call themselves totals.

Many such figures are no plain sum: an average, a sum with tax, one over rows that are not shown.
So one is a mismatch only if nothing explains it, and something shows that it should add up.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Literal

from lembar.office.sheets import labels
from lembar.office.sheets.balances import Ledger
from lembar.office.sheets.figures import Figures, Mismatch

_MOST_ADJUSTMENTS = 5
"""So many rows above a total may each be added, taken away or left out."""
_MOST_SECTIONS = 12
"""A total may reach back over so many, or to the table's start."""
_MOST_UNSIGNED_ROWS = 6
"""A summary of so few rows may print what it takes away without a minus."""
_FARTHEST = Decimal("0.5")
"""Of the sum. A total that is farther from it is of something else."""
_FEWEST_DIGITS = 4
"""Shorter numbers differ in just one digit by chance."""
_ZERO = Decimal(0)

_Verdict = Literal["adds", "unknown", "differs", "misread"]


def total_mismatches(figures: Figures, ledger: Ledger | None) -> Iterator[Mismatch]:
    totals = [y for y in figures.rows if figures.kinds[y] == "total" and y not in figures.dated]
    if not totals:
        return
    balance = ledger.balance if ledger else None
    columns = [
        _Column(figures, x, totals, balance)
        for x in figures.columns
        if x != balance and not labels.BALANCE.search(figures.names[x])
    ]
    for y in totals:
        verdicts = {it: it.verdict(y) for it in columns if y in it.numbers}
        adding, differing = (list(verdicts.values()).count(it) for it in ("adds", "differs"))
        is_plain = any(map(labels.PLAIN_TOTAL.fullmatch, figures.labels[y]))
        for column, verdict in verdicts.items():
            is_alone = is_plain and differing == 1 and figures.is_money(column.x)
            if verdict == "misread" or (verdict == "differs" and (adding >= differing or is_alone)):
                rows = [y, *column.section(y)]
                yield Mismatch([(y, column.x)], [(it, column.x) for it in rows])


class _Column:
    def __init__(self, figures: Figures, x: int, totals: list[int], balance: int | None) -> None:
        self._figures, self.x, self.numbers = figures, x, figures.columns[x]
        self._balances = set(figures.columns.get(balance, {}).values()) if balance else set()
        rows, kinds = figures.rows, figures.kinds
        self._sums = set(totals) | {
            y for y in rows if kinds[y] in ("opening", "carried") and y in self.numbers
        }
        entries = (_ZERO if y in self._sums else self.numbers.get(y, _ZERO) for y in rows)
        self._before = dict(enumerate(accumulate(entries, initial=_ZERO), rows.start))
        """For each row, the sum of the entries above it."""
        pages = {y: it.page for y, it in figures.table.origins.items()}
        self._starts = [
            y
            for above, y in pairwise(rows)
            if above in self._sums
            or pages.get(above) != pages.get(y)
            or not any(above in it for it in figures.columns.values())
        ]

    def section(self, y: int) -> list[int]:
        """The entries since the sum before it."""
        start = max((it + 1 for it in self._sums if it < y), default=self._figures.rows.start)
        return [it for it in range(start, y) if it in self.numbers]

    def verdict(self, y: int) -> _Verdict:
        figures, total, section = self._figures, self.numbers[y], self.section(y)
        starts = [figures.rows.start, *[it for it in self._starts if it <= y][-_MOST_SECTIONS:]]
        sums = {self._before[y] - self._before[it] for it in starts}
        entries = [self.numbers[it] for it in section]
        if total in sums:
            return "adds" if sum(map(bool, entries)) > 1 else "unknown"
        first = max((it for it in self._sums if it < y), default=figures.rows.start)
        has_subtotal = first in self._sums and first in self.numbers
        if len(entries) + has_subtotal < 2 or total in self._balances or -total in sums:
            return "unknown"
        if any((it, self.x) in figures.unread for it in range(figures.rows.start, y)):
            return "unknown"
        reached = self._reached(y, sums, entries)
        if total in reached:
            return "unknown"
        if figures.is_scanned(y) and any(_differ_in_a_digit(total, it) for it in sums):
            return "misread"
        rounding = figures.units[self.x] * (len(entries) + 1) / 2
        is_average = not has_subtotal and min(entries) <= total <= max(entries)
        if is_average or any(abs(total - it) <= rounding for it in reached):
            return "unknown"
        expected = [*sums, self.numbers[first] + sum(entries)] if has_subtotal else sums
        is_near = any(abs(total - it) <= _FARTHEST * abs(it) for it in expected)
        return "differs" if is_near else "unknown"

    def _reached(self, y: int, sums: set[Decimal], entries: list[Decimal]) -> set[Decimal]:
        """All that the rows above can come to."""
        reached = set(sums)
        adjusting = (it for it in range(y - 1, -1, -1) if it in self.numbers and self._adjusts(it))
        for _count, row in zip(range(_MOST_ADJUSTMENTS), adjusting, strict=False):
            number = self.numbers[row]
            # The sums already hold an entry once, and a total not at all.
            shifts = (number, -number) if row in self._sums else (-number, -2 * number)
            reached |= {it + shift for it in reached for shift in shifts}
        if len(entries) <= _MOST_UNSIGNED_ROWS:
            flipped = set(sums)
            for number in entries:
                flipped |= {it - 2 * number for it in flipped}
            reached |= flipped
        return reached

    def _adjusts(self, y: int) -> bool:
        """It is a sum, by its label, its type or its figure, or else a tax or a discount."""
        figures = self._figures
        if y in self._sums:
            return True
        if y in figures.dated:
            return False
        return (
            any(map(labels.ADJUSTMENT.search, figures.labels[y]))
            or figures.table.rows[y][self.x].is_bold
            or self.numbers[y] == self._before[y]
        )


def _differ_in_a_digit(one: Decimal, other: Decimal) -> bool:
    texts = f"{one:f}", f"{other:f}"
    is_long = sum(map(str.isdigit, texts[0])) >= _FEWEST_DIGITS and len(texts[0]) == len(texts[1])
    return is_long and sum(a != b for a, b in zip(*texts, strict=True)) == 1
