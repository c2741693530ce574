"""Glyph coverage: the letters that a document's fonts, which are often subsets, can draw."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from lembar.base.errors import DamagedFile
from lembar.pdf.content.glyphs import GlyphRun
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.document import Document
from lembar.pdf.fonts.dictionaries import (
    base_encoding_of,
    descriptor_of,
    file_in,
    without_subset_tag,
)
from lembar.pdf.fonts.font import CompositeFont, DecodedCharacter, Font
from lembar.pdf.fonts.glyph_list import text_of_glyph_name
from lembar.pdf.operations.editing.pieces import DocumentGlyph
from lembar.pdf.reading.display_list import DisplayList, TextFonts
from lembar.pdf.syntax.objects import as_name, as_text
from lembar.pdf.syntax.streams import stream_data

_PAGES_SAMPLED = 5
_MOST_GLYPHS = 700
"""The alphabets come first in a font."""
_LONGEST_PLACEHOLDER_NAME = 3
"""In characters. A name such as F12 does not tell one typeface from another."""


class UsedGlyphs:
    """The glyphs that some runs draw, by the name of their font and their text."""

    def __init__(self, runs: Iterable[GlyphRun]) -> None:
        counts: dict[Font, Counter[DecodedCharacter]] = defaultdict(Counter)
        for run in runs:
            for string, _start, _end in run.strings:
                counts[run.font].update(string.characters)
        self._glyphs: dict[tuple[object, str], DocumentGlyph] = {}
        for font, characters in counts.items():
            for character, _count in characters.most_common():
                for key in (font, _name_of(font)) if character.advance > 0 else ():
                    self._glyphs.setdefault((key, character.text), DocumentGlyph(font, character))

    def find(self, font: Font, text: str) -> DocumentGlyph | None:
        """One typeface is often stored as several subsets."""
        return self._glyphs.get((font, text)) or self._glyphs.get((_name_of(font), text))


class GlyphCoverage:
    def __init__(self, document: Document, fonts: TextFonts) -> None:
        self._document, self._fonts = document, fonts
        self._declared: dict[Font, dict[str, DecodedCharacter]] = {}

    def find(self, font: Font, text: str, on_page: UsedGlyphs) -> DocumentGlyph | None:
        if found := on_page.find(font, text):
            return found
        if font not in self._declared:
            self._declared[font] = {it.text: it for it in reversed(list(_declared(font)))}
        if character := self._declared[font].get(text):
            return DocumentGlyph(font, character)
        return self._elsewhere.find(font, text)

    @cached_property
    def _elsewhere(self) -> UsedGlyphs:
        pages, display_list = self._document.pages, DisplayList(self._fonts)
        for page in pages[:: math.ceil(len(pages) / _PAGES_SAMPLED)]:
            with suppress(DamagedFile):
                display_list.add(ContentScope.of(page))
        return UsedGlyphs(it.run for it in display_list.text_runs if not it.is_invisible)


def _name_of(font: Font) -> object:
    name = without_subset_tag(as_name(font.dictionary.get("/BaseFont")))
    # Some programs give all their fonts one name, and a Type 3 font needs none.
    is_type3 = "/CharProcs" in font.dictionary
    is_telling = not is_type3 and not font.is_vertical and len(name) > _LONGEST_PLACEHOLDER_NAME
    descriptor = descriptor_of(font.dictionary)
    return (name, str(descriptor.get("/ItalicAngle"))) if is_telling else font


def _declared(font: Font) -> Iterator[DecodedCharacter]:
    """What the font can be shown to have, although no page that was read draws it."""
    descriptor = descriptor_of(font.dictionary)
    if "/CharProcs" in font.dictionary:
        return
    if isinstance(font, CompositeFont):
        yield from _drawn_by_program(font)
        return
    encoded = [it for it in font.read(bytes(range(32, 256))).characters if it.advance > 0]
    if file_in(descriptor) is None:
        # The built-in encoding has other glyphs than Latin-1 in its upper half, and gaps.
        is_full = base_encoding_of(font.dictionary) in ("/WinAnsiEncoding", "/MacRomanEncoding")
        yield from (it for it in encoded if is_full or it.code.isascii())
    elif "/FontFile2" in descriptor and as_name(font.dictionary.get("/Encoding")):
        program = _program_of(font)
        yield from (
            it
            for it in encoded
            if len(it.text) == 1 and _has_ink(program, program.get_nominal_glyph(ord(it.text)))
        )
    elif "/FontFile" in descriptor or "/FontFile3" in descriptor:
        names = re.findall(r"/[^/\s]+", as_text(descriptor.get("/CharSet")))
        listed = {text_of_glyph_name(name) for name in names if not re.search("[._]", name)}
        yield from (it for it in encoded if it.text in listed)


def _drawn_by_program(font: CompositeFont) -> Iterator[DecodedCharacter]:
    is_plain = font.cmap.is_identity and not font.is_vertical and "/ToUnicode" in font.dictionary
    if not (is_plain and "/FontFile2" in descriptor_of(font.dictionary)):
        return
    program = _program_of(font)
    for cid in range(1, _MOST_GLYPHS):
        if _has_ink(program, font.glyph_id(cid)):
            yield from (it for it in font.read(cid.to_bytes(2)).characters if it.advance > 0)


def _program_of(font: Font) -> Any:
    import uharfbuzz

    return uharfbuzz.Font(
        uharfbuzz.Face(stream_data(descriptor_of(font.dictionary).get("/FontFile2")))
    )


def _has_ink(program: Any, glyph: int | None) -> bool:
    extents = program.get_glyph_extents(glyph) if glyph else None
    return bool(extents and extents.width)
