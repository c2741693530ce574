"""From the bytes of one object to the object model.

It forgives what viewers forgive: a stray token is skipped, and what is left open is closed.
"""

import re
from types import NoneType
from typing import Any

from lembar.base import limits
from lembar.pdf.syntax.objects import Array, Dictionary, LegacyName, Name, Reference, put
from lembar.pdf.syntax.scanner import REFERENCE_TAIL, REGULAR, SPACE, STRING, string_end

_TOKEN = re.compile(
    rb"%b*+(/%b*+|\d{1,10}+%b|%b++|<<|>>|[\[\]]|%b|<[^<>]*>|\(.*|.|\Z)"
    % (SPACE, REGULAR, REFERENCE_TAIL, REGULAR, STRING),
    re.DOTALL,
)
_WHOLE_STRING = re.compile(STRING, re.DOTALL)
_COMMENT_OR_STRING = re.compile(rb"%[^\r\n]*|\(")
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_ESCAPED |= {b"\n": b"", b"\r": b"", b"\r\n": b""}
_NAME_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
_NOT_HEX = bytes(set(range(256)).difference(b"0123456789ABCDEFabcdef"))
_USUAL_REAL = re.compile(rb"-?\d{1,30}\.\d+")
_NUMBER = re.compile(rb"([+-]*)(\d{0,30})(\.\d*)?")


class _Delimiter(int):
    """Told from a number by its type."""


_OPEN_ARRAY, _OPEN_DICTIONARY, _CLOSE, _SKIP = map(_Delimiter, range(4))
_SLASH, _PARENTHESIS, _ANGLE_BRACKET, _R, _HASH, _PERCENT, _BACKSLASH = b"/(<R#%\\"
_PLAIN_NAMES = frozenset([Name])
_KEYWORDS: dict[bytes, Any] = {
    b"[": _OPEN_ARRAY,
    b"<<": _OPEN_DICTIONARY,
    b"]": _CLOSE,
    b">>": _CLOSE,
    b"": _SKIP,
    b"true": True,
    b"false": False,
    b"null": None,
}


class Parser(dict[bytes, Any]):
    """Knows each token that it has met, as a file repeats few tokens many times."""

    def __init__(self, owner: object) -> None:
        """References are to objects of `owner`."""
        super().__init__(_KEYWORDS)
        self._owner = owner

    def parse(self, body: bytes) -> Any:
        """The first object in `body`."""
        items: list[Any] = []
        enclosing: list[tuple[list[Any], int]] = []
        for value in map(self.__getitem__, _tokens(body)):
            if type(value) is not _Delimiter:
                items.append(value)
            elif value is _CLOSE:
                if enclosing:
                    outer, kind = enclosing.pop()
                    outer.append(Array(items) if kind is _OPEN_ARRAY else _dictionary(items))
                    items = outer
            elif value is not _SKIP:
                enclosing.append((items, value))
                items = []
                if len(enclosing) > limits.MAX_NESTING:
                    raise limits.too_intricate()
        for outer, kind in reversed(enclosing):
            outer.append(Array(items) if kind is _OPEN_ARRAY else _dictionary(items))
            items = outer
        return items[0] if items else None

    def __missing__(self, token: bytes) -> Any:
        value: Any
        first = token[0]
        if first == _SLASH:
            value = parse_name(token)
        elif first == _PARENTHESIS:
            value = unescape(token[1:-1])
        elif first == _ANGLE_BRACKET and len(token) > 1:
            value = parse_hex(token)
        elif token[-1] == _R and len(words := token.replace(b"\0", b" ").split()) == 3:
            value = Reference(self._owner, int(words[0]))
        else:
            value = _number(token)
        self[token] = value
        return value


def parse_name(token: bytes) -> Name:
    """A name as it is spelt in a file or a content stream, slash included."""
    if _HASH in token:
        token = _NAME_ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), token)
    try:
        return Name(token.decode())
    except UnicodeDecodeError:
        return LegacyName(token.decode("latin-1"))


def parse_hex(token: bytes) -> bytes:
    digits = token.translate(None, _NOT_HEX).decode()
    return bytes.fromhex(digits + "0" * (len(digits) % 2))


def _tokens(body: bytes) -> list[bytes]:
    if _PERCENT in body:
        body = _without_comments(body)
    tokens: list[bytes] = _TOKEN.findall(body)
    # A string too deep for the pattern has swallowed the rest.
    last = tokens[-2] if len(tokens) > 1 else b""
    if last[:1] == b"(" and not _WHOLE_STRING.fullmatch(last):
        tokens[-2:] = _tokens_one_by_one(last)
    return tokens


def _tokens_one_by_one(body: bytes) -> list[bytes]:
    tokens, position = [], 0
    while (opening := body.find(b"(", position)) >= 0:
        tokens += _TOKEN.findall(body, position, opening)
        position = string_end(body, opening) or len(body)
        tokens.append(body[opening:position])
    return tokens + _TOKEN.findall(body, position)


def _without_comments(body: bytes) -> bytes:
    kept, position = [], 0
    while found := _COMMENT_OR_STRING.search(body, position):
        if found[0] == b"(":
            end = string_end(body, found.start()) or len(body)
            kept.append(body[position:end])
        else:
            end = found.end()
            kept.append(body[position : found.start()])
        position = end
    return b"".join(kept) + body[position:]


def _dictionary(items: list[Any]) -> Dictionary:
    keys, values = items[::2], items[1::2]
    if _PLAIN_NAMES.issuperset(map(type, keys)) and NoneType not in map(type, values):
        return Dictionary(zip(keys, values))  # noqa: B905 (a keyword takes longer than the rest)
    entries = Dictionary()
    remaining = iter(items)
    for key in remaining:
        if isinstance(key, Name):
            put(entries, {key: next(remaining, None)})
    return entries


def _number(token: bytes) -> Any:
    if token.isdigit() and len(token) < 19:
        return int(token)
    if _USUAL_REAL.fullmatch(token):
        return float(token)
    found = _NUMBER.match(token)
    if not found or not found[0]:
        return None if token[:1].isalpha() else _SKIP
    sign, whole, fraction = found.groups(b"")
    digits = (b"-0" if b"-" in sign else b"0") + whole + fraction
    return float(digits) if fraction else int(digits)


def unescape(content: bytes) -> bytes:
    if _BACKSLASH not in content:
        return content
    return _ESCAPE.sub(_unescaped, content)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    if code[0] in b"01234567":
        return bytes([int(code, 8) & 0xFF])
    return _ESCAPED.get(code, code)
