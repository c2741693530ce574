"""CMaps (ISO 32000, 9.7.5 and 9.10.3): the codes of a string, and the CID and text of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lembar.pdf.content.tokenizer import instructions
from lembar.pdf.syntax.objects import as_name, as_number, as_stream
from lembar.pdf.syntax.streams import stream_data

_TWO_BYTES = rb"..|."
_LEAD_BYTE = rb"[\x81-\xfe].|."
# The predefined CMaps, by a part of their name: the shape of a code, and Python's codec for it.
_PREDEFINED = {
    "UCS2": (_TWO_BYTES, "utf-16-be"),
    "UTF16": (rb"[\xd8-\xdb]...|..|.", "utf-16-be"),
    "UTF32": (rb"....|.", "utf-32-be"),
    "UTF8": (rb"[\xc0-\xff][\x80-\xbf]*|.", "utf-8"),
    "RKSJ": (rb"[\x81-\x9f\xe0-\xfc].|.", "cp932"),
    "GB": (rb"[\x81-\xfe]\d.\d|" + _LEAD_BYTE, "gb18030"),
    "B5": (_LEAD_BYTE, "cp950"),
    "KSC": (_LEAD_BYTE, "cp949"),
    "EUC": (_LEAD_BYTE, "euc_jp"),
}
_PRINTABLE_ASCII = range(0x20, 0x7F)
_CID_OF_SPACE = 1


@dataclass
class CMap:
    base: str = ""
    """The name of the predefined CMap that it is, or builds on."""
    code_shape: bytes = _TWO_BYTES
    codec: str | None = None
    is_vertical: bool = False
    singles: dict[int, Any] = field(default_factory=dict)
    ranges: list[tuple[int, int, Any]] = field(default_factory=list)
    """What a code maps to is a number in an encoding, and UTF-16 in a ToUnicode map."""

    @classmethod
    def read(cls, value: object) -> "CMap":
        """From the name of a predefined CMap, or from a stream."""
        cmap, stream = cls(), as_stream(value)
        cmap._inherit(as_name(value if stream is None else stream.get("/UseCMap")))
        if stream is not None:
            cmap.is_vertical = as_number(stream.get("/WMode")) == 1
            cmap._parse(stream_data(stream))
        return cmap

    @property
    def is_identity(self) -> bool:
        return self.base.startswith("/Identity") and not (self.singles or self.ranges)

    def split(self, string: bytes) -> list[bytes]:
        return re.findall(self.code_shape, string, re.DOTALL)

    def cid(self, code: bytes) -> int | None:
        """None where only Adobe's tables know, which the site does not ship."""
        target, offset = self._look_up(code)
        if isinstance(target, float):
            return int(target) + offset
        if self.codec is None:
            return int.from_bytes(code)
        # Each of Adobe's collections begins with ASCII, and its Unicode CMaps point there.
        number = int.from_bytes(code)
        is_ascii = self.codec.startswith("utf") and number in _PRINTABLE_ASCII
        return _CID_OF_SPACE + number - ord(" ") if is_ascii else None

    def text(self, code: bytes) -> str | None:
        target, offset = self._look_up(code)
        if isinstance(target, bytes):
            size = max(len(target), 2)
            units: bytes = ((int.from_bytes(target) + offset) % 256**size).to_bytes(size)
            return units.decode("utf-16-be", "replace")
        try:
            return code.decode(self.codec, "replace") if self.codec else None
        except LookupError:
            return None

    def _look_up(self, code: bytes) -> tuple[Any, int]:
        number = int.from_bytes(code)
        if number in self.singles:
            return self.singles[number], 0
        for first, last, target in reversed(self.ranges):
            if first <= number <= last:
                return target, number - first
        return None, 0

    def _inherit(self, name: str) -> None:
        self.base, self.is_vertical = name, name.endswith(("-V", "/V"))
        known = (traits for part, traits in _PREDEFINED.items() if part in name)
        self.code_shape, self.codec = next(known, (self.code_shape, self.codec))

    def _parse(self, program: bytes) -> None:
        spaces: list[bytes] = []
        for instruction in instructions(program):
            operands = instruction.operands
            match instruction.operator:
                case b"usecmap":
                    self._inherit(instruction.name or "")
                case b"def" if operands == ["/WMode", 1]:
                    self.is_vertical = True
                case b"endcodespacerange":
                    spaces += [_code_space(*ends) for ends in _rows(operands, 2, codes=2)]
                case b"endcidchar" | b"endbfchar":
                    for code, target in _rows(operands, 2, codes=1):
                        self.singles[int.from_bytes(code)] = target
                case b"endcidrange" | b"endbfrange":
                    for first, last, target in _rows(operands, 3, codes=2):
                        self._add_range(int.from_bytes(first), int.from_bytes(last), target)
        if any(spaces):
            self.code_shape = b"|".join([*sorted(filter(None, spaces), key=len), _TWO_BYTES])

    def _add_range(self, first: int, last: int, target: object) -> None:
        if isinstance(target, list):
            self.singles.update(enumerate(target, first))
        else:
            self.ranges.append((first, last, target))


def _rows(operands: list[Any], length: int, codes: int) -> Iterator[tuple[Any, ...]]:
    rows = zip(*(operands[column::length] for column in range(length)), strict=False)
    return (row for row in rows if all(isinstance(code, bytes) for code in row[:codes]))


def _code_space(low: bytes, high: bytes) -> bytes:
    """The pattern of the codes in a codespace range: 9.7.6.2."""
    return b"".join(
        rb"[\x%02x-\x%02x]" % tuple(sorted(ends)) for ends in zip(low, high, strict=False)
    )
