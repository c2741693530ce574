"""The operand of a text-showing operator (ISO 32000, 9.4.3), read without a step for each glyph.

A string becomes a `str` of keys, one for each character code, so that a page's glyphs can be
joined, counted and made an array in single calls.
"""

import math
import re
import sys
import weakref
from binascii import unhexlify
from dataclasses import dataclass

from lembar.pdf.content.memo import Memo
from lembar.pdf.content.operands import parse_operands, serialize_operands
from lembar.pdf.fonts.font import CompositeFont, DecodedCharacter, Font
from lembar.pdf.syntax.parser import parse_hex, unescape

SPACE_KEY = " "
"""That of the one-byte code 32, which alone takes word spacing: 9.3.3."""
_FIRST_WIDE_KEY = 256
_LONGEST_REMEMBERED = 40
"""In bytes. A word or a figure comes again, and a line seldom does."""
_STRING = re.compile(rb"(\([^()\\]*+(?>\\.[^()\\]*+)*+\)|<[^<>]*+>)", re.DOTALL)
_ONLY_NUMBERS = re.compile(rb"[-+.\d\s]*")


@dataclass(slots=True, eq=False)
class ShownText:
    tokens: list[bytes]
    """The strings as written. None is empty."""
    strings: list[str]
    """Their keys."""
    adjustments: list[float]
    """Before each string and after the last, in thousandths of an em, against the writing."""
    keys: str
    advance: float
    """Of all the glyphs, in ems."""
    spaces: int
    """How many of them take word spacing."""
    adjustment: float
    """The sum of the adjustments."""


class CharacterTable:
    """The characters of one font, by their keys."""

    def __init__(self, font: Font) -> None:
        self._font: Font = weakref.proxy(font)
        self._cmap = font.cmap if isinstance(font, CompositeFont) else None
        self.characters: dict[str, DecodedCharacter] = Memo(self._one_byte_character, math.inf)
        self._shown = Memo(self._read)
        self._advances = Memo[str, float](lambda key: self.characters[key].advance, math.inf)
        self._strings = Memo(self._keys_in)
        self._keys = Memo(self._new_key, math.inf)
        self._keys_by_number = Memo[int, str](
            lambda number: self._keys[number.to_bytes(2, sys.byteorder)], math.inf
        )

    @staticmethod
    def of(font: Font) -> "CharacterTable":
        table: CharacterTable = font.character_table or CharacterTable(font)
        font.character_table = table
        return table

    @property
    def key_limit(self) -> int:
        """Every key so far is the character of a lower number."""
        return min(_FIRST_WIDE_KEY + len(self._keys), sys.maxunicode) + 1

    def shown(self, operands: bytes) -> ShownText:
        """Of the operands as written."""
        is_short = len(operands) <= _LONGEST_REMEMBERED
        return self._shown[operands] if is_short else self._read(operands)

    def _read(self, source: bytes) -> ShownText:
        tokens, adjustments = _split(source) or _split(_in_plain_form(source)) or ([], [0.0])
        strings = list(map(self._strings.__getitem__, tokens))
        if "" in strings:
            tokens, adjustments = _without_empty(tokens, strings, adjustments)
            strings = list(filter(None, strings))
        keys = "".join(strings)
        advance = sum(map(self._advances.__getitem__, keys))
        spaces = keys.count(SPACE_KEY)
        return ShownText(tokens, strings, adjustments, keys, advance, spaces, sum(adjustments))

    def _keys_in(self, token: bytes) -> str:
        string = string_in(token)
        if self._cmap is None:
            return string.decode("latin-1")
        if self._cmap.has_only_two_byte_codes and len(string) % 2 == 0:
            return "".join(map(self._keys_by_number.__getitem__, memoryview(string).cast("H")))
        return "".join(map(self._keys.__getitem__, self._cmap.split(string)))

    def _one_byte_character(self, key: str) -> DecodedCharacter:
        return self._font.read(key.encode("latin-1")).characters[0]

    def _new_key(self, code: bytes) -> str:
        key = SPACE_KEY if code == b" " else chr(self.key_limit - 1)
        self.characters[key] = self._font.read(code).characters[0]
        return key


def string_in(token: bytes) -> bytes:
    if token[:1] == b"(":
        return unescape(token[1:-1])
    try:
        return unhexlify(token[1:-1])
    except ValueError:
        return parse_hex(token)


def _split(source: bytes) -> tuple[list[bytes], list[float]] | None:
    """None unless it is just a string or a flat array, without parentheses inside its strings."""
    source = source.strip()
    is_array = source[:1] == b"[" and source[-1:] == b"]"
    parts = _STRING.split(source[1:-1] if is_array else source)
    if not is_array:
        return ([source], [0.0, 0.0]) if parts == [b"", source, b""] else None
    adjustments = list(map(_ADJUSTMENTS.__getitem__, parts[::2]))
    return None if math.isnan(sum(adjustments)) else (parts[1::2], adjustments)


def _in_plain_form(source: bytes) -> bytes:
    operand = next(reversed(parse_operands(source)), None)
    items = operand if isinstance(operand, list) else [operand]
    return b"[%b]" % serialize_operands(*(it for it in items if type(it) in (bytes, float)))


def _adjustment(between: bytes) -> float:
    """Not a number if more than numbers stands between two strings."""
    return sum(parse_operands(between), 0.0) if _ONLY_NUMBERS.fullmatch(between) else math.nan


_ADJUSTMENTS = Memo(_adjustment)


def _without_empty(
    tokens: list[bytes], strings: list[str], adjustments: list[float]
) -> tuple[list[bytes], list[float]]:
    kept, sums = [], adjustments[:1]
    for token, string, following in zip(tokens, strings, adjustments[1:], strict=True):
        if string:
            kept.append(token)
            sums.append(following)
        else:
            sums[-1] += following
    return kept, sums
