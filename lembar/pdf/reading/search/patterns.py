"""Kinds of personal data in plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from lembar.base.messages import _
from lembar.pdf.reading.search import identifiers
from lembar.pdf.reading.search.identifiers import Span

Pattern = Literal["email", "phone", "card", "account", "iban", "identity"]

PATTERN_LABELS = {
    "email": _("E-mail addresses"),
    "phone": _("Phone numbers"),
    "card": _("Card numbers"),
    "account": _("Account numbers"),
    "iban": _("IBANs"),
    "identity": _("Identity numbers"),
}
UNMISTAKABLE: frozenset[Pattern] = frozenset(("email", "iban"))
"""Those that unrelated words and figures do not make up by standing side by side."""
LABELLED: frozenset[Pattern] = frozenset(("account", "identity"))
"""Those that are known by the words before them, or over them."""

# Each stands for one character, so that places in the text stay as they are.
_PLAIN = str.maketrans("\x02\ufffe\xad‐‑‒–−\xa0\u2009\u202f\t＠", "--------    @")
_WRAP = r"(?:\r?\n)?"
_LABEL = rf"\w++(?:-++{_WRAP}\w++)*+"
_EMAIL = re.compile(
    rf"(?<![\w.%+'-])(?:[\w%+']|[.-](?:\r?\n(?=[a-z]))?){{1,64}}+{_WRAP}@{_WRAP}"
    rf"{_LABEL}(?:\.(?:\r?\n(?=[a-z]))?{_LABEL})+(?<=[^\W\d_]{{2}})"
)

_DIGIT = r"(?:(?:[ .()/-]{0,3}|[).-]?\s{1,3})\d)"
_DIGIT_ON_THE_LINE = r"(?:(?:[ .()/-]{0,2}|-\r?\n)\d)"
_GAP = r"(?:[.-]\s{0,2}|\s{1,2}| - )"
_NOT_A_DATE = r"(?!\d\d?[./-]\d\d?[./-](?:19|20)\d\d(?!\d))"
_PHONE = re.compile(
    r"(?<![\d+])(?<!\d[.,/-])(?:"
    rf"\(?(?:\+ ?|00)[1-9]{_DIGIT}{{7}}{_DIGIT_ON_THE_LINE}{{0,7}}"  # international
    rf"|(?:1 ?)?\((?!(?:19|20)\d\d\))\d{{2,5}}\)(?=\s*-?\d{{3}}){_DIGIT}{{6}}"  # area code
    rf"{_DIGIT_ON_THE_LINE}{{0,3}}"
    rf"|{_NOT_A_DATE}\(?0[1-9]{_DIGIT}{{7}}{_DIGIT_ON_THE_LINE}{{0,4}}"  # trunk prefix
    rf"|(?:1{_GAP})?\d{{3}}{_GAP}\d{{3}}{_GAP}\d{{4}}|[2-9]\d{{9}}"  # North America
    r"|[6-9]\d{4}[ -]\d{5}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}"  # mobiles in India and China
    r"|[2-9]\d\d-\d{4}"  # local
    r")(?!\d)"
)
# What gives away a row of a table, or a date and a time.
_FIGURES = re.compile(r"\s\d\s\d\s|^\d{3} \d{3}\s*\n(?:19|20)\d\d$|/(?:19|20)\d\d\s")

_CARD_GAP = r"(?:[ .-]\s{0,2}|\s{1,3})"
_CARD_START = re.compile(r"(?<!\d)(?!20\d\d\W+(?:19|20)\d\d)[2-6]\d{3}")
_CARD_SHAPES = tuple(
    re.compile(shape.replace("_", _CARD_GAP) + r"(?!\d)")
    for shape in (
        r"\d{13,19}",
        r"\d{4}_\d{4}_\d{4}_\d{4}_\d{3}",
        r"\d{4}_\d{4}_\d{4}_\d{1,4}",
        r"\d{4}_\d{6}_\d{4,5}",
    )
)


def find_pattern(pattern: Pattern, text: str) -> Iterator[Span]:
    return _FINDERS[pattern](text.translate(_PLAIN))


def _emails(text: str) -> Iterator[Span]:
    if "@" in text:
        yield from (found.span() for found in _EMAIL.finditer(text))


def _phones(text: str) -> Iterator[Span]:
    position = 0
    while found := _PHONE.search(text, position):
        is_phone = not found[0][0].isdigit() or not _FIGURES.search(found[0])
        position = found.end() if is_phone else found.start() + 1
        if is_phone:
            yield found.span()


def _cards(text: str) -> Iterator[Span]:
    for start in _CARD_START.finditer(text):
        shaped = (shape.match(text, start.start()) for shape in _CARD_SHAPES)
        if card := next((found for found in shaped if found and _passes_luhn(found[0])), None):
            yield card.span()


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdecimal()]
    doubled = (sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


_FINDERS: dict[Pattern, Callable[[str], Iterator[Span]]] = {
    "email": _emails,
    "phone": _phones,
    "card": _cards,
    "account": identifiers.accounts,
    "iban": identifiers.ibans,
    "identity": identifiers.identities,
}
