"""The operands of an instruction as plain Python, and back. A name is a `str` with its slash."""

import re
from collections.abc import Callable
from typing import Any

from lembar.pdf.syntax.parser import parse_hex, parse_name, unescape
from lembar.pdf.syntax.scanner import string_end
from lembar.pdf.syntax.serializer import serialize_name

REGULAR = rb"[^ \t-\r\0()<>\[\]{}/%]"
"""White space is spelt out, as a class with `\\s` in it is not tried in one step."""

_TOKEN = re.compile(
    rb"([-+.\d]+)|\(((?>[^()\\]++|\\.)*+)\)|(/" + REGULAR + rb"*)|(<<|\[)|(>>|\])|<([^>]*)>|(\()"
    rb"|(true|false|null)|%[^\r\n]*",
    re.DOTALL,
)
_NUMBER, _STRING, _NAME, _OPEN, _CLOSE, _HEX, _NESTED_STRING, _CONSTANT = range(1, 9)
_CONSTANTS = {b"true": True, b"false": False, b"null": None}
_MAX_NESTING = 32
_LARGEST_NUMBER = 1e15
"""No page needs more, and products of larger ones could overflow."""


def parse_operands(source: bytes) -> list[Any]:
    levels: list[list[Any]] = [[]]
    position = 0
    while token := _TOKEN.search(source, position):
        position, kind = token.end(), token.lastindex or 0
        if kind == _OPEN and len(levels) < _MAX_NESTING:
            levels.append([])
        elif kind == _CLOSE and len(levels) > 1:
            items = levels.pop()
            levels[-1].append(items if token[0] == b"]" else paired(items))
        elif kind == _NESTED_STRING:
            position = string_end(source, token.start()) or len(source)
            levels[-1].append(unescape(source[token.end() : position - 1]))
        elif kind in _READERS:
            levels[-1].append(_READERS[kind](token[kind]))
    return levels[0]


def paired(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=False)
    return {key: value for key, value in pairs if isinstance(key, str)}


def serialize_operand(value: object) -> bytes:
    match value:
        case None:
            return b"null"
        case bool():
            return b"true" if value else b"false"
        case int() | float():
            return (b"%.6f" % value).rstrip(b"0").rstrip(b".")
        case bytes():
            return b"<%b>" % value.hex().encode()
        case dict():
            return b"<<%b>>" % serialize_operands(
                *(part for pair in value.items() for part in pair)
            )
        case list():
            return b"[%b]" % serialize_operands(*value)
        case _:
            return serialize_name(value if isinstance(value, str) else str(value))


def serialize_operands(*values: object) -> bytes:
    return b" ".join(map(serialize_operand, values))


def _number(token: bytes) -> float:
    """Like viewers, reads what it can of `--1` or `1.2-3`."""
    try:
        number = float(token)
    except ValueError:
        start = re.match(rb"[-+]*(\d*\.?\d+)", token)
        sign = -1 if token.startswith(b"-") else 1
        number = sign * float(start[1]) if start else 0.0
    return number if abs(number) < _LARGEST_NUMBER else 0.0


_READERS: dict[int, Callable[[bytes], object]] = {
    _NUMBER: _number,
    _STRING: unescape,
    _NAME: parse_name,
    _HEX: parse_hex,
    _CONSTANT: _CONSTANTS.get,
}
