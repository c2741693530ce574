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
NUMBERS: frozenset[Pattern] = frozenset(("phone", "card"))
"""Those that are known only by their digits."""

# Each stands for one character, so that places in the text stay as they are.
_PLAIN = str.maketrans("\x02\ufffe\xad‐‑‒–−\xa0\u2009\u200a\u202f\t＠", "--------     @")
_WRAP = r"(?:\r?\n)?"
_LABEL = rf"\w++(?>-++{_WRAP}\w++)*+"
_DOT = rf"(?:{_WRAP}\.|\.-?\r?\n(?=[a-z]))"
_EMAIL = re.compile(
    rf"(?<![\w.%+'-])(?>[._-]\r?\n(?=[a-z\d])|\r?\n\.(?=[a-z])|[\w%+'.-]){{1,64}}+{_WRAP}@{_WRAP}"
    # A narrow cell breaks an address anywhere. Before its first dot, it cannot have ended.
    rf"{_LABEL}(?:\r?\n(?=[a-z]){_LABEL})?(?:{_DOT}{_LABEL})*{_DOT}[^\W\d_]{_WRAP}[^\W\d_]\w*+"
)

_DIGIT = r"(?:(?:[ .()/-]{0,3}|[).-]?\s{1,3}|-?\r?\n-)\d)"
_DIGIT_ON_THE_LINE = r"(?:(?:[ .()/-]{0,2}|-\r?\n)\d)"
_GAP = r"(?:[.-]\s{0,2}|\s{1,2}| - |-?\r?\n-)"
_NOT_A_DATE = r"(?!\d\d?[./-]\d\d?[./-](?:19|20)\d\d(?!\d))"
_PHONE = re.compile(
    r"(?<![\d+])(?<!\d[.,/-])(?:"
    rf"\(?(?:\+ ?|00)[1-9]{_DIGIT}{{7}}{_DIGIT_ON_THE_LINE}{{0,7}}"  # international
    rf"|(?:1 ?)?\((?!(?:19|20)\d\d\))\d{{2,5}}\)(?=\s*-?\d{{3}}){_DIGIT}{{6}}"  # area code
    rf"{_DIGIT_ON_THE_LINE}{{0,3}}"
    rf"|{_NOT_A_DATE}\(?0[1-9]{_DIGIT}{{7}}{_DIGIT_ON_THE_LINE}{{0,4}}"  # trunk prefix
    rf"|(?:1{_GAP})?\d{{3}}{_GAP}\d{{3}}{_GAP}\d{{4}}|[2-9]\d{{9}}"  # North America
    rf"|[6-9]\d{{4}}(?: |-{_WRAP})\d{{5}}"  # mobiles in India
    rf"|1[3-9]\d(?:(?:-?{_WRAP}| )\d{{4}}){{2}}"  # mobiles in China
    rf"|[2-9]\d\d-{_WRAP}\d{{4}}"  # local
    r")(?!\d)"
)
# What gives away a row of a table, or a date and a time.
_FIGURES = re.compile(r"\s\d\s\d\s|^\d{3} \d{3}\s*\n(?:19|20)\d\d$|/(?:19|20)\d\d\s")
_FULL_PHONE = 10
"""Digits. A number with fewer at the end of a line may well go on."""
_REST_OF_PHONE = re.compile(r"-? ?\r?\n-?\d{2,5}(?:[ -]\d{2,4})?(?!\w|[.,/:-]\d)")
_PLAINLY_ONE = re.compile(r"[+(]|0\d{2,}[ .-]\d|[\d ]*-|\d{4} \d{4}|\d{4}\s+\d{4} \d{4}")

_CARD_GAP = r"(?:[ .-]\s{0,2}|\s{1,3}|-?\r?\n-)"
_CARD_START = re.compile(r"(?<!\d)(?!20\d\d\W+(?:19|20)\d\d)[2-6]\d{3}")
_CARD_SHAPES = tuple(
    re.compile(shape.replace("_", _CARD_GAP) + r"(?!\d)")
    for shape in (
        r"\d{13,19}",
        r"\d{4}_\d{4}_\d{4}_\d{4}[ .-]\d{3}",
        r"\d{4}_\d{4}_\d{4}_\d{1,4}",
        r"\d{4}_\d{6}_\d{4,5}",
        # Broken anywhere, unless the two lines are part of a column of figures.
        r"(?<!\d\n)(?=(?:(?:-?\r?\n)?\d){15,16}(?!\r?\n?\d))\d+-?\r?\n\d+",
    )
)


def find_pattern(pattern: Pattern, text: str) -> Iterator[Span]:
    return _FINDERS[pattern](text.translate(_PLAIN))


def is_plainly_one_number(text: str) -> bool:
    """Whether a phone or card number over two lines could not be two cells of a column."""
    return text.count("\n") < 2 and bool(_PLAINLY_ONE.match(text.translate(_PLAIN)))


def _emails(text: str) -> Iterator[Span]:
    if "@" in text:
        yield from (found.span() for found in _EMAIL.finditer(text))


def _phones(text: str) -> Iterator[Span]:
    position = 0
    while found := _PHONE.search(text, position):
        start, end = found.span()
        if (text[start].isdigit() and _FIGURES.search(found[0])) or _cuts_into_another(found):
            position = start + 1
            continue
        is_short = sum(map(str.isdecimal, found[0])) < _FULL_PHONE and text[start] in "+(0"
        rest = _REST_OF_PHONE.match(text, end) if is_short else None
        position = rest.end() if rest and not _PHONE.match(text, _line_after(text, end)) else end
        yield start, position


def _cuts_into_another(phone: re.Match[str]) -> bool:
    """Figures at the end of one line, with the first groups of a number that starts the next."""
    if "\n" not in phone[0]:
        return False
    other = _PHONE.match(phone.string, phone.start() + phone[0].rindex("\n") + 1)
    return other is not None and other.end() > phone.end()


def _line_after(text: str, place: int) -> int:
    return text.index("\n", place) + 1


def _cards(text: str) -> Iterator[Span]:
    done = 0
    for start in _CARD_START.finditer(text):
        if start.start() < done:
            continue
        shaped = (shape.match(text, start.start()) for shape in _CARD_SHAPES)
        if card := next((found for found in shaped if found and _passes_luhn(found[0])), None):
            yield card.span()
            # One that wraps may be chance, and overlap the real one.
            done = done if "\n" in card[0] else card.end()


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
