"""From the bytes of one object to pypdf's objects, many times faster than pypdf's own parser.

It forgives what viewers forgive: a stray token is skipped, and what is left open is closed.
"""

import re
from typing import Any

from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    TextStringObject,
    create_string_object,
)

from tools.core import limits
from tools.core.syntax.scanner import REFERENCE_TAIL, REGULAR, SPACE, STRING, string_end

_TOKEN = re.compile(
    rb"%b*(/%b*|\d{1,10}%b|%b+|<<|>>|[\[\]]|%b|<[^<>]*>|\(.*|.|\Z)"
    % (SPACE, REGULAR, REFERENCE_TAIL, REGULAR, STRING),
    re.DOTALL,
)
_WHOLE_STRING = re.compile(STRING, re.DOTALL)
_COMMENT_OR_STRING = re.compile(rb"%[^\r\n]*|\(")
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_ESCAPED |= {b"\n": b"", b"\r": b"", b"\r\n": b""}
_NAME_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
_NOT_HEX = re.compile(rb"[^0-9A-Fa-f]")
_PRINTABLE = re.compile(rb"[ -~]*")
_NUMBER = re.compile(rb"([+-]*)(\d{0,30})(\.\d*)?")
_OPEN_ARRAY, _OPEN_DICTIONARY, _CLOSE, _SKIP = range(4)
_PLAIN_NAMES = frozenset([NameObject])
_KEYWORDS: dict[bytes, Any] = {
    b"[": _OPEN_ARRAY,
    b"<<": _OPEN_DICTIONARY,
    b"]": _CLOSE,
    b">>": _CLOSE,
    b"": _SKIP,
    b"true": BooleanObject(True),
    b"false": BooleanObject(False),
    b"null": NullObject(),
}


class LegacyName(NameObject):
    """A name that is not UTF-8. It reads as Latin-1, and is written back as it was."""


class _AsciiString(TextStringObject):
    autodetect_pdfdocencoding = True
    autodetect_utf16 = False
    utf16_bom = b""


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
            if type(value) is not int:
                items.append(value)
            elif value < _CLOSE:
                enclosing.append((items, value))
                items = []
                if len(enclosing) > limits.MAX_NESTING:
                    raise limits.too_intricate()
            elif value == _CLOSE and enclosing:
                items = _close(items, *enclosing.pop())
        while enclosing:
            items = _close(items, *enclosing.pop())
        return items[0] if items else NullObject()

    def __missing__(self, token: bytes) -> Any:
        value: Any
        first = token[:1]
        if first == b"/":
            value = parse_name(token)
        elif first == b"(":
            value = string_object(_unescape(token[1:-1]))
        elif first == b"<" and len(token) > 1:
            digits = _NOT_HEX.sub(b"", token).decode()
            value = string_object(bytes.fromhex(digits + "0" * (len(digits) % 2)))
        elif token[-1:] == b"R" and len(words := token.replace(b"\0", b" ").split()) == 3:
            value = IndirectObject(int(words[0]), 0, self._owner)
        else:
            value = _number(token)
        self[token] = value
        return value


def parse_name(token: bytes) -> NameObject:
    """A name as it is spelt in a file or a content stream, slash included."""
    if b"#" in token:
        token = _NAME_ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), token)
    try:
        return NameObject(token.decode())
    except UnicodeDecodeError:
        return LegacyName(token.decode("latin-1"))


def string_object(data: bytes) -> PdfObject:
    string: PdfObject
    if _PRINTABLE.fullmatch(data):
        string = str.__new__(_AsciiString, data, "ascii")
    else:
        string = create_string_object(data)
    if isinstance(string, TextStringObject):
        string._original_bytes = data
    return string


def _tokens(body: bytes) -> list[bytes]:
    if b"%" in body:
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


def _close(items: list[Any], outer: list[Any], kind: int) -> list[Any]:
    if kind == _OPEN_ARRAY:
        outer.append(ArrayObject(items))
        return outer
    keys, values = items[::2], items[1::2]
    if _PLAIN_NAMES.issuperset(map(type, keys)) and NullObject not in map(type, values):
        outer.append(DictionaryObject(zip(keys, values, strict=False)))
        return outer
    entries = DictionaryObject()
    remaining = iter(items)
    for key in remaining:
        if isinstance(key, NameObject):
            value = next(remaining, None)
            if value is not None and type(value) is not NullObject:
                dict.__setitem__(entries, key, value)
    outer.append(entries)
    return outer


def _number(token: bytes) -> Any:
    if token.isdigit() and len(token) < 19:
        return int.__new__(NumberObject, token)
    found = _NUMBER.match(token)
    if not found or not found[0]:
        return NullObject() if token[:1].isalpha() else _SKIP
    sign, whole, fraction = found.groups(b"")
    digits = (b"-0" if b"-" in sign else b"0") + whole + fraction
    return float.__new__(FloatObject, digits) if fraction else int.__new__(NumberObject, digits)


def _unescape(content: bytes) -> bytes:
    if b"\\" not in content:
        return content
    return _ESCAPE.sub(_unescaped, content)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    if code[0] in b"01234567":
        return bytes([int(code, 8) & 0xFF])
    return _ESCAPED.get(code, code)
