"""A printed date, with each way in which it can be read."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache

from lembar.office.values.printed import LONGEST_VALUE, FormattedValue, folded, plain
from lembar.pdf.reading.cldr import MONTHS

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = "dMy", "Mdy", "yMd"

_YEARS = range(1900, 2200)
"""Excel has no earlier ones, and later ones are of another calendar."""
_LAST_SHORT_YEAR = 29
"""As Excel takes two digits: 29 is 2029, and 30 is 1930."""
_ALSO_IN_USE = {
    "id": {"peb": 2, "pebruari": 2, "ags": 8, "agt": 8, "agst": 8, "nop": 11, "nopember": 11},
    "de": {"mrz": 3, "maerz": 3},
}

_TIME = (
    r"(?:(?:,? |t)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: ?(?P<half>[ap])m)?)?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_NAME = r"(?P<name>[^\d\s.,/-]{2,}(?: ال\w+)?)\.?"
_NUMERIC = re.compile(rf"(\d{{4}}|\d\d?)([./-])(\d\d?)\2(\d{{4}}|\d\d?){_TIME}")
_EAST_ASIAN = re.compile(rf"(\d{{4}}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]{_TIME}")
_DAY_AND_NAME = re.compile(
    rf"{_DAY}(?:\. ?|[ /-]|(?=[a-z]{{3}}\d))(?:de |of )?{_NAME}(?:,? |[/-]|)(?:del? )?"
    rf"(?P<year>\d{{4}}|\d\d){_TIME}"
)
_NAME_AND_DAY = re.compile(rf"{_NAME}[ -]{_DAY}(?:, ?|[ -])(?P<year>\d{{4}}){_TIME}")


@dataclass(frozen=True)
class PrintedDate:
    readings: dict[str, FormattedValue]
    """By the order of its parts. None at all if it only has the shape of a date."""
    separator: str = ""
    """Between its parts, if they are all numbers."""
    has_short_year: bool = False
    languages: frozenset[str] = frozenset()
    """Those that have its month's name."""

    @property
    def order(self) -> str | None:
        """The one that it shows the document to use."""
        orders = self.readings.keys() - {YEAR_FIRST}
        return orders.pop() if self.separator and len(orders) == 1 else None


@lru_cache(maxsize=4096)
def date_in(text: str) -> PrintedDate | None:
    if len(text) > LONGEST_VALUE or not any(map(str.isdecimal, text)):
        return None
    text = plain(text).lower()
    if found := _NUMERIC.fullmatch(text):
        return _numeric(found)
    if found := _EAST_ASIAN.fullmatch(text):
        return PrintedDate(
            _reading(YEAR_FIRST, found, found[1], found[2], found[3], r"yyyy\-mm\-dd")
        )
    text = folded(text)
    found = _DAY_AND_NAME.fullmatch(text) or _NAME_AND_DAY.fullmatch(text)
    if not found or not (months := _months().get(found["name"])):
        return None
    if len(numbers := set(months.values())) > 1:
        return None
    order, shown = (DAY_FIRST, "d mmm yyyy") if text[0].isdigit() else (MONTH_FIRST, "mmm d, yyyy")
    readings = _reading(order, found, found["year"], str(numbers.pop()), found["day"], shown)
    return PrintedDate(readings, "", len(found["year"]) == 2, frozenset(months))


def _numeric(found: re.Match[str]) -> PrintedDate | None:
    first, separator, second, third = found.groups()[:4]
    is_short = len(first) < 4 and len(third) < 4
    if is_short and (len(third) == 1 or (separator != "/" and len(first + second) < 4)):
        return None  # Such as a section's or a version's number.
    year = "yy" if is_short else "yyyy"
    orders = {
        DAY_FIRST: (third, second, first, f"dd mm {year}"),
        MONTH_FIRST: (third, first, second, f"mm dd {year}"),
        YEAR_FIRST: (first, second, third, f"{year} mm dd"),
    }
    readings: dict[str, FormattedValue] = {}
    for order, (years, months, days, shown) in orders.items():
        if len(years) == len(year):
            readings |= _reading(
                order, found, years, months, days, shown.replace(" ", f"\\{separator}")
            )
    return PrintedDate(readings, separator, is_short)


def _reading(
    order: str, time: re.Match[str], year: str, month: str, day: str, shown: str
) -> dict[str, FormattedValue]:
    """Empty if there is no such day."""
    full = int(year)
    if len(year) == 2:
        full += 2000 if full <= _LAST_SHORT_YEAR else 1900
    hour, minute, second = (int(time[it] or 0) for it in ("hour", "minute", "second"))
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    if time["hour"]:
        shown += " hh:mm:ss" if time["second"] else " hh:mm"
    with suppress(ValueError):
        if full in _YEARS:
            return {
                order: FormattedValue(
                    datetime(full, int(month), int(day), hour, minute, second), shown
                )
            }
    return {}


@cache
def _months() -> dict[str, dict[str, int]]:
    """For each name, its month in each language that has it."""
    months: dict[str, dict[str, int]] = {}
    for language, listed in MONTHS.items():
        own = {name: at for at, names in enumerate(listed, 1) for name in names.split("|")}
        for name, month in (own | _ALSO_IN_USE.get(language, {})).items():
            months.setdefault(folded(plain(name)), {})[language] = month
    return months
