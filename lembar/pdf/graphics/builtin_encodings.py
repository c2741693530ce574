"""Asks PDFium what a code stands for, where a font's dictionary does not say.

It reads the encodings of font programs, and has the tables of Adobe's CJK collections.
"""

import ctypes
from contextlib import closing
from typing import Any

from lembar.base.errors import DamagedFile
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.decoded_size import DecodedSizeGuard
from lembar.pdf.syntax.objects import Dictionary, put

_MOST_SPECIMENS_OPEN = 32


class BuiltinEncodings:
    def __init__(self) -> None:
        self._specimens: dict[int, Any] = {}

    def text_of(self, font: Dictionary, code: bytes) -> str | None:
        import pypdfium2.raw as pdfium

        if (page := self._specimen(font)) is None:
            return None
        shown = pdfium.FPDFPage_GetObject(page, 0)
        # PDFium passes over a lone glyph that has no width.
        pdfium.FPDFText_SetCharcodes(
            shown, (ctypes.c_uint32 * 2)(int.from_bytes(code), ord(" ")), 2
        )
        with closing(page.get_textpage()) as text:
            if pdfium.FPDFText_HasUnicodeMapError(text, 0) != 0:
                return None
            origin = _origin(text, 0)
            count = pdfium.FPDFText_CountChars(text)
            # A ligature is several characters at one place.
            own = [at for at in range(max(count - 1, 1)) if _origin(text, at) == origin]
            return "".join(chr(pdfium.FPDFText_GetUnicode(text, at)) for at in own) or None

    def _specimen(self, font: Dictionary) -> Any:
        """A page of one text object in that font."""
        import pypdfium2

        if id(font) not in self._specimens:
            if len(self._specimens) >= _MOST_SPECIMENS_OPEN:
                self._specimens.pop(next(iter(self._specimens)))
            document = Document.blank()
            document.set_pages([page := document.new_page(100, 100)])
            content = document.add_stream(b"BT /F 10 Tf 1 Tc 9 9 Td <0020> Tj ET")
            put(page, {"/Resources": {"/Font": {"/F": font}}, "/Contents": content})
            try:
                DecodedSizeGuard().check(page)
                self._specimens[id(font)] = pypdfium2.PdfDocument(document_bytes(document))[0]
            except (DamagedFile, pypdfium2.PdfiumError):
                self._specimens[id(font)] = None
        return self._specimens[id(font)]


def _origin(text: Any, index: int) -> tuple[float, float]:
    import pypdfium2.raw as pdfium

    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    return x.value, y.value
