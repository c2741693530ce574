"""Currencies, by their codes, symbols and names."""

import re

from lembar.pdf.reading.cldr import CURRENCIES, DECIMALS

_SIGNS = CURRENCIES | {
    "US$": "USD",
    "S$": "SGD",
    "C$": "CAD",
    "AU$": "AUD",
    "RP": "IDR",
    "Fr": "CHF",
    "RMB": "CNY",
    "元": "CNY",
    "円": "JPY",
    "원": "KRW",
    "TL": "TRY",
    "KD": "KWD",
    "руб": "RUB",
    "đ": "VND",
}
_NAMES = {"rupiah": "IDR", "yen": "JPY", "euro": "EUR", "euros": "EUR", "dollars": "USD"}
_WRITTEN_WITH_A_POINT = ("USD", "GBP", "CHF", "INR", "CNY", "AUD", "CAD", "SGD", "MYR", "MXN")

SIGN = rf"(?:{'|'.join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))})"
_IN_A_HEADING = re.compile(rf"(?<![^\W\d])(?:{SIGN}|(?i:{'|'.join(_NAMES)}))(?![^\W\d])")
_SCALED = re.compile(
    r"\b(?:m[iy]l+[iy]\w+|billion\w*|trill?iu?o?n\w*|thousands?|juta\w*|ribu\w*|mio|mrd|mn|bn|m|k)\b"
    r"|000|%|/ ?\w",
    re.IGNORECASE,
)


def currency_of(sign: str) -> str:
    """Its code, or nothing."""
    return _SIGNS.get(sign.rstrip(".")) or _NAMES.get(sign.lower(), "")


def currency_named_in(heading: str) -> str:
    """Nothing for millions and rates, which have as many decimals as they like."""
    found = _IN_A_HEADING.search(heading)
    # "DA" is also a Portuguese word, and "DT" an abbreviation of "date".
    if not found or _SCALED.search(heading) or found[0] in ("DA", "DT"):
        return ""
    return currency_of(found[0])


def usual_decimals(currency: str) -> int:
    return DECIMALS.get(currency, 2)


def has_decimal_point(currency: str) -> bool:
    """At home. So `$3.499` may well be the price of a gallon."""
    return currency in _WRITTEN_WITH_A_POINT
