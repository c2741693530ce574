"""CMaps (ISO 32000, 9.7.5 and 9.10.3): the codes of a string, and the CID and text of each."""

import re
from functools import cached_property, lru_cache
from typing import Any

from lembar.pdf.fonts.cmap_syntax import CMapFile, parse_text
from lembar.pdf.fonts.code_ranges import RangeTable
from lembar.pdf.fonts.predefined_cmaps import PREDEFINED, read_predefined
from lembar.pdf.syntax.objects import as_name, as_number, as_stream
from lembar.pdf.syntax.streams import stream_data

_TWO_BYTES = (b"\0\0", b"\xff\xff")
_MOST_NESTED = 8
"""Of CMaps that build on each other. Adobe's longest chain has four."""
_MOST_CODE_SPACES = 1024
"""One for each first byte and length."""
_NAMED_REMEMBERED = 16
_HIGHEST_CID = 0xFFFF


class CMap:
    def __init__(self, file: CMapFile, parent: "CMap | None" = None, name: str = "") -> None:
        self._singles, self._ranges, self._parent = file.singles, RangeTable(file.ranges), parent
        self.is_vertical = file.is_vertical
        self.base: str = parent.base if parent and not name else name
        """The name of the predefined CMap that it is, or builds on."""
        self._has_own_mappings = bool(file.singles or file.ranges)
        self._has_cids: bool = file.has_cids or bool(parent and parent._has_cids)
        inherited = parent._code_spaces if parent else []
        self._code_spaces: list[tuple[bytes, bytes]] = [*file.code_spaces, *inherited]
        known = PREDEFINED.get(self.base)
        self.collection = known.collection if known else None
        self._codec = known.codec if known else None

    @classmethod
    def read(cls, value: object, depth: int = _MOST_NESTED) -> "CMap":
        """From the name of a predefined CMap, or from a stream."""
        if (stream := as_stream(value)) is None:
            return named_cmap(as_name(value))
        file = parse_text(stream_data(stream))
        file.is_vertical |= as_number(stream.get("/WMode")) == 1
        used = stream.get("/UseCMap")
        used = file.parent if used is None else used
        parent = cls.read(used, depth - 1) if used != "" and depth else None
        if parent and "/WMode" not in stream:
            file.is_vertical |= parent.is_vertical
        return cls(file, parent)

    @property
    def is_identity(self) -> bool:
        return self._builds_on_identity and not self._has_own_mappings

    @property
    def is_known(self) -> bool:
        """Whether `cid` gives what the file means, and no mere default."""
        is_base_known = not self.base or self.base in PREDEFINED
        return self._builds_on_identity or (self._has_cids and is_base_known)

    @cached_property
    def has_only_two_byte_codes(self) -> bool:
        return all(len(low) == 2 for low, _high in self._spaces)

    def split(self, string: bytes) -> list[bytes]:
        return self._any_code.findall(string)

    def is_valid(self, code: bytes) -> bool:
        """Whether it lies in a codespace range. Viewers differ on where any other code ends."""
        return self._valid_code.fullmatch(code) is not None

    def cid(self, code: bytes) -> int:
        number = int.from_bytes(code)
        target, offset = self._look_up(number)
        if isinstance(target, int):
            number = target + offset
        elif self._has_cids and not self._builds_on_identity:
            return 0
        return number if number <= _HIGHEST_CID else 0

    def text(self, code: bytes) -> str | None:
        """What a ToUnicode map gives, or what the code is if the CMap's codes are Unicode."""
        target, offset = self._look_up(int.from_bytes(code))
        if not isinstance(target, bytes):
            return code.decode(self._codec, "replace") if self._codec else None
        size = max(len(target), 2)
        units: bytes = ((int.from_bytes(target) + offset) % 256**size).to_bytes(size)
        return units.decode("utf-16-be", "replace")

    @property
    def _builds_on_identity(self) -> bool:
        return self.base.startswith("/Identity")

    def _look_up(self, number: int) -> tuple[Any, int]:
        if number in self._singles:
            return self._singles[number], 0
        found = self._ranges.find(number)
        return self._parent._look_up(number) if found[0] is None and self._parent else found

    @cached_property
    def _spaces(self) -> list[tuple[bytes, bytes]]:
        """The shortest first."""
        spaces = self._code_spaces[:_MOST_CODE_SPACES]
        if self._builds_on_identity or not spaces:
            spaces.append(_TWO_BYTES)
        return sorted(spaces, key=lambda ends: len(ends[0]))

    @cached_property
    def _valid_code(self) -> re.Pattern[bytes]:
        return re.compile(b"|".join(_pattern(*ends) for ends in self._spaces))

    @cached_property
    def _any_code(self) -> re.Pattern[bytes]:
        """A code in no range is as long as one that begins like it, or the shortest: 9.7.6.3."""
        alike = [_pattern(low[:1], high[:1]) + b"." * (len(low) - 1) for low, high in self._spaces]
        shortest = b".{1,%d}" % len(self._spaces[0][0])
        return re.compile(b"|".join([self._valid_code.pattern, *alike, shortest]), re.DOTALL)


@lru_cache(_NAMED_REMEMBERED)
def named_cmap(name: str) -> CMap:
    """One that is not known has two-byte codes that are CIDs, as viewers take it."""
    if name not in PREDEFINED:
        return CMap(CMapFile(is_vertical=name == "/Identity-V"), name=name)
    file = read_predefined(name)
    return CMap(file, named_cmap(file.parent) if file.parent else None, name)


def _pattern(low: bytes, high: bytes) -> bytes:
    """Of the codes in a codespace range: 9.7.6.2."""
    return b"".join(
        rb"[\x%02x-\x%02x]" % tuple(sorted(ends)) for ends in zip(low, high, strict=True)
    )
