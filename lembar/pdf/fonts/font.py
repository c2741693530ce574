"""Font dictionaries (ISO 32000, 9.6 and 9.7): the text and the advance of each character code."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lembar.pdf.document.geometry import Matrix, read_numbers
from lembar.pdf.fonts.cid_metrics import UNITS_PER_EM, CidMetrics
from lembar.pdf.fonts.cmaps import CMap, named_cmap
from lembar.pdf.fonts.dictionaries import descriptor_of, glyph_font, is_composite, is_type_3
from lembar.pdf.fonts.encodings import SimpleEncoding
from lembar.pdf.fonts.predefined_cmaps import COLLECTIONS, unicode_cmap_name
from lembar.pdf.fonts.standard_fonts import standard_widths
from lembar.pdf.fonts.typefaces import Typeface, typeface_of
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_dict,
    as_int,
    as_name,
    as_number,
    as_rectangle,
    as_text,
)
from lembar.pdf.syntax.streams import stream_data

UNKNOWN = "\ufffd"
_STRINGS_REMEMBERED = 4096
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Adobe's tables name a glyph's exact form with them, which nobody types in a search."""
_AS_TYPED = str.maketrans({UNKNOWN: "", "\N{MIDLINE HORIZONTAL ELLIPSIS}": "…"})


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


class _Characters(dict[Any, DecodedCharacter]):
    """Decodes a code when it is first met."""

    def __init__(self, decode: Callable[[bytes], DecodedCharacter]) -> None:
        self._decode = decode

    def __missing__(self, code: bytes | int) -> DecodedCharacter:
        self[code] = found = self._decode(bytes([code]) if isinstance(code, int) else code)
        return found


class Font(ABC):
    """It reads each part of its dictionary only when a code needs it."""

    is_vertical = False
    em = 1.0
    """How tall a line of glyphs is at size 1. Only Type 3 fonts differ."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.character_table: Any = None
        """Kept here for the content layer, which asks for it at each string that is shown."""
        self._character = _Characters(self._decode).__getitem__
        self.read = lru_cache(_STRINGS_REMEMBERED)(self._read)

    @cached_property
    def typeface(self) -> Typeface:
        return typeface_of(self.dictionary)

    @cached_property
    def to_unicode(self) -> CMap:
        return CMap.read(self.dictionary.get("/ToUnicode"))

    def _read(self, string: bytes) -> DecodedString:
        if not string:
            return DecodedString([], "", 0, 0)
        characters = list(map(self._character, self._split(string)))
        codes, texts, advances = zip(*characters, strict=True)
        return DecodedString(characters, "".join(texts), sum(advances), codes.count(b" "))

    def _decode(self, code: bytes) -> DecodedCharacter:
        text = self.to_unicode.text(code) or self._encoded_text(code) or self._as_unicode(code)
        return DecodedCharacter(code, text, self._advance(code))

    def _as_unicode(self, code: bytes) -> str:
        """Some programs give Identity-H as the map, to say that the codes are Unicode."""
        return (_printable(code) if self.to_unicode.is_identity else None) or UNKNOWN

    @abstractmethod
    def _split(self, string: bytes) -> Iterable[bytes | int]: ...

    @abstractmethod
    def _encoded_text(self, code: bytes) -> str | None: ...

    @abstractmethod
    def _advance(self, code: bytes) -> float: ...


class SimpleFont(Font):
    def __init__(self, dictionary: Dictionary, reads_program: bool = False) -> None:
        super().__init__(dictionary)
        self._encoding = SimpleEncoding(dictionary, reads_program)
        self._first = as_int(dictionary.get("/FirstChar"))
        self._widths = as_array(dictionary.get("/Widths"))
        self._unit = 1 / UNITS_PER_EM
        if is_type_3(dictionary):
            self._measure_type_3(Matrix.read(dictionary.get("/FontMatrix")))

    def _measure_type_3(self, matrix: Matrix) -> None:
        """Such a font has no em of its own, so its widest glyph stands in for one."""
        self._unit = matrix.a
        box = as_rectangle(self.dictionary.get("/FontBBox")) or (0, 0, 0, 0)
        widest = max(read_numbers(self._widths), default=0) * abs(matrix.a)
        height = (box[3] - box[1]) * abs(matrix.d)
        self.em = min(max(height, widest), 2 * widest) or 1
        is_upside_down = (box[1] + box[3]) * matrix.d < 0
        if is_upside_down:
            self.em = -self.em

    def _split(self, string: bytes) -> bytes:
        return string

    def _encoded_text(self, code: bytes) -> str | None:
        return self._encoding.text(code[0])

    def _advance(self, code: bytes) -> float:
        if 0 <= (index := code[0] - self._first) < len(self._widths):
            return as_number(self._widths[index]) * self._unit
        if self._widths:
            return as_number(descriptor_of(self.dictionary).get("/MissingWidth")) * self._unit
        name = as_name(self.dictionary.get("/BaseFont"))
        return standard_widths(name[1:]).get(self._encoded_text(code) or "", 0) * self._unit


class CompositeFont(Font):
    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__(dictionary)
        self.cmap = CMap.read(dictionary.get("/Encoding"))
        self.is_vertical = self.cmap.is_vertical
        self._cid_font = glyph_font(dictionary)
        self._metrics = CidMetrics(self._cid_font, self.is_vertical)
        system = as_dict(self._cid_font.get("/CIDSystemInfo"))
        self.stated_collection = as_text(system.get("/Ordering"))
        self.collection = self.cmap.collection or self.stated_collection
        """The ordering of the character collection that its CIDs belong to, such as `Japan1`."""

    def glyph_id(self, cid: int) -> int:
        """In an embedded TrueType program: 9.7.4.2."""
        table = self._cid_to_gid
        return cid if table is None else int.from_bytes(table[2 * cid : 2 * cid + 2])

    @cached_property
    def _cid_to_gid(self) -> bytes | None:
        return stream_data(self._cid_font.get("/CIDToGIDMap")) or None

    def _split(self, string: bytes) -> list[bytes]:
        return self.cmap.split(string)

    def _encoded_text(self, code: bytes) -> str | None:
        """9.10.2."""
        if text := self.cmap.text(code):
            return text
        if not (cid := self.cmap.cid(code)):
            return None
        if self.collection in COLLECTIONS and self.cmap.is_known:
            text = named_cmap(unicode_cmap_name(self.collection)).text(cid.to_bytes(2))
            return _VARIATION_SELECTORS.sub("", text or "").translate(_AS_TYPED)
        return _printable(cid.to_bytes(2)) if self.collection == "UCS" else None

    def _advance(self, code: bytes) -> float:
        return self._metrics.advance(self.cmap.cid(code))


class FontCache:
    """The fonts of one document, each read once."""

    def __init__(self, *, reads_programs: bool = False) -> None:
        """Only a reader of text need open a program, for the codes that it alone encodes."""
        self._reads_programs = reads_programs
        self._read: dict[int, Font] = {}

    def __getitem__(self, dictionary: Dictionary | None) -> Font:
        font = self._read.get(id(dictionary))
        if font is None:
            given = Dictionary() if dictionary is None else dictionary
            font = self._read[id(dictionary)] = (
                CompositeFont(given)
                if is_composite(given)
                else SimpleFont(given, self._reads_programs)
            )
        return font


def _printable(utf_16: bytes) -> str | None:
    text = utf_16.rjust(2, b"\0").decode("utf-16-be", "replace")
    return text if text.isprintable() or unicodedata.category(text[0]) in ("Zs", "Cf") else None
