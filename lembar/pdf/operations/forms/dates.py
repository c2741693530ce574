"""A date or time as a person wrote it, in the pattern that a field asks for, such as `dd/mm/yyyy`.

A viewer's own reading rolls 31 February over into March, and makes up what is missing.
"""

import re
from collections.abc import Iterable, Set
from datetime import datetime

from lembar.base.messages import _
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.reading.calendar_words import SHORT_NAME, month_named
from lembar.pdf.reading.cldr import FULL_MONTHS, WEEKDAYS
from lembar.pdf.reading.search.matcher import fold

_TOKEN = re.compile(r"m{1,4}|d{1,4}|yyyy|yy|HH?|hh?|MM?|ss?|tt?")
_DATE_PART = re.compile(r"m{1,4}|(?<!d)dd?(?!d)|yyyy|yy")
_TIME = re.compile(r"T?(\d\d?)[:h](\d\d)(?::(\d\d))?\s*(?:([ap])\.?(?:m\.?)?)?$", re.IGNORECASE)
_YEAR_LAST = re.compile(r"\s*(\d\d?)\D+(\d\d?)\D+(?:\d\d|\d{4})\b")
_WORD = re.compile(r"[^\W\d_]{3,}")
"""Shorter ones only join the parts: 5th, de, 年."""
_WEEKDAYS = fold("|".join(["", *(name for names in WEEKDAYS.values() for name in names)]))
_LAST_MONTH = 12
_LEAP_YEAR = 2000
"""Stands for a year or a century that the field does not show."""
_FIRST_YEAR = 1000
_NOON = 12


def orders_shown(dates: Iterable[str]) -> set[str]:
    """`dmy` if one of them can only be day first, and `mdy` if one can only be month first."""
    pairs = [(int(it[1]), int(it[2])) for it in map(_YEAR_LAST.match, dates) if it]
    return {
        "dmy" if first > second else "mdy"
        for first, second in pairs
        if min(first, second) <= _LAST_MONTH < max(first, second)
    }


def read_date(typed: str, pattern: str, column_orders: Set[str]) -> datetime:
    """`column_orders` is what the other dates of its column show."""
    clock = _TIME.search(typed)
    written = typed[: clock.start()] if clock else typed
    if not clock and re.search("[Hh]", pattern):
        raise _not_in_pattern(pattern)
    parts = _parts(written, pattern, column_orders)
    if any(token[0] not in parts for token in _DATE_PART.findall(pattern)):
        raise _not_in_pattern(pattern)
    year = int(parts.get("y", _LEAP_YEAR))
    if year < _FIRST_YEAR and ("yyyy" in pattern or len(parts["y"]) != len("yy")):
        raise InvalidFieldValue(
            _("The year needs all four digits. Write the date as {pattern}.", pattern=pattern)
        )
    if year < _FIRST_YEAR:
        year += _LEAP_YEAR
    try:
        return datetime(
            year,
            int(parts.get("m", 1)),
            int(parts.get("d", 1)),
            *(_time_of(clock) if clock else (0, 0, 0)),
        )
    except (ValueError, OverflowError):
        message = _("There is no such date or time. Write it as {pattern}.", pattern=pattern)
        raise InvalidFieldValue(message) from None


def write_date(moment: datetime, pattern: str) -> str:
    """The names are English, as a form's scripts read no others."""
    month, weekday = FULL_MONTHS["en"][moment.month - 1], WEEKDAYS["en"][moment.weekday()]
    half = "am" if moment.hour < _NOON else "pm"
    words = {"mmmm": month, "mmm": month[:SHORT_NAME], "dddd": weekday, "ddd": weekday[:SHORT_NAME]}
    words |= {"yyyy": str(moment.year), "tt": half, "t": half[0]}
    numbers = {"y": moment.year % 100, "m": moment.month, "d": moment.day, "H": moment.hour}
    numbers |= {"h": moment.hour % 12 or 12, "M": moment.minute, "s": moment.second}

    def written(match: re.Match[str]) -> str:
        token = match[0]
        return words.get(token) or str(numbers[token[0]]).zfill(len(token))

    return _TOKEN.sub(written, pattern)


def _parts(written: str, pattern: str, column_orders: Set[str]) -> dict[str, str]:
    """The digits of the day, month and year, by their first letters."""
    tokens = _DATE_PART.findall(pattern)
    order, numbers = "".join(it[0] for it in tokens), re.findall(r"\d{1,9}", written)
    if len(numbers) == 1 and len(numbers[0]) == len("".join(tokens)) and "mmm" not in pattern:
        digits = re.fullmatch("".join(f"({'.' * len(it)})" for it in tokens), numbers[0])
        return dict(zip(order, digits.groups() if digits else (), strict=False))
    if month := _month_in(written, pattern):
        order = order.replace("m", "") if "mmm" in pattern and len(numbers) < len(order) else "dy"
    elif len(numbers) == len("dmy"):
        order = _order_of(written, numbers, pattern, column_orders)
    parts = {"m": str(month)} if month else {}
    if year := next((it for it in numbers if len(it) == len("yyyy")), None):
        numbers.remove(year)
        parts["y"], order = year, order.replace("y", "")
    if month and year:
        order = "d" if numbers else ""
    if len(numbers) != len(order):
        raise _not_in_pattern(pattern)
    return parts | dict(zip(order, numbers, strict=True))


def _month_in(written: str, pattern: str) -> int | None:
    words = [it for it in _WORD.findall(written) if it.lower() not in ("feira", "del")]
    if words and f"|{fold(words[0])}" in _WEEKDAYS and (words[1:] or not month_named(words[0])):
        del words[0]
    month = month_named(words[0]) if len(words) == 1 else None
    if words and not month:
        raise _not_in_pattern(pattern)
    return month


def _order_of(written: str, numbers: list[str], pattern: str, column_orders: Set[str]) -> str:
    own = "".join(it[0] for it in _DATE_PART.findall(pattern))
    has_own_marks = set(re.findall(r"[./-]", written)) <= set(pattern)
    is_year_last = len(numbers[-1]) == len("yyyy")
    if len(numbers[0]) == len("yyyy"):
        return "ymd"
    if own == "ymd" and "yyyy" not in pattern and has_own_marks and not is_year_last:
        return own
    if own != "ymd" or is_year_last:
        shown = orders_shown([written]) or column_orders
        if len(shown) == 1 or int(numbers[0]) == int(numbers[1]):
            return min(shown, default="dmy")
        # Those who put the month first do not write dots.
        may_be_month_first = has_own_marks or "." not in written
        if not shown and (own == "dmy" or (own == "mdy" and may_be_month_first)):
            return own
    message = _(
        "The day and the month could be either way round. Write the date year first, as in "
        "2026-03-14, or name the month."
    )
    raise InvalidFieldValue(message)


def _time_of(clock: re.Match[str]) -> tuple[int, int, int]:
    hours, minutes, seconds, half = clock.groups()
    hour = int(hours)
    if half and hour <= _NOON:
        hour %= _NOON
        if half.lower() == "p":
            hour += _NOON
    return hour, int(minutes), int(seconds or 0)


def _not_in_pattern(pattern: str) -> InvalidFieldValue:
    return InvalidFieldValue(_("The field takes only the format {pattern}.", pattern=pattern))
