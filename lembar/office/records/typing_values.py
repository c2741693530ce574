"""Printed dates and amounts as values, read in the way that their document writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from lembar.office.records.printed_page import UNIT, AmountSpan, DateSpan, PrintedPage
from lembar.office.values.columns import LONGEST_PLAIN, consensus
from lembar.office.values.currencies import currency_of, usual_decimals
from lembar.office.values.dates import DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from lembar.office.values.language import DocumentLocale
from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.labelled_page import Span

_US_ADDRESS = re.compile(r"[a-zA-Z],? [A-Z]{2},? \d{5}(?:-\d{4})?(?!\d)|\bUSA\b|United States")
_DAY_FIRST_DOLLARS = re.compile(r"\b(?:ABN|GST|Pty|Pte|AUD|NZD|SGD)\b")
_US_PAPER_WIDTH = 612
_EITHER_ORDER = ("", "USD", "CAD", "PHP")
"""Where any other currency is at home, the month does not come first."""


@dataclass(frozen=True)
class Value:
    content: str | Decimal | datetime
    is_sure: bool = True
    page: int | None = None
    box: Box | None = None
    """In viewport space. A value from an e-invoice's data may have no place."""
    currency: str = ""

    @property
    def text(self) -> str:
        """As CSV and file names have it, whatever the document's habits: 2026-03-14, 1250.50."""
        if isinstance(self.content, datetime):
            return self.content.date().isoformat()
        return f"{self.content:f}" if isinstance(self.content, Decimal) else self.content


class Habits:
    def __init__(self, pages: Sequence[PrintedPage]) -> None:
        self._pages = pages
        self._amounts = [it for page in pages for some in page.amounts.values() for it in some]

    def code(self, page: PrintedPage, span: Span, is_sure: bool = True) -> Value:
        return Value(span.text, is_sure, page.layout.index, page.layout.box_of(span))

    def date(self, page: PrintedPage, found: DateSpan, is_sure: bool = True) -> Value:
        """`03/04/2026` is unsure unless something tells whether the day or the month is first."""
        readings = {order: it.value for order, it in found.date.readings.items()}
        if len(readings) > 1 and self._language.date_order != YEAR_FIRST:
            readings.pop(YEAR_FIRST, None)
        day = next(iter(readings.values()))
        if len(set(readings.values())) > 1:
            order, is_told = self._date_order(found.date.separator)
            day, is_sure = readings.get(order, day), is_sure and is_told and order in readings
        return Value(day, is_sure, page.layout.index, page.layout.box_of(found.span))

    def amount(self, page: PrintedPage, found: AmountSpan, is_sure: bool = True) -> Value:
        box, currency = page.layout.box_of(found.span), _shown(found.unit or self.unit)
        return Value(self.figure(found), is_sure, page.layout.index, box, currency)

    def any_value(self, page: PrintedPage, span: Span, is_sure: bool = True) -> Value:
        """A date or an amount if that is all there is. What may be a code stays text."""
        if (date := page.date_at(span)) and date.span.end >= span.end:
            return self.date(page, date, is_sure)
        for it in page.amounts[span.phrase]:
            if it.span.start <= span.start and it.span.end >= span.end and _is_a_quantity(it):
                is_told = not it.amount.is_ambiguous or bool(it.unit or self._decimal_mark)
                return self.amount(page, it, is_sure and is_told)
        return self.code(page, span, is_sure)

    def figure(self, found: AmountSpan) -> Decimal:
        """Money has three decimals in few currencies, so `1.250` is mostly over a thousand."""
        amount = found.amount
        mark = amount.mark or "."
        if amount.is_ambiguous:
            own, other = (".", ",") if "." in amount.digits else (",", ".")
            has_three = usual_decimals(currency_of(found.unit or self.unit)) == 3 and own == "."
            mark = own if has_three or (self._decimal_mark == own and not found.unit) else other
        whole, part, _is_grouped = amount.readings[mark]
        return Decimal(f"{'-' * found.is_negative}{whole or 0}.{part}")

    @cached_property
    def unit(self) -> str:
        """The sign that most amounts have, or else the one in a heading."""
        units = [it.unit for it in self._amounts if it.unit] or [
            it for it in UNIT.findall(self._text) if len(it) != 2 or it in ("Rp", "R$")
        ]
        return Counter(units).most_common(1)[0][0] if units else ""

    @cached_property
    def _text(self) -> str:
        return "\n".join(it.text for page in self._pages for it in page.layout.phrases)

    @cached_property
    def _language(self) -> DocumentLocale:
        return DocumentLocale.of(self._text, "", is_on_us_paper=False)

    @cached_property
    def _decimal_mark(self) -> str | None:
        return consensus(it.amount.mark for it in self._amounts if it.is_money)

    def _date_order(self, separator: str) -> tuple[str, bool]:
        """And whether that is more than a guess."""
        dates = (it.date for page in self._pages for some in page.dates.values() for it in some)
        if shown := consensus(it.order for it in dates if it.separator == separator):
            return shown, True
        if self._language.date_order:
            return self._language.date_order, True
        if separator == "." or self._decimal_mark == ",":
            return DAY_FIRST, True
        has_us_address = bool(_US_ADDRESS.search(self._text))
        if currency_of(self.unit) not in _EITHER_ORDER or _DAY_FIRST_DOLLARS.search(self._text):
            return DAY_FIRST, not has_us_address
        is_on_us_paper = round(self._pages[0].layout.width) == _US_PAPER_WIDTH
        if has_us_address or is_on_us_paper:
            return MONTH_FIRST, has_us_address and is_on_us_paper
        return (MONTH_FIRST if self.unit else DAY_FIRST), False


def _is_a_quantity(found: AmountSpan) -> bool:
    digits = found.amount.digits
    if found.unit:
        return True
    if " " in digits and "," not in digits:
        return False  # Such as a telephone number.
    if found.amount.readings and all(it.part for it in found.amount.readings.values()):
        return True
    return sum(map(str.isdigit, digits)) <= LONGEST_PLAIN and (digits == "0" or digits[0] != "0")


def _shown(unit: str) -> str:
    """A sign that several currencies share stays as it is printed."""
    return unit if unit in ("$", "¥", "kr", "Rs") else currency_of(unit)
