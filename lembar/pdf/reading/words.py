"""The words of a page and where they are, from PDFium.

A call into PDFium is slow in the browser, so only each word's first and last letter are located.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from lembar.pdf.graphics.rendering import PdfiumDocument, loaded_page
from lembar.pdf.syntax.objects import Rectangle

# PDFium puts U+FFFE for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_WORD = re.compile(r"[^\s\0]+")
_PLAIN = {
    **dict.fromkeys([*range(32), 0xFEFF, 0xFFFF]),
    **dict.fromkeys([0x02, 0xFFFE], "-"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_BOLD = re.compile(rb"bold|black|heavy|demi|medi\b|-bd|bx\d", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    rectangle: Rectangle
    """In user space."""
    start: int
    """Its first character's place on the page."""


class Style(NamedTuple):
    size: float
    quarter_turns: int
    """Anticlockwise, in user space."""
    is_bold: bool


class PageText:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        count = max(pdfium.FPDFText_CountChars(self._page), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        length = pdfium.FPDFText_GetText(self._page, 0, count, units) - 1 if count else 0
        # Surrogates stay apart for now, as PDFium counts them so.
        self._text = "".join(map(chr, units[: max(length, 0)]))
        self._has_gaps = length != count
        self._box = pdfium.FS_RECTF()

    @property
    def letter_count(self) -> int:
        return sum(map(len, _WORD.findall(self._text)))

    def lines(self) -> Iterator[list[Word]]:
        """In the order in which they are drawn."""
        for line in _LINE.finditer(self._text):
            words = map(self._word, _WORD.finditer(self._text, *line.span()))
            if visible := [word for word in words if word.text]:
                yield visible

    def style_of(self, word: Word) -> Style:
        matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetMatrix(self._page, word.start, matrix)
        pdfium.FPDFText_GetFontInfo(self._page, word.start, name, len(name), None)
        size = pdfium.FPDFText_GetFontSize(self._page, word.start) * math.hypot(matrix.c, matrix.d)
        turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        return Style(max(abs(size), 1), turns, bool(_BOLD.search(name.value)))

    def _word(self, found: re.Match[str]) -> Word:
        first, last = self._character(found.start()), self._character(found.end() - 1)
        one = self._rectangle(first)
        other = one if first == last else self._rectangle(last)
        rectangle = (
            min(one[0], other[0]),
            min(one[1], other[1]),
            max(one[2], other[2]),
            max(one[3], other[3]),
        )
        text = found[0].translate(_PLAIN)
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Word(text, rectangle, first)

    def _character(self, position: int) -> int:
        if not self._has_gaps:
            return position
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, position))

    def _rectangle(self, character: int) -> Rectangle:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, character, box)
        return box.left, box.bottom, box.right, box.top


@contextmanager
def page_text(pdf: PdfiumDocument, index: int) -> Iterator[PageText]:
    with loaded_page(pdf, index) as page, closing(page.get_textpage()) as text_page:
        yield PageText(text_page)
