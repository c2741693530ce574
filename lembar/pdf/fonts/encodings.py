"""The text of a simple font's codes, by its encoding: ISO 32000, 9.6.5."""

from functools import cached_property

from lembar.pdf.fonts.dictionaries import TRUE_TYPE_FILE, base_encoding_of, differences_of, file_of
from lembar.pdf.fonts.glyph_list import text_of_glyph_name
from lembar.pdf.fonts.standard_fonts import ENCODINGS
from lembar.pdf.syntax.objects import Dictionary, Name, as_name

_UNUSED_IN_WIN_ANSI = (127, 129, 141, 143, 144, 157)
"""ISO 32000, D.2 makes each a bullet, and ReportLab writes its bullets so."""
_ALIKE_EVERYWHERE = frozenset(range(0x20, 0x7F)) - set(b"'`")
_HIGHEST_FIRST_NUMBER = 2


class SimpleEncoding:
    def __init__(self, font: Dictionary, reads_program: bool) -> None:
        self._font, self._reads_program = font, reads_program
        self._base, name = base_encoding_of(font), as_name(font.get("/BaseFont"))
        self._table = ENCODINGS.get(self._base) or ENCODINGS.get(name)
        self._is_dingbats = name.endswith("ZapfDingbats")

    def text(self, code: int) -> str:
        """Where a glyph's name says nothing of its text, the code is read as Latin-1."""
        if name := self._differences.get(code):
            named = text_of_glyph_name(name, is_dingbats=self._is_dingbats)
            return named or ("" if self._is_renumbered else chr(code))
        if self._base == "/WinAnsiEncoding" and code in _UNUSED_IN_WIN_ANSI:
            return "•"
        if self._table:
            return self._table[code]
        built_in = self._built_in.get(code) if self._may_be_built_in(code) else None
        own = built_in and text_of_glyph_name(built_in, is_dingbats=self._is_dingbats)
        return own or ENCODINGS["/StandardEncoding"][code]

    def _may_be_built_in(self, code: int) -> bool:
        """A TrueType program only tells which standard encoding holds, and these share ASCII."""
        file = file_of(self._font) if self._reads_program else None
        return file is not None and not (file.key == TRUE_TYPE_FILE and code in _ALIKE_EVERYWHERE)

    @cached_property
    def _differences(self) -> dict[int, Name]:
        return differences_of(self._font)

    @cached_property
    def _is_renumbered(self) -> bool:
        """A subset may number its glyphs as they come, and then the codes say nothing either."""
        names = self._differences
        first = min(names)
        return (
            first <= _HIGHEST_FIRST_NUMBER
            and max(names) - first + 1 == len(names) > 1
            and not any(text_of_glyph_name(it, is_dingbats=False) for it in names.values())
            and not all(it.endswith(str(code)) for code, it in names.items())
        )

    @cached_property
    def _built_in(self) -> dict[int, str]:
        from lembar.pdf.fonts.files.builtin_encodings import builtin_encoding

        return builtin_encoding(self._font)
