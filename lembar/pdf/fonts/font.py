"""Font dictionaries (ISO 32000, 9.6 and 9.7): the text and the advance of each character code."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lembar.pdf.document.geometry import Matrix, read_numbers
from lembar.pdf.fonts.cmaps import CMap
from lembar.pdf.fonts.glyph_list import text_of_glyph_name
from lembar.pdf.fonts.standard_fonts import ENCODINGS, standard_widths
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_array,
    as_dict,
    as_int,
    as_name,
    as_number,
    as_rectangle,
    dicts_in,
    resolve,
)

UNKNOWN = "\ufffd"
_STRINGS_REMEMBERED = 4096
_EVERY_BYTE = [bytes([code]) for code in range(256)]
_UNUSED_IN_WIN_ANSI = (127, 129, 141, 143, 144, 157)
"""ISO 32000, D.2 makes each a bullet, and ReportLab writes its bullets so."""

BuiltinEncodingLookup = Callable[[Dictionary, bytes], str | None]
"""Gives the text of a font's code that only the font program, or Adobe's tables, can tell."""
_UNITS_PER_EM = 1000
"""Of glyph space, in all fonts but Type 3: 9.2.4."""
_HALF_WIDTH = 0.5
"""In ems, of the one-byte codes of a CJK font."""


class DecodedCharacter(NamedTuple):
    code: bytes
    text: str
    advance: float
    """In ems. In vertical writing it is negative, as y goes up."""


class DecodedString(NamedTuple):
    characters: list[DecodedCharacter]
    text: str
    advance: float
    spaces: int
    """How many of its codes take word spacing."""


class Font(ABC):
    is_vertical = False
    em = 1.0
    """How tall a line of glyphs is at size 1. Only Type 3 fonts differ."""

    def __init__(self, dictionary: Dictionary, ask_program: BuiltinEncodingLookup | None) -> None:
        self.dictionary, self._ask_program = dictionary, ask_program
        self._to_unicode = CMap.read(dictionary.get("/ToUnicode"))
        self._decoded: dict[bytes, DecodedCharacter] = {}
        self.read = lru_cache(_STRINGS_REMEMBERED)(self._read)

    def _read(self, string: bytes) -> DecodedString:
        characters = [self._decoded.get(code) or self._decode(code) for code in self._split(string)]
        codes, texts, advances = zip(*characters, strict=True)
        return DecodedString(characters, "".join(texts), sum(advances), codes.count(b" "))

    def _decode(self, code: bytes) -> DecodedCharacter:
        text = self._to_unicode.text(code) or self._encoded_text(code) or self._as_unicode(code)
        self._decoded[code] = DecodedCharacter(code, text, self._advance(code))
        return self._decoded[code]

    def _as_unicode(self, code: bytes) -> str:
        """Some programs give Identity-H as the map, to say that the codes are Unicode."""
        text = code.rjust(2, b"\0").decode("utf-16-be", "replace")
        is_text = text.isprintable() or unicodedata.category(text[0]) in ("Zs", "Cf")
        return text if self._to_unicode.is_identity and is_text else UNKNOWN

    def _text_in_program(self, code: bytes) -> str | None:
        return self._ask_program(self.dictionary, code) if self._ask_program else None

    @abstractmethod
    def _split(self, string: bytes) -> list[bytes]: ...

    @abstractmethod
    def _encoded_text(self, code: bytes) -> str | None: ...

    @abstractmethod
    def _advance(self, code: bytes) -> float: ...


class _SimpleFont(Font):
    def __init__(self, dictionary: Dictionary, ask_program: BuiltinEncodingLookup | None) -> None:
        super().__init__(dictionary, ask_program)
        first = as_int(dictionary.get("/FirstChar"))
        self._widths = dict(enumerate(read_numbers(dictionary.get("/Widths")), first))
        descriptor = as_dict(dictionary.get("/FontDescriptor"))
        self._missing_width = as_number(descriptor.get("/MissingWidth"))
        self._encoding, self._stated = _encoding_of(dictionary)
        self._unit = 1 / _UNITS_PER_EM
        if as_name(dictionary.get("/Subtype")) == "/Type3":
            self._measure_type_3(Matrix.read(dictionary.get("/FontMatrix")))

    def _measure_type_3(self, matrix: Matrix) -> None:
        """Such a font has no em of its own, so its widest glyph stands in for one."""
        self._unit = matrix.a
        box = as_rectangle(self.dictionary.get("/FontBBox")) or (0, 0, 0, 0)
        widest = max(self._widths.values(), default=0) * abs(matrix.a)
        height = (box[3] - box[1]) * abs(matrix.d)
        self.em = min(max(height, widest), 2 * widest) or 1
        is_upside_down = (box[1] + box[3]) * matrix.d < 0
        if is_upside_down:
            self.em = -self.em

    def _split(self, string: bytes) -> list[bytes]:
        return [_EVERY_BYTE[code] for code in string]

    def _encoded_text(self, code: bytes) -> str | None:
        if code[0] not in self._stated and (own := self._text_in_program(code)):
            return own
        text = self._encoding[code[0]]
        is_unknown_glyph_name = isinstance(text, Name)
        return code.decode("latin-1") if is_unknown_glyph_name else text

    def _advance(self, code: bytes) -> float:
        if self._widths:
            return self._widths.get(code[0], self._missing_width) * self._unit
        name = as_name(self.dictionary.get("/BaseFont"))
        return standard_widths(name[1:]).get(self._encoded_text(code) or "", 0) * self._unit


class _CompositeFont(Font):
    def __init__(self, dictionary: Dictionary, ask_program: BuiltinEncodingLookup | None) -> None:
        super().__init__(dictionary, ask_program)
        self._encoding = CMap.read(dictionary.get("/Encoding"))
        self.is_vertical = self._encoding.is_vertical
        cid_font = next(iter(dicts_in(dictionary.get("/DescendantFonts"))), Dictionary())
        if self.is_vertical:
            self._default_advance = (read_numbers(cid_font.get("/DW2")) or [-_UNITS_PER_EM])[-1]
            self._ranges = _metric_ranges(cid_font.get("/W2"), numbers_each=3)
        else:
            self._default_advance = as_number(cid_font.get("/DW"), _UNITS_PER_EM)
            self._ranges = _metric_ranges(cid_font.get("/W"), numbers_each=1)

    def _split(self, string: bytes) -> list[bytes]:
        return self._encoding.split(string)

    def _encoded_text(self, code: bytes) -> str | None:
        return self._encoding.text(code) or self._text_in_program(code)

    def _advance(self, code: bytes) -> float:
        cid = self._encoding.cid(code)
        if cid is None:
            is_half_width = len(code) == 1 and not self.is_vertical
            return _HALF_WIDTH if is_half_width else self._default_advance / _UNITS_PER_EM
        for first, last, advances in self._ranges:
            if first <= cid <= last:
                return advances[min(cid - first, len(advances) - 1)] / _UNITS_PER_EM
        return self._default_advance / _UNITS_PER_EM


class FontCache:
    """The fonts of one document, each read once."""

    def __init__(self, ask_program: BuiltinEncodingLookup | None = None) -> None:
        self._ask_program = ask_program
        self._read: dict[int, Font] = {}

    def __getitem__(self, dictionary: Dictionary | None) -> Font:
        if id(dictionary) not in self._read:
            given = Dictionary() if dictionary is None else dictionary
            is_composite = as_name(given.get("/Subtype")) == "/Type0"
            kind = _CompositeFont if is_composite else _SimpleFont
            self._read[id(dictionary)] = kind(given, self._ask_program)
        return self._read[id(dictionary)]


def _encoding_of(font: Dictionary) -> tuple[dict[int, str], set[int]]:
    """ISO 32000, 9.6.5. A glyph whose name says nothing of its text keeps that name.

    With it come the codes that the dictionary settles. An embedded program may encode the others.
    """
    entry = resolve(font.get("/Encoding"))
    base = as_name(entry) or as_name(as_dict(entry).get("/BaseEncoding"))
    table = ENCODINGS.get(base) or ENCODINGS.get(as_name(font.get("/BaseFont")))
    encoding, code = dict(enumerate(table or ENCODINGS["/StandardEncoding"])), 0
    if base == "/WinAnsiEncoding":
        encoding |= dict.fromkeys(_UNUSED_IN_WIN_ANSI, "•")
    is_embedded = any(key.startswith("/FontFile") for key in as_dict(font.get("/FontDescriptor")))
    is_dingbats = as_name(font.get("/BaseFont")).endswith("ZapfDingbats")
    stated = set() if is_embedded and not table else set(encoding)
    for item in map(resolve, as_array(as_dict(entry).get("/Differences"))):
        if isinstance(item, Name):
            encoding[code] = text_of_glyph_name(item, is_dingbats=is_dingbats) or item
            stated.add(code)
        code = code + 1 if isinstance(item, Name) else as_int(item, code)
    return encoding, stated


def _metric_ranges(array: object, numbers_each: int) -> list[tuple[int, int, list[float]]]:
    """`first [advance ...]` and `first last advance`, as ranges of CIDs."""
    ranges = []
    pending: list[float] = []
    for item in map(resolve, as_array(array)):
        if isinstance(item, int | float):
            pending.append(float(item))
            if len(pending) == 2 + numbers_each:
                ranges.append((int(pending[0]), int(pending[1]), [pending[2]]))
                pending = []
        elif pending:
            advances = read_numbers(item)[::numbers_each]
            ranges.append((int(pending[0]), int(pending[0]) + len(advances) - 1, advances))
            pending = []
    return ranges
