"""From the object model to bytes."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from lembar.pdf.syntax.objects import (
    LegacyName,
    Name,
    Reference,
    Stream,
    as_bytes,
    as_stream,
    resolve,
)

Encrypt = Callable[[bytes], bytes]

_NAME_SPECIAL = re.compile(rb"[^!-~]|[#()<>\[\]{}/%]")
_STRING_SPECIAL = re.compile(rb"[()\\\r]")
_STRING_ESCAPES = {b"(": rb"\(", b")": rb"\)", b"\\": rb"\\", b"\r": rb"\r"}
_CONSTANTS = {True: b" true", False: b" false", None: b" null"}
_DEEPEST_RESOLVED = 8
_MOST_NAMES_KEPT = 4096


class _Spellings(dict[str, bytes]):
    """Of the names met so far. One beyond ASCII has two spellings, so it is not kept."""

    def __missing__(self, name: str) -> bytes:
        spelling = serialize_name(name)
        if len(self) >= _MOST_NAMES_KEPT:
            self.clear()
        if name.isascii():
            self[name] = spelling
        return spelling


_shared_spellings = lru_cache(maxsize=1)(_Spellings)
"""A split's parts all have the same names. As a bounded cache, it is emptied with the others."""


class Serializer:
    """Every value but a name, string or container is written with a space before it."""

    def __init__(self, refer: Callable[[Any], bytes], encrypt: Encrypt | None = None) -> None:
        """`refer` writes a reference, given one or given a stream that has none yet."""
        self._refer = refer
        self._encrypt = encrypt
        self._names = _shared_spellings()

    def body(self, value: Any) -> bytes:
        """The object itself. Of a stream, the dictionary without its length."""
        pieces: list[bytes] = []
        if isinstance(value, (dict, list)):
            self._container(value, pieces)
        else:
            self._members((value,), pieces)
        return b"".join(pieces)

    def _container(self, value: dict[str, Any] | list[Any], pieces: list[bytes]) -> None:
        if isinstance(value, list):
            pieces.append(b"[")
            self._members(value, pieces)
            pieces.append(b"]")
            return
        pieces.append(b"<<")
        if type(value) is Stream:
            value = {key: entry for key, entry in value.items() if key != "/Length"}
        elif "/ByteRange" in value:
            # ISO 32000, 12.8.1: a signature's contents are hexadecimal, and never encrypted.
            others = {key: entry for key, entry in value.items() if key != "/Contents"}
            self._members(others.values(), pieces, iter(others))
            pieces.append(b"/Contents<%b>>>" % as_bytes(value.get("/Contents")).hex().encode())
            return
        self._members(value.values(), pieces, iter(value))
        pieces.append(b">>")

    def _members(
        self, values: Iterable[Any], pieces: list[bytes], keys: Iterator[str] | None = None
    ) -> None:
        """The usual kinds come first, and take no call of their own."""
        names = self._names
        for value in values:
            if keys:
                pieces.append(names[next(keys)])
            kind = type(value)
            if kind is Reference:
                pieces.append(self._refer(value))
            elif kind is int:
                pieces.append(b" %d" % value)
            elif kind is Name or kind is LegacyName:
                pieces.append(names[value])
            elif kind is float:
                pieces.append(b" " + serialize_real(value))
            elif not isinstance(value, (dict, list)):
                pieces.append(self._string(value) if kind is bytes else _CONSTANTS[value])
            elif (reference := getattr(value, "reference", None)) or kind is Stream:
                # Tools hand on objects that they have resolved.
                pieces.append(self._refer(reference or value))
            else:
                self._container(value, pieces)

    def _string(self, data: bytes) -> bytes:
        return b"(%b)" % _STRING_SPECIAL.sub(
            _escaped, self._encrypt(data) if self._encrypt else data
        )


def _escaped(special: re.Match[bytes]) -> bytes:
    return _STRING_ESCAPES[special[0]]


def serialize_resolved(value: object, depth: int = _DEEPEST_RESOLVED) -> bytes:
    """With the objects in place of their references, to a modest depth. Streams become null."""

    def follow(target: object) -> bytes:
        is_left_out = not depth or as_stream(target) is not None
        return b" null" if is_left_out else serialize_resolved(resolve(target), depth - 1)

    return Serializer(follow).body(value)


def serialize_name(name: str) -> bytes:
    letters = name[1:].encode("latin-1" if isinstance(name, LegacyName) else "utf-8", "replace")
    return b"/" + _NAME_SPECIAL.sub(lambda special: b"#%02X" % special[0][0], letters)


@lru_cache(maxsize=4096)
def serialize_real(value: float) -> bytes:
    """PDF has no exponents, and no infinity."""
    if not math.isfinite(value):
        return b"0"
    shortest = repr(value)
    if "e" in shortest or len(shortest) > 16:
        shortest = f"{value:.12f}".rstrip("0")
    return shortest.removesuffix(".0").removesuffix(".").encode()
