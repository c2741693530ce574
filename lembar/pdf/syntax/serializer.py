"""From the object model to bytes."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from operator import add
from typing import Any

from lembar.pdf.syntax.objects import (
    LegacyName,
    Name,
    Reference,
    Stream,
    as_bytes,
    as_stream,
    reference_to,
    resolve,
)

Encrypt = Callable[[bytes], bytes]

_NAME_SPECIAL = re.compile(rb"[^!-~]|[#()<>\[\]{}/%]")
_STRING_SPECIAL = re.compile(rb"[()\\\r]")
_STRING_ESCAPES = {b"(": rb"\(", b")": rb"\)", b"\\": rb"\\", b"\r": rb"\r"}
_CONSTANTS = {True: b" true", False: b" false", None: b" null"}
_DEEPEST_RESOLVED = 8


class Serializer:
    """Every value but a name, string or container is written with a space before it."""

    def __init__(self, refer: Callable[[Any], bytes], encrypt: Encrypt | None = None) -> None:
        """`refer` writes a reference, given one or given a stream that has none yet."""
        self._refer = refer
        self._encrypt = encrypt

    def body(self, value: Any) -> bytes:
        """The object itself. Of a stream, the dictionary without its length."""
        if isinstance(value, Stream):
            return self._dictionary({k: v for k, v in value.items() if k != "/Length"})
        if isinstance(value, dict):
            return self._signature(value) if "/ByteRange" in value else self._dictionary(value)
        if isinstance(value, list):
            return b"[%b]" % b"".join(map(self._member, value))
        return self._member(value)

    def _dictionary(self, entries: dict[Any, Any]) -> bytes:
        written = map(add, map(serialize_name, entries), map(self._member, entries.values()))
        return b"<<%b>>" % b"".join(written)

    def _signature(self, entries: dict[Any, Any]) -> bytes:
        """ISO 32000, 12.8.1: its contents are hexadecimal, and never encrypted."""
        others = self._dictionary({k: v for k, v in entries.items() if k != "/Contents"})
        return b"%b/Contents<%b>>>" % (
            others[:-2],
            as_bytes(entries.get("/Contents")).hex().encode(),
        )

    def _member(self, value: Any) -> bytes:
        kind = type(value)
        if kind is Name:
            return serialize_name(value)
        if kind is Reference:
            return self._refer(value)
        if kind is int:
            return b" %d" % value
        if kind is float:
            return b" " + serialize_real(value)
        if isinstance(value, (dict, list)):
            # Tools hand on objects that they have resolved.
            if (reference := reference_to(value)) is not None:
                return self._refer(reference)
            return self._refer(value) if kind is Stream else self.body(value)
        if kind is bytes:
            data = self._encrypt(value) if self._encrypt else value
            return b"(%b)" % _STRING_SPECIAL.sub(lambda found: _STRING_ESCAPES[found[0]], data)
        return serialize_name(value) if kind is LegacyName else _CONSTANTS[value]


def serialize(value: object, refer: Callable[[Any], bytes]) -> bytes:
    """`refer` may be asked twice about one target."""
    return Serializer(refer).body(value)


def serialize_resolved(value: object, depth: int = _DEEPEST_RESOLVED) -> bytes:
    """With the objects in place of their references, to a modest depth. Streams become null."""

    def follow(target: object) -> bytes:
        is_left_out = not depth or as_stream(target) is not None
        return b" null" if is_left_out else serialize_resolved(resolve(target), depth - 1)

    return Serializer(follow).body(value)


@lru_cache(maxsize=4096, typed=True)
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
