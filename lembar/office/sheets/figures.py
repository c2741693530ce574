"""A table as its arithmetic sees it: columns of numbers, and rows that are entries or sums."""

import re
from collections import Counter
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from lembar.office.cell_values import ParsedCell
from lembar.office.sheets import labels
from lembar.office.sheets.headings import Heading, is_figure
from lembar.office.spreadsheets import Place, WorksheetTable
from lembar.office.values.printed import FormattedValue, folded

RowKind = Literal["entry", "opening", "carried", "total"]

_LONGEST_LABEL = 60
"""In characters."""
_USUAL = 0.8
"""What this share of a column's cells have is the column's habit."""
_CENTS = Decimal("0.01")
_DIGIT = re.compile(r"\d")


class Mismatch(NamedTuple):
    marked: list[Place]
    """The cells that disagree."""
    suspects: list[Place]
    """All those in which a misreading would explain it."""


class Figures:
    def __init__(self, table: WorksheetTable, values: list[list[ParsedCell]]) -> None:
        self.table, self._values, heading = table, values, Heading.of(table)
        self.rows = range(heading.rows.stop, len(table.rows))
        self.names = heading.names or ("",) * len(table.rows[0])
        self.columns: dict[int, dict[int, Decimal]] = {}
        """Those of amounts, each by its rows."""
        self.unread: set[Place] = set()
        """Their cells that have digits, and are no number."""
        for x in range(len(self.names)):
            numbers = {y: it for y in self.rows if (it := _number(values[y][x])) is not None}
            others = [y for y in self.rows if y not in numbers and _DIGIT.search(self.text(y, x))]
            if len(numbers) > len(others):
                self.columns[x] = numbers
                self.unread.update((y, x) for y in others)

    def text(self, y: int, x: int) -> str:
        return self.table.rows[y][x].text

    def is_scanned(self, y: int) -> bool:
        return y in self.table.origins and self.table.origins[y].is_scanned

    @cached_property
    def labels(self) -> dict[int, list[str]]:
        return {
            y: [
                " ".join(folded(cell.text).split())
                for cell, value in zip(self.table.rows[y], self._values[y], strict=True)
                if value is None and 0 < len(cell.text) <= _LONGEST_LABEL
            ]
            for y in self.rows
        }

    @cached_property
    def kinds(self) -> dict[int, RowKind]:
        """By their words alone: a payment to "Total Fitness" passes for a total."""
        return {y: _kind_of(texts) for y, texts in self.labels.items()}

    @cached_property
    def dated(self) -> set[int]:
        """The rows that begin with a date or a number."""
        return {y for y in self.rows if is_figure(self.text(y, 0))}

    @cached_property
    def dates(self) -> list[datetime]:
        firsts = (self._values[y][0] for y in self.rows)
        return [
            it.value
            for it in firsts
            if isinstance(it, FormattedValue) and isinstance(it.value, datetime)
        ]

    @cached_property
    def units(self) -> dict[int, Decimal]:
        """The worth of each column's last digit."""
        return {
            x: Decimal(1).scaleb(
                Counter(int(it.as_tuple().exponent) for it in numbers.values()).most_common(1)[0][0]
            )
            for x, numbers in self.columns.items()
        }

    def is_money(self, x: int) -> bool:
        cells = [self._values[y][x] for y in self.columns[x]]
        with_sign = sum(isinstance(it, FormattedValue) and '"' in it.number_format for it in cells)
        return (
            self.units[x] == _CENTS
            or with_sign >= _USUAL * len(cells)
            or bool(labels.MONEY.search(self.names[x]))
        )


def _number(value: ParsedCell) -> Decimal | None:
    if isinstance(value, FormattedValue) and isinstance(value.value, Decimal):
        return None if "%" in value.number_format else value.value
    return None


def _kind_of(texts: list[str]) -> RowKind:
    for text in texts:
        if labels.OPENING.search(text):
            return "opening"
        if labels.CARRIED.search(text):
            return "carried"
        if labels.TOTAL.search(text):
            return "total"
    return "entry"
