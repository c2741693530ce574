"""Fonts for PDFium to draw Chinese, Japanese and Korean text with, when a file embeds none.

PDFium has the 14 standard fonts only, and asks its "system" for any other. This is that system:
it downloads one of the site's fonts when a page first needs it.
"""

import ctypes
from functools import cache

import pypdfium2.raw as pdfium

from lembar.base.errors import LembarError
from lembar.base.host import host
from lembar.pdf.graphics.text.fonts import CHINESE, JAPANESE, KOREAN, ShippedFont

# A font's handle is its character set.
_FONTS: dict[int, ShippedFont] = {
    pdfium.FXFONT_GB2312_CHARSET: CHINESE,
    pdfium.FXFONT_CHINESEBIG5_CHARSET: CHINESE,
    pdfium.FXFONT_SHIFTJIS_CHARSET: JAPANESE,
    pdfium.FXFONT_HANGEUL_CHARSET: KOREAN,
}
_WHOLE_FILE = 0

failed_downloads: list[LembarError] = []
"""An exception cannot pass through PDFium, which then draws the page without that text."""


@cache
def install_substitute_fonts() -> object:
    """The cache keeps the callbacks alive for as long as PDFium may call them."""
    system = pdfium.FPDF_SYSFONTINFO(version=1)
    # An empty field is a null pointer of the type that its callback must have.
    system.MapFont = type(system.MapFont)(_map_font)
    system.GetFontData = type(system.GetFontData)(_font_data)
    system.GetFaceName = type(system.GetFaceName)(_face_name)
    pdfium.FPDF_SetSystemFontInfo(system)
    return system


def _map_font(_system: object, _weight: int, _italic: int, charset: int, *_rest: object) -> int:
    if charset not in _FONTS:
        return 0
    try:
        _font_file(_FONTS[charset])
    except LembarError as problem:
        failed_downloads[:] = [problem]
        return 0
    return charset


def _font_data(_system: object, handle: int, table: int, buffer: int, size: int) -> int:
    return _hand_over(_font_file(_FONTS[handle]), buffer, size) if table == _WHOLE_FILE else 0


def _face_name(_system: object, handle: int, buffer: int, size: int) -> int:
    return _hand_over(_FONTS[handle].name.encode() + b"\0", buffer, size)


def _hand_over(data: bytes, buffer: int, size: int) -> int:
    """PDFium asks twice: for the length, then with a buffer of that length."""
    if buffer and size >= len(data):
        ctypes.memmove(buffer, data, len(data))
    return len(data)


@cache
def _font_file(font: ShippedFont) -> bytes:
    return host().asset(font.asset)
