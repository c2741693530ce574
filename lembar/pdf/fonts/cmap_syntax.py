"""Reads what one CMap file states, as text (ISO 32000, 9.7.5) or in pdf.js's binary form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lembar.pdf.fonts.code_ranges import Range
from lembar.pdf.syntax.parser import parse_hex, unescape

_KEYWORD = re.compile(rb"(begin|end)(codespacerange|(?:bf|cid)(?:char|range))")
_TOKEN = re.compile(
    rb"<([^<>]*+)>|(\d{1,10})|(\((?>[^()\\]|\\.)*+\)|[\[\]]|/[^\s/<>\[\]()]*+)|%[^\r\n]*+",
    re.DOTALL,
)
_USE_CMAP = re.compile(rb"(/[^\s/]++)\s++usecmap")
_IS_VERTICAL = re.compile(rb"/WMode\s++1\s++def")
_LONGEST_CODE = 4
"""In bytes: 9.7.6.2."""

# The kinds of record in the binary form.
_CODE_SPACES, _NOTDEF_RANGES, _CID_CHARS, _CID_RANGES, _BF_CHARS, _BF_RANGES = range(6)
_METADATA = 7
_USE_CMAP_FIELD, _IS_SEQUENCE, _SIZE_BITS = 0x01, 0x10, 0x0F
_CID_BYTES = 2


@dataclass
class CMapFile:
    parent: str = ""
    """The name of the CMap that it builds on."""
    is_vertical: bool = False
    code_spaces: list[tuple[bytes, bytes]] = field(default_factory=list)
    singles: dict[int, Any] = field(default_factory=dict)
    ranges: list[Range] = field(default_factory=list)
    """What a code maps to is a number in an encoding, and UTF-16 in a ToUnicode map."""
    has_cids: bool = False


def parse_text(program: bytes) -> CMapFile:
    """Never fails: like a viewer, it passes over what makes no sense."""
    file, parts = CMapFile(), _KEYWORD.split(program)
    if b"usecmap" in program and (used := _USE_CMAP.search(program)):
        file.parent = used[1].decode("latin-1")
    file.is_vertical = bool(_IS_VERTICAL.search(program))
    for body, edge, kind in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        if edge == b"end":
            _add_block(file, kind, _operands(body))
    return file


def _add_block(file: CMapFile, kind: bytes, operands: list[Any]) -> None:
    file.has_cids |= kind.startswith(b"cid")
    if kind == b"codespacerange":
        for low, high in _rows(operands, 2):
            if type(low) is type(high) is bytes and 0 < len(low) == len(high) <= _LONGEST_CODE:
                file.code_spaces.append((low, high))
    elif kind.endswith(b"char"):
        pairs = _rows(operands, 2)
        file.singles |= {int.from_bytes(code): it for code, it in pairs if type(code) is bytes}
    else:
        for first, last, target in _rows(operands, 3):
            if not (type(first) is type(last) is bytes):
                continue
            if type(target) is list:
                file.singles.update(enumerate(target, int.from_bytes(first)))
            else:
                file.ranges.append((int.from_bytes(first), int.from_bytes(last), target))


def _rows(operands: list[Any], length: int) -> Iterator[tuple[Any, ...]]:
    return zip(*[iter(operands)] * length, strict=False)


def _operands(body: bytes) -> list[Any]:
    """Strings, whole numbers and flat arrays. A glyph's name, which says no text, is None."""
    operands: list[Any] = []
    current = operands
    for token in _TOKEN.finditer(body):
        digits, number, other = token.groups()
        if digits is not None:
            current.append(parse_hex(digits))
        elif number:
            current.append(int(number))
        elif other == b"[":
            operands.append(current := [])
        elif other == b"]":
            current = operands
        elif other:
            current.append(unescape(other[1:-1]) if other.startswith(b"(") else None)
    return operands


def parse_binary(data: bytes) -> CMapFile:
    """A `.bcmap` file. Only those that are shipped come here, so it trusts them."""
    return _BinaryReader(data).read()


class _BinaryReader:
    """A record lists entries of one kind and size. Each but the first is a step from the last."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)
        self._file = CMapFile(is_vertical=bool(next(self._bytes) & 1))

    def read(self) -> CMapFile:
        for header in self._bytes:
            kind, size = header >> 5, (header & _SIZE_BITS) + 1
            if kind == _METADATA:
                text = "".join(chr(self._number()) for _ in range(self._number()))
                if header & _USE_CMAP_FIELD:
                    self._file.parent = f"/{text}"
                continue
            self._file.has_cids |= kind in (_CID_CHARS, _CID_RANGES)
            is_sequence = kind >= _CID_CHARS and bool(header & _IS_SEQUENCE)
            codes = self._codes(_CID_BYTES if kind >= _BF_CHARS else size, is_sequence, kind)
            if kind in (_CID_CHARS, _BF_CHARS):
                self._add_singles(codes, size if kind == _BF_CHARS else None)
            else:
                self._add_ranges(codes, size, kind)
        return self._file

    def _codes(self, size: int, is_sequence: bool, kind: int) -> Iterator[tuple[int, int]]:
        """The first and last code of each entry. What it maps to follows it in the file."""
        last = -1
        for index in range(self._number()):
            first = (
                last + 1 + (0 if is_sequence else self._number()) if index else self._fixed(size)
            )
            first %= 256**size
            last = first if kind in (_CID_CHARS, _BF_CHARS) else first + self._number()
            yield first, last

    def _add_singles(self, codes: Iterator[tuple[int, int]], text_size: int | None) -> None:
        target = 0
        for index, (code, _same) in enumerate(codes):
            if index:
                target += 1 + self._signed()
            else:
                target = self._fixed(text_size) if text_size else self._number()
            self._file.singles[code] = (
                (target % 256**text_size).to_bytes(text_size) if text_size else target
            )

    def _add_ranges(self, codes: Iterator[tuple[int, int]], size: int, kind: int) -> None:
        for first, last in codes:
            if kind == _CODE_SPACES:
                self._file.code_spaces.append((first.to_bytes(size), last.to_bytes(size)))
            elif kind == _NOTDEF_RANGES:
                self._number()  # Viewers take CID 0 for these, as for any code that is not mapped.
            else:
                target = self._number() if kind == _CID_RANGES else self._fixed(size).to_bytes(size)
                self._file.ranges.append((first, last, target))

    def _fixed(self, size: int) -> int:
        return int.from_bytes(next(self._bytes) for _ in range(size))

    def _number(self) -> int:
        """Seven bits to a byte, whose eighth says that more follow."""
        number = 0
        for byte in self._bytes:
            number = number << 7 | byte & 0x7F
            if byte < 0x80:
                break
        return number

    def _signed(self) -> int:
        """The sign is in the lowest bit."""
        number = self._number()
        return ~(number >> 1) if number & 1 else number >> 1
