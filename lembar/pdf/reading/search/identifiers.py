"""Account numbers, IBANs and identity numbers: known by a label, a shape or a check digit."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_FEWEST_DIGITS = 5
_NUMBER_WORD = r"(?:numbers?|num|nomor|n[uú]mero|nummer|no|nr|n[°º]|id|#)"
_DASH = r"(?:-?\r?\n-(?![\d.,]*[.,]\d\d\b)|-(?:\r?\n)?)"
# A group of figures is followed by the next, and not by an amount or a date.
_GROUP = r"[A-Z*•]{0,6}\d[\dA-Z*•]*+"
# One in short groups may wrap between them. A year, an amount or a date under it is not more of it.
_NEXT_LINE = (
    r"(?:(?<=[\s:]\d{3})|(?<=[\s:]\d{4})) ?\r?\n(?!(?:19|20)\d\d\b(?! \d))\d{3,6}(?!\w|[.,/:-]\d)"
)
_VALUE = (
    r"(?P<value>(?-i:(?!\d{4}-\d\d-\d\d\b|\d\d?[./-]\d\d?[./-](?:19|20)\d\d\b)"
    rf"(?:[A-Z]{{1,4}}[ -]|[*X•]{{2,}}[ -])*{_GROUP}"
    rf"(?>(?:[./]|{_DASH}){_GROUP}| {_GROUP}(?![,/]\d|\.\d\d\b(?![.-]))|{_NEXT_LINE})*+"
    r"(?:[ -][A-Z]\b(?! [a-z]))?))"
    r"(?![a-z]|,\d)"
)
_AMOUNT = re.compile(r"(?:[A-Z]{2,3} )?\d+\.\d\d|(?:19|20)\d\d[-/ ](?:(?:19|20)?\d\d)")


def _after(labels: str) -> re.Pattern[str]:
    between = rf"(?:[\s.:#=)-]{{0,4}}(?:{_NUMBER_WORD}|is|\(\w{{2,5}}\))){{0,3}}[\s.:#=)-]{{0,6}}"
    return re.compile(rf"\b(?:{labels}){between}{_VALUE}", re.IGNORECASE)


_ACCOUNT = _after(
    r"account|acct|acc|a/c|routing|sort\scode|aba|bsb|clabe|rekening|norek|rek|konto|kto|blz"
    r"|compte|cuenta|conta|conto|bankgiro|сч[её]т"
)
_LABELLED_IDENTITY = _after(
    r"ssn|social\ssecurity|national\sinsurance|nino|sin(?=\W*(?:n|:|#))|nhs|identity(?:\scard)?"
    r"|identification|id(?:\scard)?|tin|itin|ein|tfn|passport|paspor|passeport|pasaporte|reisepass"
    r"|(?:driver'?s?|driver’s|driving)\slicen[cs]e|nik|ktp|npwp|nip|kk|nric|mykad|aadhaar|pan"
    r"|dni|nie|nif|cpf|curp|bsn|pesel|personnummer|personalausweis|codice\sfiscale|снилс|инн"
)
_MONTH, _DAY = r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_SHAPED_IDENTITY = re.compile(
    r"(?<![\w-])(?:"
    rf"(?!000|666)\d{{3}}{_DASH}(?!00)\d\d{_DASH}(?!0000)\d{{4}}"  # United States
    r"|[A-CEGHJ-PR-TW-Z]{2}(?:\s{0,2}\d\d){3}\s{0,2}[A-D]"  # United Kingdom
    rf"|[1-9]\d{{5}}(?:[04][1-9]|[1256]\d|[37][01]){_MONTH}\d{{6}}"  # Indonesia: NIK
    r"|\d\d\.\d{3}\.\d{3}\.\d-\d{3}\.\d{3}"  # Indonesia: NPWP
    rf"|\d\d{_MONTH}{_DAY}{_DASH}\d\d{_DASH}\d{{4}}"  # Malaysia
    r"|[STFGM]\d{7}[A-Z]"  # Singapore
    r"|[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z]"  # India: PAN
    rf"|[1-9]\d{{5}}(?:19|20)\d\d{_MONTH}{_DAY}\d{{3}}[\dX]"  # China
    r"|\d{3}\.\d{3}\.\d{3}-\d\d"  # Brazil
    r"|(?:\d{8}|[XYZ]-?\d{7})-?[A-HJ-NP-TV-Z]"  # Spain
    r"|[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]"  # Italy
    r"|[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d"  # Mexico
    r")(?!-?\w)"
)

_IBAN = re.compile(
    r"(?<![A-Za-z\d])(?=([A-Z]{2} ?\d\d(?:[\s.-]{0,2}[A-Z\d]){11,30}))", re.IGNORECASE
)
_SHORTEST_IBAN = 15


def accounts(text: str) -> Iterator[Span]:
    return _labelled(_ACCOUNT, text)


def identities(text: str) -> Iterator[Span]:
    yield from _labelled(_LABELLED_IDENTITY, text)
    yield from (found.span() for found in _SHAPED_IDENTITY.finditer(text))


def ibans(text: str) -> Iterator[Span]:
    """ISO 13616. The check digits say where one ends, as words may follow it in the same groups."""
    for found in _IBAN.finditer(text):
        start = found.start()
        places = [at for at in range(*found.span(1)) if text[at].isalnum()]
        for length in range(_SHORTEST_IBAN, len(places) + 1):
            end, code = places[length - 1] + 1, "".join(text[at] for at in places[:length])
            if not text[end : end + 1].isalnum() and _is_iban(code):
                yield start, end


def _is_iban(code: str) -> bool:
    is_one_case = code.isupper() or (code.islower() and code[-4:].isdigit())
    if not (code.isascii() and is_one_case and 2 * sum(map(str.isdigit, code)) > len(code)):
        return False
    return int("".join(str(int(character, 36)) for character in code[4:] + code[:4])) % 97 == 1


def _labelled(expression: re.Pattern[str], text: str) -> Iterator[Span]:
    for found in expression.finditer(text):
        value = found["value"]
        digits = sum(character.isdigit() or character in "*•X" for character in value)
        if digits >= _FEWEST_DIGITS and not _AMOUNT.fullmatch(value):
            yield found.span("value")
