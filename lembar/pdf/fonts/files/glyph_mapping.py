"""Which glyph of a TrueType program a simple font's code shows: ISO 32000, 9.6.5.4."""

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman

from lembar.pdf.fonts.dictionaries import FontFlags, flags_of
from lembar.pdf.fonts.files.glyph_names import BASES, SYMBOL_RANGES, glyph_names
from lembar.pdf.fonts.files.programs import TrueTypeProgram
from lembar.pdf.syntax.objects import Dictionary

SYMBOL_CMAP, UNICODE_CMAP, MAC_CMAP = (3, 0), (3, 1), (1, 0)
"""The platform and encoding IDs of cmap subtables."""
_UNICODE_PLATFORM = 0
_DOUBTFUL_CODES = {*range(32), 127, 129, 141, 143, 144, 157, 160, 173, 202}
"""Readers differ on what the named encodings have there."""


class TrueTypeMapping:
    """Glyph 0 stands for a missing one."""

    def __init__(self, font: Dictionary, program: TrueTypeProgram) -> None:
        self._cmaps, self._names = program.cmaps, glyph_names(font, BASES["/StandardEncoding"])
        self.is_symbolic = bool(flags_of(font) & FontFlags.SYMBOLIC)
        has_symbols = self.is_symbolic and SYMBOL_CMAP in self._cmaps
        self._goes_by_name = "/Encoding" in font and not has_symbols

    def strict_glyph(self, code: int) -> int:
        """The one that the standard leaves no doubt of."""
        if self.is_symbolic:
            return self._by_code(code)
        return 0 if code in _DOUBTFUL_CODES else self._by_name(code)

    def glyph(self, code: int) -> int:
        """The one that a forgiving viewer draws."""
        by_name, by_code = self._by_name(code), self._by_code(code)
        tries = [by_name, by_code] if self._goes_by_name else [by_code, by_name]
        tries += [self._by_name(code, key) for key in self._cmaps if key[0] == _UNICODE_PLATFORM]
        tries += [cmap.get(code, 0) for cmap in self._cmaps.values()]
        return next(filter(None, tries), 0 if self._cmaps else code)

    def _by_code(self, code: int) -> int:
        symbols = self._cmaps.get(SYMBOL_CMAP)
        if symbols is None:
            return self._cmaps.get(MAC_CMAP, {}).get(code, 0)
        return next(filter(None, (symbols.get(start + code) for start in SYMBOL_RANGES)), 0)

    def _by_name(self, code: int, unicode: tuple[int, int] = UNICODE_CMAP) -> int:
        name = self._names[code]
        if unicode in self._cmaps:
            return self._cmaps[unicode].get(ord((agl.toUnicode(name) or "\uffff")[0]), 0)
        return self._cmaps.get(MAC_CMAP, {}).get(
            MacRoman.index(name) if name in MacRoman else -1, 0
        )
