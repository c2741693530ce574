"""A cell's number or date as its format shows it (ECMA-376, 18.8.31).

xlfmt does the formatting. It knows only American English, so the language is settled here.
"""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal

from xlfmt import format_value

from lembar.base.messages import pgettext
from lembar.pdf.reading.calendar_words import SHORT_NAME
from lembar.pdf.reading.cldr import FULL_MONTHS, WEEKDAYS

DateOrTime = datetime | time | timedelta

_LITERAL = re.compile(r'("[^"]*"|[\\_*].|\[[^\]]*\])')
"""Quoted, escaped or bracketed text. A format split by it has these at its odd indices."""
_LOCALE = re.compile(r"\[\$([^-\]]*)-([^\]]*)\]")
"""`[$€-407]`: a currency's symbol, and a locale."""
_MONTH_OR_DAY_NAME = re.compile(r"(?<!m)m{3,4}(?!m)|d{3,}", re.IGNORECASE)
_DOT_BETWEEN_PARTS = re.compile(r"\.(?!0)")
_LANGUAGES = {0x07: "de", 0x09: "en", 0x0A: "es", 0x0C: "fr", 0x13: "nl", 0x16: "pt", 0x21: "id"}
"""By the low ten bits of a Windows locale's number."""
_LANGUAGE_BITS, _CALENDAR_SHIFT, _LAST_GREGORIAN = 0x3FF, 16, 2
_SYSTEM_DATE = re.compile(r"\[\$-(?:F800|x-sysdate)\]", re.IGNORECASE)
_ERA = re.compile(r"[gbe]", re.IGNORECASE)
_MARKS, _MASKED_MARKS = ",.", "\ue000\ue001"
_SIGNIFICANT_DIGITS = 15


def format_number(number: float, code: str) -> str:
    """A workbook does not hold its separators, so they are those of the page's language."""
    if code in ("General", "@", ""):
        # What Excel leaves off here depends on the column's width, and is no choice of format.
        text = str(number) if isinstance(number, int) else f"{number:.{_SIGNIFICANT_DIGITS}g}"
    else:
        mask = str.maketrans(_MARKS, _MASKED_MARKS)
        code = _LOCALE.sub(r'"\1"', code)
        pieces = _LITERAL.split(code)
        pieces[1::2] = [it if it[0] == "[" else it.translate(mask) for it in pieces[1::2]]
        text = format_value(_as_stored(number), "".join(pieces))
    sample = pgettext("how a number is written", "1,234.5").translated()
    local = ".," if sample.endswith(",5") else _MARKS
    return " ".join(text.translate(str.maketrans(_MARKS + _MASKED_MARKS, local + _MARKS)).split())


def rounded_as_shown(number: float, code: str) -> Decimal:
    """With the fewest decimals that the format shows alike."""
    stored, shown = _as_stored(number), format_number(number, code)
    for decimals in range(max(-int(stored.as_tuple().exponent), 0)):
        rounded = stored.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
        if format_number(float(rounded), code) == shown:
            return rounded
    return stored


def format_date_or_time(moment: DateOrTime, code: str) -> str | None:
    """None where that depends on the reader's computer, or on an unknown language or calendar."""
    pieces = _LITERAL.split(_LOCALE.sub("", code))
    language, bare = _language_of(code), "".join(pieces[::2])
    if isinstance(moment, datetime):
        is_foreign = language is None or (
            _MONTH_OR_DAY_NAME.search(bare) and language not in FULL_MONTHS
        )
        if is_foreign or _ERA.search(bare) or _SYSTEM_DATE.search(code):
            return None
        pieces[::2] = [
            _MONTH_OR_DAY_NAME.sub(
                lambda it: _month_or_day_name(it[0], moment, str(language)), piece
            )
            if language != "en"
            else piece
            for piece in pieces[::2]
        ]
    # xlfmt takes every bare dot for the start of a second's decimals.
    pieces[::2] = [_DOT_BETWEEN_PARTS.sub(r"\\.", piece) for piece in pieces[::2]]
    if isinstance(moment, timedelta):
        sign = "-" if moment < timedelta() else ""
        return sign + str(format_value(abs(moment) / timedelta(days=1), "".join(pieces))).strip()
    return str(format_value(moment, "".join(pieces))).strip()


def _as_stored(number: float) -> Decimal:
    return Decimal(number if isinstance(number, int) else f"{number:.{_SIGNIFICANT_DIGITS}g}")


def _language_of(code: str) -> str | None:
    """Of a tag such as `[$-421]` or `[$-id-ID]`. None if it asks for another calendar."""
    tag = _LOCALE.search(code)
    if tag is None:
        return "en"
    if not re.fullmatch(r"[\da-fA-F]{3,8}", tag[2]):
        return None if "," in tag[2] else tag[2].partition("-")[0].lower()
    number = int(tag[2], 16)
    calendar = (number >> _CALENDAR_SHIFT) & 0xFF
    if calendar > _LAST_GREGORIAN:
        return None
    return _LANGUAGES.get(number & _LANGUAGE_BITS, "")


def _month_or_day_name(token: str, moment: datetime, language: str) -> str:
    is_month = token[0] in "mM"
    name = (
        FULL_MONTHS[language][moment.month - 1]
        if is_month
        else WEEKDAYS[language][moment.weekday()]
    )
    # The French for June and July begin alike.
    length = SHORT_NAME + 1 if name.startswith("jui") else SHORT_NAME
    return f'"{name if len(token) > SHORT_NAME else name[:length]}"'
