"""A page's text as PDFium reads it, which is what a person can select and copy."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

import pypdfium2.raw as pdfium

from lembar.pdf.document.geometry import Matrix, Point, grown, union
from lembar.pdf.graphics.rendering import PdfiumDocument, loaded_page
from lembar.pdf.syntax.objects import Rectangle

_MAX_CODE_POINT = 0x10FFFF
_LAST_IN_BMP = "\uffff"
_ZERO_WIDTH_SPACE = "\u200b"
_LINE_BOX_MARGIN = 0.7
"""The furthest that a line box goes beyond a glyph's ink, as a share of the ink's longer side."""
_LEAST_INK = 0.1
"""In points. Less ink tells nothing of a glyph's size."""
_INKLESS_MARGIN = 99
"""In points: so wide that the font's own height holds."""


class PdfiumText:
    """Places are in the page's user space."""

    def __init__(self, page: Any, handle: Any) -> None:
        self._page, self._handle = page, handle
        self._corrections: dict[int, Matrix | None] = {}
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self.text = self._read()

    @property
    def inked(self) -> list[int]:
        return [index for index, letter in enumerate(self.text) if not letter.isspace()]

    def ink_box(self, index: int) -> Rectangle:
        left, right, bottom, top = self._numbers
        pdfium.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        return self._on_page(index, (left.value, bottom.value, right.value, top.value))

    def line_box(self, index: int) -> Rectangle:
        """As tall as the line, so that a mark does not betray the shape of what it covers."""
        ink, loose = self.ink_box(index), pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, loose)
        # Some fonts, those for mathematics above all, claim a height of several lines.
        reach = max(ink[2] - ink[0], ink[3] - ink[1])
        margin = reach * _LINE_BOX_MARGIN if reach > _LEAST_INK else _INKLESS_MARGIN
        x0, y0, x1, y1 = grown(ink, margin, margin)
        left, bottom, right, top = self._on_page(
            index, (loose.left, loose.bottom, loose.right, loose.top)
        )
        return union((ink, (max(left, x0), max(bottom, y0), min(right, x1), min(top, y1))))

    def origin(self, index: int) -> Point:
        x, y = self._given_origin(index)
        return self._on_page(index, (x, y, x, y))[:2]

    def _given_origin(self, index: int) -> Point:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return x.value, y.value

    def _on_page(self, index: int, given: Rectangle) -> Rectangle:
        """PDFium gives the letters of a replacement text in the space of the form that has it."""
        text_object = self._has_forms and pdfium.FPDFText_GetTextObject(self._handle, index)
        if not text_object:
            return given
        address = ctypes.addressof(text_object.contents)
        if address not in self._corrections:
            self._corrections[address] = self._correction(index, text_object)
        correction = self._corrections[address]
        return correction.rectangle(given) if correction else given

    def _correction(self, index: int, text_object: Any) -> Matrix | None:
        """From that form's space to the page's, if the text object's letters are replaced."""
        count = pdfium.FPDFPageObj_CountMarks(text_object)
        marks = (pdfium.FPDFPageObj_GetMark(text_object, at) for at in range(count))
        if not any(pdfium.FPDFPageObjMark_GetParamValueType(mark, b"ActualText") for mark in marks):
            return None
        in_form = _matrix(pdfium.FPDFPageObj_GetMatrix, text_object)
        # It passes over some replacement texts, and then the glyphs are where they should be.
        if self._given_origin(index) != (in_form.e, in_form.f) or not in_form.determinant:
            return None
        return in_form.inverse() @ _matrix(pdfium.FPDFText_GetMatrix, self._handle, index)

    @cached_property
    def _has_forms(self) -> bool:
        count = pdfium.FPDFPage_CountObjects(self._page)
        objects = (pdfium.FPDFPage_GetObject(self._page, at) for at in range(count))
        return pdfium.FPDF_PAGEOBJ_FORM in map(pdfium.FPDFPageObj_GetType, objects)

    def _read(self) -> str:
        """One character for each of PDFium's, so that their indices agree."""
        count = max(pdfium.FPDFText_CountChars(self._handle), 0)
        # Sizes are powers of two, as ctypes keeps a type for each.
        buffer = (ctypes.c_ushort * (2 << count.bit_length()))()
        written = pdfium.FPDFText_GetText(self._handle, 0, count, buffer) - 1
        text = bytes(buffer)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
        if len(text) == count:
            return text
        codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return _with_pairs_joined([chr(min(code, _MAX_CODE_POINT)) for code in codes])


def _matrix(getter: Callable[..., object], *arguments: object) -> Matrix:
    read = pdfium.FS_MATRIX()
    getter(*arguments, read)
    return Matrix(read.a, read.b, read.c, read.d, read.e, read.f)


def _with_pairs_joined(letters: list[str]) -> str:
    """A zero-width character takes the place of the second half of a surrogate pair."""
    joined = "".join(letters).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if len(joined) == len(letters):
        return joined
    padded = (letter + _ZERO_WIDTH_SPACE if letter > _LAST_IN_BMP else letter for letter in joined)
    return "".join(padded)[: len(letters)]


@contextmanager
def page_text(pdf: PdfiumDocument, index: int) -> Iterator[PdfiumText]:
    with loaded_page(pdf, index) as page, closing(page.get_textpage()) as text:
        yield PdfiumText(page.raw, text.raw)
