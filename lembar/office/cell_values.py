"""The values in a table's cells. What can be read in two ways is weighed by its column, its
currency, its table, the rest of the document and its language, in that order.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum
from itertools import takewhile, zip_longest

from lembar.office.values.amounts import Amount, amount_in
from lembar.office.values.columns import ColumnProfile, consensus
from lembar.office.values.currencies import has_decimal_point, usual_decimals
from lembar.office.values.dates import DAY_FIRST, YEAR_FIRST, PrintedDate, date_in
from lembar.office.values.language import DocumentLocale
from lembar.office.values.printed import FormattedValue
from lembar.office.values.sides import negated_cells

_MOST_HEADING_ROWS = 3
_ENOUGH_VOTES = 3
"""So many cells of a column make a habit of their own, whatever the document's is."""
_IN_PROSE = re.compile(r"(?<![\w./-])(?:[$€£]|Rp\.? ?)?\d[\d.,/-]*\d(?: ?[%€])?(?![\w/-])")
_DIGIT_GROUPS = re.compile(r"\d[\d. ]*")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Ambiguity(Enum):
    """Why a number or a date stays text, as the code of the notice that says so."""

    NUMBER = "numbers_left_as_text"
    DATE = "dates_left_as_text"


ParsedCell = FormattedValue | Ambiguity | None


@dataclass(frozen=True)
class ValueConventions:
    """How a whole document writes values. Each is None if nothing in it tells."""

    decimal_mark: str | None = None
    date_order: str | None = None
    language: DocumentLocale = field(default_factory=DocumentLocale)
    chosen_mark: str | None = None
    """The person's decimal mark. It settles each number that its own column does not."""

    @classmethod
    def of(
        cls,
        cells: Iterable[str],
        prose: Sequence[str] = (),
        tag: str = "",
        is_on_us_paper: bool = False,
    ) -> "ValueConventions":
        """Only what can be read in just one way has a say."""
        texts = list(cells)
        language = DocumentLocale.of("\n".join([*texts, *prose]), tag, is_on_us_paper)
        amounts = [it for it in map(amount_in, texts) if it]
        quoted = [found for line in prose for found in _IN_PROSE.findall(line)]
        # In prose, "2019,2020" is a list and "100.200.300" an address.
        amounts += [
            it
            for it in map(amount_in, quoted)
            if it and (not it.is_bare or {".", ","} <= set(it.digits))
        ]
        dates = (it for it in map(date_in, [*texts, *quoted]) if it and it.separator != ".")
        return cls(_shown_decimal_mark(amounts), consensus(it.order for it in dates), language)


def values_of(rows: list[list[str]], convention: ValueConventions) -> list[list[ParsedCell]]:
    return _TableValues(rows, convention).values()


def _shown_decimal_mark(amounts: Iterable[Amount]) -> str | None:
    return consensus(it.mark for it in amounts if it.shows_decimal_mark)


