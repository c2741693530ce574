"""The rows that head a table's columns, and whether two tables have the same."""

import re
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from lembar.office.spreadsheets import WorksheetCell, WorksheetTable
from lembar.office.values.amounts import amount_in
from lembar.office.values.dates import date_in
from lembar.office.values.printed import folded

_LEAST_LIKENESS = 0.8
"""From 0 to 1, of a whole heading. OCR misreads a letter or two, and other words differ more."""
_LEAST_NAME_LIKENESS = 0.5
_MOST_SAMPLED_ROWS = 40
_LEAP_YEAR = 2024
_YEAR = re.compile(r"(?:19|20)\d\d")
_NO_LETTER = re.compile(r"[\W_]")


class Heading(NamedTuple):
    rows: range
    """Those that name the columns. Any above them are a title."""
    names: tuple[str, ...]
    """For each column, in lower case and without accents. Empty if the table has no heading."""
    is_scanned: bool

    @classmethod
    def of(cls, table: WorksheetTable) -> "Heading":
        rows = table.rows
        count = table.header_rows or int(_opens_with_names(rows))
        top = list(takewhile(lambda row: not any(map(_is_value, row)), rows[:count]))
        is_scanned = 0 in table.origins and table.origins[0].is_scanned
        if not top:
            return cls(range(0), (), is_scanned)
        filled = [sum(bool(it.text) for it in row) for row in top]
        start = filled.index(max(filled))
        columns = zip(*top[start:], strict=True)
        names = (" ".join(folded(" ".join(it.text for it in each)).split()) for each in columns)
        return cls(range(start, len(top)), tuple(names), is_scanned)

    def matches(self, other: "Heading") -> bool:
        """Exactly, unless OCR read one of them."""
        if not self.names or len(self.names) != len(other.names):
            return False
        if not (self.is_scanned or other.is_scanned):
            return ["".join(it.split()) for it in self.names] == [
                "".join(it.split()) for it in other.names
            ]
        own, others = ([_NO_LETTER.sub("", it) for it in each.names] for each in (self, other))
        if _YEAR.findall(" ".join(own)) != _YEAR.findall(" ".join(others)):
            return False
        return likeness("".join(own), "".join(others)) >= _LEAST_LIKENESS and all(
            name == twin or _is_misreading(name, twin, own, others)
            for name, twin in zip(own, others, strict=True)
        )


def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def is_figure(text: str) -> bool:
    """A number or a date, even a misread one, or a day without its year."""
    if 2 * sum(map(str.isdigit, text)) >= sum(map(str.isalnum, text)) > 0:
        return True
    return bool(date_in(text) or date_in(f"{text} {_LEAP_YEAR}"))


def column_kinds(rows: list[list[WorksheetCell]]) -> list[bool | None]:
    """Whether each holds mostly figures. None if it is empty."""
    columns = (
        [it.text for it in each if it.text]
        for each in zip(*rows[-_MOST_SAMPLED_ROWS:], strict=True)
    )
    return [2 * sum(map(is_figure, it)) > len(it) if it else None for it in columns]


def have_same_kinds(one: list[list[WorksheetCell]], other: list[list[WorksheetCell]]) -> bool:
    """Of two tables' bodies, which have as many columns."""
    pairs = zip(column_kinds(one), column_kinds(other), strict=False)
    return all(None in pair or pair[0] == pair[1] for pair in pairs)


def _is_misreading(name: str, twin: str, own: list[str], others: list[str]) -> bool:
    """ "Debit" is much like "Credit", so a name that heads another column is no misreading."""
    if not (name and twin):
        return True
    return name not in others and twin not in own and likeness(name, twin) >= _LEAST_NAME_LIKENESS


def _opens_with_names(rows: list[list[WorksheetCell]]) -> bool:
    if len(rows) < 2 or not all(it.text for it in rows[0][1:]):
        return False
    is_bold = rows[0][-1].is_bold and not rows[1][-1].is_bold
    return is_bold or (len(rows[0]) > 2 and any(map(_is_value, rows[1])))


def _is_value(cell: WorksheetCell) -> bool:
    return bool(amount_in(cell.text) or date_in(cell.text)) and not _YEAR.fullmatch(cell.text)
