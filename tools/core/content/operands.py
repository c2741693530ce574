"""The operands of an instruction as plain Python, and back. A name is a `str` with its slash."""

import re
from collections.abc import Callable
from typing import Any

from tools.core.syntax.parser import parse_name
from tools.core.syntax.serializer import spell_name

REGULAR = rb"[^\s\0()<>\[\]{}/%]"

_TOKEN = re.compile(
    rb"([-+.\d]+)|\(((?:[^()\\]++|\\.)*+)\)|(/" + REGULAR + rb"*)|(<<|\[)|(>>|\])|<([^>]*)>|(\()"
    rb"|(true|false|null)|%[^\r\n]*",
    re.DOTALL,
)
_NUMBER, _STRING, _NAME, _OPEN, _CLOSE, _HEX, _NESTED_STRING, _CONSTANT = range(1, 9)
_CONSTANTS = {b"true": True, b"false": False, b"null": None}
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_ESCAPED |= {b"\n": b"", b"\r": b"", b"\r\n": b""}
_PARENTHESIS = re.compile(rb"\\.|[()]", re.DOTALL)
_MAX_NESTING = 32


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
            position = string_end(source, token.start())
            levels[-1].append(_unescape(source[token.end() : position - 1]))
        elif kind in _READERS:
            levels[-1].append(_READERS[kind](token[kind]))
    return levels[0]


def paired(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=False)
    return {key: value for key, value in pairs if isinstance(key, str)}


def string_end(source: bytes, start: int) -> int:
    """Just past the parenthesis that closes the one at `start`."""
    depth = 0
    for token in _PARENTHESIS.finditer(source, start):
        depth += (token[0] == b"(") - (token[0] == b")")
        if depth == 0:
            return token.end()
    return len(source)


def spell(value: object) -> bytes:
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
            return b"<<%b>>" % spell_all(*(part for pair in value.items() for part in pair))
        case list():
            return b"[%b]" % spell_all(*value)
        case _:
            return spell_name(value if isinstance(value, str) else str(value))


def spell_all(*values: object) -> bytes:
    return b" ".join(map(spell, values))


def _number(token: bytes) -> float:
    """Like viewers, reads what it can of `--1` or `1.2-3`."""
    try:
        number = float(token)
    except ValueError:
        start = re.match(rb"[-+]*(\d*\.?\d+)", token)
        number = float(start[1]) * (-1 if token.startswith(b"-") else 1) if start else 0.0
    return number if abs(number) < 1e15 else 0.0


def _unescape(string: bytes) -> bytes:
    return _ESCAPE.sub(_unescaped, string) if b"\\" in string else string


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) & 0xFF]) if code[0] in b"01234567" else _ESCAPED.get(code, code)


def _hex(digits: bytes) -> bytes:
    try:
        return bytes.fromhex(digits.decode())
    except ValueError:
        digits = re.sub(rb"[^0-9A-Fa-f]", b"", digits)
        return bytes.fromhex((digits + b"0" * (len(digits) % 2)).decode())


_READERS: dict[int, Callable[[bytes], object]] = {
    _NUMBER: _number,
    _STRING: _unescape,
    _NAME: parse_name,
    _HEX: _hex,
    _CONSTANT: _CONSTANTS.get,
}