class _TableValues:
    def __init__(self, rows: list[list[str]], convention: ValueConventions) -> None:
        self._rows, self._document, self._language = rows, convention, convention.language
        top_rows = rows[: min(_MOST_HEADING_ROWS, len(rows) - 1)]
        heading_rows = self._heading_rows = len(list(takewhile(_is_heading, top_rows)))
        self._columns = [
            ColumnProfile(
                " ".join(cells[: heading_rows or 1]), list(cells[heading_rows:]), is_first=x == 0
            )
            for x, cells in enumerate(zip_longest(*rows, fillvalue=""))
        ]
        amounts = [(it, column) for column in self._columns for it in column.amounts]
        self._shown_decimal_mark = (
            _shown_decimal_mark(it for it, _column in amounts) or convention.decimal_mark
        )
        self._hinted_mark = consensus(it.mark for it, _column in amounts)
        self._money_mark = consensus(
            it.mark for it, column in amounts if column.unit_of(it) not in ("", "%")
        )
        self._date_order = consensus(it.date_order for it in self._columns) or convention.date_order

    def values(self) -> list[list[ParsedCell]]:
        remarks = _rows_of_remarks(self._rows)
        values = [
            [
                None if y in remarks else self._value(text, column)
                for text, column in zip(row, self._columns, strict=False)
            ]
            for y, row in enumerate(self._rows)
        ]
        for y, x in negated_cells(self._rows, self._heading_rows):
            if isinstance(typed := values[y][x], FormattedValue) and isinstance(
                typed.value, Decimal
            ):
                values[y][x] = typed._replace(value=-abs(typed.value))
        return values

    def _value(self, text: str, column: ColumnProfile) -> ParsedCell:
        if date := date_in(text):
            return self._date(date, column)
        amount = amount_in(text)
        if not amount or column.is_code(amount) or not column.is_sided(amount):
            return None
        if amount.signs == "()" and amount.is_bare and _YEAR.fullmatch(amount.digits):
            return Ambiguity.NUMBER
        if amount.side and column.has_unsigned_credits:
            if not column.is_of_charges:
                return Ambiguity.NUMBER
            amount = replace(amount, signs="-")
        mark = (
            self._resolve_ambiguous_mark(amount, column)
            if amount.is_ambiguous
            else self._own_mark(amount, column)
        )
        return amount.typed(mark) if mark else Ambiguity.NUMBER

    def _own_mark(self, amount: Amount, column: ColumnProfile) -> str | None:
        """A lone `1,2` among decimal points is a list, and `10.30` among commas a time."""
        usual = (
            self._document.chosen_mark
            or self._shown_decimal_mark
            or (self._language.decimal_mark if self._language.is_sure else None)
        )
        is_stray = usual not in (None, amount.mark) and column.votes[amount.mark] < _ENOUGH_VOTES
        if amount.mark and is_stray and not amount.shows_decimal_mark:
            return None
        return amount.mark or "."

    def _resolve_ambiguous_mark(self, amount: Amount, column: ColumnProfile) -> str | None:
        """`1.250` has decimals if that is its own mark, and thousands if it is the other."""
        own, other = (".", ",") if "." in amount.digits else (",", ".")
        unit = column.unit_of(amount)
        decimals = None if unit in ("", "%") else usual_decimals(unit)
        if mark := column.marks.get(unit) or self._document.chosen_mark:
            return mark
        if decimals == 0:
            return other
        if decimals == 3 and own == ".":
            return own
        spoken, is_sure = self._language.own_mark, self._language.is_sure
        mark = self._shown_decimal_mark or self._hinted_mark
        if mark == own and decimals == 2:
            return own if self._money_mark == own or (spoken == own and is_sure) else None
        if mark:
            return mark if self._shown_decimal_mark or spoken in (None, mark) else None
        return self._guess_mark(own, other, unit, column)

    def _guess_mark(self, own: str, other: str, unit: str, column: ColumnProfile) -> str | None:
        """Where no number in the document shows its mark."""
        language = self._language
        if language.decimal_mark == other:
            return other if unit != "%" or language.is_sure else None
        is_in_cents = unit not in ("", "%") and usual_decimals(unit) == 2
        cannot_have_three_decimals = is_in_cents and not (own == "." and has_decimal_point(unit))
        if unit != "%" and (column.looks_whole or cannot_have_three_decimals):
            return None if language.own_mark == own else other
        is_told = language.own_mark == own and language.is_sure
        return own if is_told and (unit == "%" or not column.may_be_whole) else None

    def _date(self, date: PrintedDate, column: ColumnProfile) -> ParsedCell:
        if not date.readings or column.is_coded(date):
            return None
        if date.languages:
            # "3 set 2019" is a date in Lisbon, but not among English words.
            is_meant = column.is_of_dates or date.languages & {"en", self._language.code}
            return next(iter(date.readings.values())) if is_meant else None
        is_year_first = self._language.date_order == YEAR_FIRST and column.spelt_order is None
        if is_year_first and date.has_short_year and YEAR_FIRST in date.readings:
            return Ambiguity.DATE if len(date.readings) > 1 else date.readings[YEAR_FIRST]
        order = self._order_for(date, column)
        if order in date.readings:
            return date.readings[order]
        likely = [it for key, it in date.readings.items() if key != YEAR_FIRST] or [
            it for it in date.readings.values() if not date.has_short_year
        ]
        return likely[0] if len({it.value for it in likely}) == 1 else Ambiguity.DATE

    def _order_for(self, date: PrintedDate, column: ColumnProfile) -> str | None:
        spoken = self._language.date_order
        if column.date_order or column.has_mixed_dates:
            return column.date_order
        if date.separator == ".":
            return self._date_order or DAY_FIRST
        # Where a comma marks decimals, days come first.
        return self._date_order or (DAY_FIRST if self._shown_decimal_mark == "," else spoken)


def _is_heading(row: list[str]) -> bool:
    values = (it for it in row if date_in(it) or amount_in(it) or _DIGIT_GROUPS.fullmatch(it))
    return all(map(_YEAR.fullmatch, values))


def _rows_of_remarks(rows: list[list[str]]) -> set[int]:
    """Those whose brackets are no minus: `(1) (2) (3)` over the columns, or the errors that stand
    under each row of estimates.
    """
    numbering, unlabelled, labelled = set[int](), set[int](), set[int]()
    for y, row in enumerate(rows):
        amounts = [it for it in map(amount_in, row) if it]
        bracketed = [it.digits for it in amounts if it.signs == "()"]
        if len(bracketed) > 1 and bracketed == [str(at + 1) for at in range(len(amounts))]:
            numbering.add(y)
        elif bracketed and (row[0] or len(bracketed) < len(amounts)):
            labelled.add(y)
        elif bracketed:
            unlabelled.add(y)
    are_errors = len(unlabelled) > max(len(labelled), 1) and not any(
        y - 1 in unlabelled for y in unlabelled
    )
    return numbering | (unlabelled if are_errors else set())
