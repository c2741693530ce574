"""A printed number, with each way in which it can be read."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from lembar.office.values.currencies import SIGN, currency_of
from lembar.office.values.printed import LONGEST_VALUE, FormattedValue, plain

DEBITS, CREDITS = ("DB", "DR", "D", "S"), ("CR", "KR", "C", "K", "H")
_MOST_DIGITS = 15
"""A spreadsheet keeps no more."""

_LONGEST_SECTION_OR_TIME = 4
"""In digits, as in `10.30`."""
_AMOUNT = re.compile(
    rf"(?P<before>[-+(]?) ?(?:(?P<lead>{SIGN}\.?|%) ?(?P<inner>[-+(]?) ?)?"
    r"(?P<digits>[0-9](?:[0-9.,' ٫٬]*[0-9])?|[.,][0-9]+)(?:[.,]--?)?"
    rf"(?P<close>\)?) ?(?P<tail>{SIGN}\.?|%)? ?(?P<after>[-+)]?)"
    r"(?: ?(?P<side>D[BbRr]|C[Rr]|KR|[DCKSH])\.?)?"
)
_SHAPES = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ٬])(?:\d{{3}}(?P=gap))*\d{{3}}"
        rf"{indian}|(?=[{mark}]))(?:[{mark}٫](?P<part>\d+))?"
    )
    for mark, other, indian in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}


class ParsedDigits(NamedTuple):
    whole: str
    part: str
    is_grouped: bool


@dataclass(frozen=True)
class Amount:
    digits: str
    readings: dict[str, ParsedDigits]
    """By the decimal mark."""
    signs: str
    lead: str
    tail: str
    """A currency's sign, or a percent sign."""
    side: str
    """Of an account: debit or credit, as it is printed."""

    @property
    def currency(self) -> str:
        return currency_of(self.lead or self.tail)

    @property
    def is_percentage(self) -> bool:
        return "%" in (self.lead, self.tail)

    @property
    def is_negative(self) -> bool:
        return self.signs in ("-", "()") or self.side.upper() in DEBITS

    @property
    def is_bare(self) -> bool:
        return not (self.lead or self.tail or self.side)

    @property
    def mark(self) -> str | None:
        """The decimal mark that it takes, if it can be read with only one."""
        return next(iter(self.readings)) if len(self.readings) == 1 else None

    @property
    def is_ambiguous(self) -> bool:
        """As `1.250` is."""
        return len(set(self.readings.values())) > 1

    @property
    def shows_decimal_mark(self) -> bool:
        """Whether it shows the decimal mark. `1.2` may be a section, and `10.30` a time."""
        if not self.mark:
            return False
        whole, part, is_grouped = self.readings[self.mark]
        is_long = len(whole + part) > _LONGEST_SECTION_OR_TIME
        return is_grouped or not self.is_bare or whole in ("", "0") or is_long

    def typed(self, mark: str) -> FormattedValue | None:
        whole, part, is_grouped = self.readings[mark]
        if len((whole + part).lstrip("0")) > _MOST_DIGITS:
            return None
        sign = "-" if self.is_negative else ""
        exponent = -2 if self.is_percentage else 0
        value = Decimal(f"{sign}{whole or 0}.{part}e{exponent}")
        shown = "#,##0" if is_grouped else "0"
        if part:
            shown += "." + "0" * len(part)
        if self.is_percentage:
            shown += "%"
        elif self.lead or self.tail:
            shown = f'"{self.lead}"{shown}' if self.lead else f'{shown} "{self.tail}"'
        if self.side:
            labelled = f'{shown} "{self.side}"'
            return FormattedValue(
                value, f"{shown};{labelled}" if self.is_negative else f"{labelled};-{shown}"
            )
        return FormattedValue(value, f"{shown};({shown})" if self.signs == "()" else shown)


@lru_cache(maxsize=4096)
def amount_in(text: str) -> Amount | None:
    found = _AMOUNT.fullmatch(plain(text)) if len(text) <= LONGEST_VALUE else None
    if not found:
        return None
    parts = found.groupdict("")
    signs = "".join(parts[it] for it in ("before", "inner", "close", "after"))
    if signs not in ("", "+", "-", "()") or (parts["lead"] and parts["tail"]):
        return None
    # Two signs may contradict each other, and "65+" is an age group.
    if (signs and parts["side"]) or (parts["after"] == "+" and parts["digits"].isdigit()):
        return None
    readings = {
        mark: ParsedDigits(
            re.sub(r"\D", "", it["whole"]),
            it["part"] or "",
            not it["whole"].isdigit() and bool(it["whole"]),
        )
        for mark, shape in _SHAPES.items()
        if (it := shape.fullmatch(parts["digits"]))
    }
    if not readings:
        return None
    return Amount(parts["digits"], readings, signs, parts["lead"], parts["tail"], parts["side"])
