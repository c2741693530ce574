"""From pypdf's objects to bytes."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from operator import add
from typing import Any

from pypdf.generic import (
    BooleanObject,
    IndirectObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from tools.core.syntax.parser import LegacyName

_CONTAINERS = (dict, list)
_NAME_SPECIAL = re.compile(rb"[^!-~]|[#()<>\[\]{}/%]")
_STRING_SPECIAL = re.compile(rb"[()\\\r]")
_STRING_ESCAPES = {b"(": rb"\(", b")": rb"\)", b"\\": rb"\\", b"\r": rb"\r"}


class Serializer:
    """Every value but a name, string or container is written with a space before it."""

    def __init__(
        self,
        refer: Callable[[Any], bytes],
        encrypt: Callable[[bytes], bytes] | None = None,
    ) -> None:
        """`refer` spells a reference, given one or given a stream that has none yet."""
        self._refer = refer
        self._encrypt = encrypt

    def body(self, value: Any) -> bytes:
        """The object itself. Of a stream, the dictionary without its length."""
        if isinstance(value, StreamObject):
            return self._dictionary({k: v for k, v in value.items() if k != "/Length"})
        if isinstance(value, dict):
            return self._dictionary(value)
        if isinstance(value, list):
            return b"[%b]" % b"".join(map(self._member, value))
        return self._member(value)

    def _dictionary(self, entries: dict[Any, Any]) -> bytes:
        spelt = map(add, map(spell_name, entries), map(self._member, entries.values()))
        return b"<<%b>>" % b"".join(spelt)

    def _member(self, value: Any) -> bytes:
        kind = type(value)
        if kind is NameObject:
            return spell_name(value)
        if kind is IndirectObject:
            return self._refer(value)
        if kind is NumberObject:
            return b" %d" % value
        if isinstance(value, float):
            return b" " + spell_real(value)
        if isinstance(value, _CONTAINERS):
            # Reading an entry follows its reference, so tools hand on objects that have one.
            reference = getattr(value, "indirect_reference", None)
            if reference is not None and reference.get_object() is value:
                return self._refer(reference)
            return self._refer(value) if isinstance(value, StreamObject) else self.body(value)
        return self._scalar(value)

    def _scalar(self, value: Any) -> bytes:
        if isinstance(value, NameObject):
            return spell_name(value)
        if isinstance(value, TextStringObject):
            return self._string(value.get_encoded_bytes())
        if isinstance(value, bytes):
            return self._string(value)
        if isinstance(value, BooleanObject):
            return b" true" if value.value else b" false"
        return b" %d" % value if isinstance(value, int) else b" null"

    def _string(self, data: bytes) -> bytes:
        if self._encrypt:
            data = self._encrypt(bytes(data))
        return b"(%b)" % _STRING_SPECIAL.sub(lambda special: _STRING_ESCAPES[special[0]], data)


@lru_cache(maxsize=4096, typed=True)
def spell_name(name: str) -> bytes:
    letters = name[1:].encode("latin-1" if isinstance(name, LegacyName) else "utf-8", "replace")
    return b"/" + _NAME_SPECIAL.sub(lambda special: b"#%02X" % special[0][0], letters)


@lru_cache(maxsize=4096)
def spell_real(value: float) -> bytes:
    """PDF has no exponents, and no infinity."""
    if not math.isfinite(value):
        return b"0"
    shortest = float.__repr__(value)
    if "e" in shortest or len(shortest) > 16:
        shortest = f"{value:.12f}".rstrip("0")
    return shortest.removesuffix(".0").removesuffix(".").encode()
