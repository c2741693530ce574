"""A cell's text without what only changes its look, and the value that it becomes."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

LONGEST_VALUE = 48
"""In letters. A longer cell is prose."""

_PLAIN = str.maketrans("−–‐‑’ʼ٪％（），．￥", "----''%%(),.¥", "\u200e\u200f\u061c")
_DIGIT = re.compile(r"(?![0-9])\d")


class FormattedValue(NamedTuple):
    value: Decimal | datetime
    number_format: str


def plain(text: str) -> str:
    """With ASCII digits, signs and spaces. Raised digits stay, as they call footnotes."""
    if not text.isascii():
        text = _DIGIT.sub(lambda it: str(int(it[0])), text.translate(_PLAIN))
    return " ".join(text.split())


def folded(text: str) -> str:
    """In lower case and without accents, which capitals often lack."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(it for it in letters if not unicodedata.combining(it))
