"""The glyph names of a simple font's codes: ISO 32000, 9.6.5."""

from collections.abc import Sequence

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman
from fontTools.encodings.StandardEncoding import StandardEncoding

from lembar.pdf.fonts.dictionaries import base_encoding_of, differences_of
from lembar.pdf.syntax.objects import (
    Dictionary,
)

NOTDEF = ".notdef"
SYMBOL_RANGES = (0xF000, 0, 0xF100, 0xF200)
"""Where a TrueType program's symbol cmap may have the 256 codes, the usual place first."""
_UNLISTED = {"\xa0": "space", "\xad": "hyphen", "²": "twosuperior", "³": "threesuperior"}
_UNLISTED |= {"¹": "onesuperior", "\x7f": "bullet", "\ufffd": "bullet"}
_WINDOWS = [
    _UNLISTED.get(character) or agl.UV2AGL.get(ord(character), NOTDEF)
    for character in bytes(range(256)).decode("cp1252", "replace")
]
_MAC = [NOTDEF] * 32 + [
    {"nbspace": "space", "DEL": NOTDEF}.get(name, name) for name in MacRoman[32:]
]
BASES: dict[str, list[str]] = {
    "/WinAnsiEncoding": _WINDOWS,
    "/MacRomanEncoding": _MAC,
    "/StandardEncoding": StandardEncoding,
}


def glyph_names(font: Dictionary, built_in: Sequence[str]) -> list[str]:
    base, differences = BASES.get(base_encoding_of(font), built_in), differences_of(font)
    padded = [*base, *[NOTDEF] * 256]
    return [differences[code][1:] if code in differences else padded[code] for code in range(256)]
