"""The numbers and dates in a table's text, read in the way that the document writes them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

_CURRENCY = r"[$€£¥₹₽₩]|Rp\.?|US\$|R\$|kr\.?|CHF|USD|EUR|GBP|IDR"
_AMOUNT = re.compile(
    rf"(?P<before>[-−–+(]?)\s?(?P<lead>{_CURRENCY})?\s?(?P<inner>[-−–(]?)\s?"
    r"(?P<digits>[0-9][0-9.,'’ ]*(?<=[0-9])|[.,][0-9]+)(?:,-)?"
    rf"\s?(?P<percent>%)?\s?(?P<tail>{_CURRENCY})?\s?(?P<after>[-)]?)"
)
_SHAPES = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[{other}'’ "
        rf"])(?:\d{{2,3}}(?P=gap))*\d{{3}}|(?=[{mark}]))"
        rf"(?:[{mark}](?P<part>\d+))?"
    )
    for mark, other in (".,", ",.")
}
_NUMERIC_DATE = re.compile(
    r"(\d{1,4})([./-])(\d{1,2})\2(\d{4}|\d{1,2})(?: (\d\d?):(\d\d)(?::(\d\d))?)?"
)
_MONTHS = (
    "jan feb|fév|peb mar|mär apr|avr|abr may|mei|mai jun|juin jul|juil aug|agu|ago|aoû sep "
    "oct|okt nov dec|des|dez|dic|déc"
)
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[ .-]+(?P<month>[^\W\d]{3,9})[ .,-]+(?P<year>\d{4}|\d\d)")
_MONTH_FIRST = re.compile(r"(?P<month>[^\W\d]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})")
_MOST_DIGITS = 15
"""A spreadsheet keeps no more."""
_LONGEST_PLAIN = 9
"""More digits with nothing between them are an account's or a phone's number."""


class Typed(NamedTuple):
    value: Decimal | datetime
    number_format: str


@dataclass(frozen=True)
class Convention:
    decimal_mark: str = "."
    is_day_first: bool | None = None
    """None if no date tells. Those that could be either then stay text."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Convention":
        """Only what can be read in just one way has a say."""
        commas = days = 0
        for text in texts:
            if date := _NUMERIC_DATE.fullmatch(text):
                days += (12 < int(date[1]) <= 31) - (int(date[3]) > 12 and int(date[1]) <= 12)
            elif amount := _AMOUNT.fullmatch(text):
                point, comma = (bool(_SHAPES[mark].fullmatch(amount["digits"])) for mark in ".,")
                commas += comma - point or (amount["lead"] or "").startswith(("Rp", "IDR"))
        # Where a comma marks decimals, days come first.
        return cls("," if commas > 0 else ".", days > 0 if days else commas > 0 or None)

    def typed(self, text: str) -> Typed | None:
        return self._date(text) or self._number(text) if len(text) < 40 else None

    def is_unclear_date(self, text: str) -> bool:
        return (
            self.is_day_first is None
            and not self._date(text)
            and bool(Convention(".", True)._date(text))
        )

    def _number(self, text: str) -> Typed | None:
        amount = _AMOUNT.fullmatch(text)
        if not amount or not (shape := _SHAPES[self.decimal_mark].fullmatch(amount["digits"])):
            return None
        signs = amount["before"] + amount["inner"] + amount["after"]
        whole, part = re.sub(r"\D", "", shape["whole"]), shape["part"] or ""
        currency = amount["lead"] or amount["tail"]
        is_plain = not (shape["gap"] or part or currency)
        if (len(signs) > 1 or signs in ("(", ")")) and signs != "()":
            return None
        if len(whole + part) > (_LONGEST_PLAIN if is_plain else _MOST_DIGITS) or (
            signs == "+" and is_plain and len(whole) > 6
        ):
            return None
        value = Decimal(f"{'-' * (signs not in ('', '+'))}{whole or 0}.{part or 0}")
        shown = (
            ("#,##0" if shape["gap"] else "0")
            + f".{'0' * len(part)}" * bool(part)
            + "%" * bool(amount["percent"])
        )
        if currency:
            shown = f'"{currency}"{shown}' if amount["lead"] else f'{shown} "{currency}"'
        value = value.quantize(Decimal(1).scaleb(-len(part))).scaleb(-2 * bool(amount["percent"]))
        return Typed(value, f"{shown};({shown})" if signs == "()" else shown)

    def _date(self, text: str) -> Typed | None:
        with suppress(ValueError):
            if found := _NUMERIC_DATE.fullmatch(text):
                return self._numeric_date(found)
            found = _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
            names = enumerate(_MONTHS.split(), 1)
            if found and (
                month := next((n for n, it in names if re.match(it, found["month"].lower())), 0)
            ):
                shown = "d mmm yyyy" if text[0].isdigit() else "mmm d, yyyy"
                return Typed(datetime(_year(found["year"]), month, int(found["day"])), shown)
        return None

    def _numeric_date(self, found: re.Match[str]) -> Typed | None:
        first, gap, second, third, *time = found.groups()
        if len(first) == 4:
            order, (year, month, day) = "yyyy mm dd", (first, second, third)
        elif (
            len(first) > 2
            or len(third) == 1
            or (len(third) == 2 and gap != "/" and len(first + second) < 4)
        ):
            return None  # Such as a section's or a version's number.
        elif self.is_day_first or gap == "." or (self.is_day_first is None and first == second):
            order, (day, month, year) = "dd mm yyyy", (first, second, third)
        elif self.is_day_first is None:
            return None
        else:
            order, (month, day, year) = "mm dd yyyy", (first, second, third)
        hour, minute, seconds = (int(it or 0) for it in time)
        shown = order.replace(" ", f"\\{gap}") + " hh:mm" * bool(time[0]) + ":ss" * bool(time[2])
        return Typed(datetime(_year(year), int(month), int(day), hour, minute, seconds), shown)


def _year(digits: str) -> int:
    """Two digits as Excel takes them. It has no dates before 1900."""
    year = int(digits) if len(digits) > 2 else int(digits) + (2000 if int(digits) < 30 else 1900)
    if year < 1900:
        raise ValueError(year)
    return year
