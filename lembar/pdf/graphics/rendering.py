"""Pages as pixels, drawn by PDFium.

Importing this module downloads PDFium in the browser, so code that merging needs imports it
inside a function.
"""

import ctypes
import math
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from lembar.base.errors import DamagedFile, PasswordNeeded, TooLarge
from lembar.base.files import InputFile
from lembar.base.limits import MAX_PIXELS
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.document.opener import open_bytes, open_document
from lembar.pdf.document.page_tree import Page
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.document.signatures import SIGNATURE_REMOVED
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.decoded_size import DecodedSizeGuard
from lembar.pdf.graphics.substitute_fonts import failed_downloads, install_substitute_fonts

POINTS_PER_INCH = 72
_WHITE, _TRANSPARENT = 0xFFFFFFFF, 0


class PdfiumDocument(pypdfium2.PdfDocument):  # type: ignore[misc]
    """pypdfium2's document, with what PDFium leaves out. Close it, or use it in a `with`."""

    def __init__(self, source: InputFile | bytes, password: str | None = None) -> None:
        self._source, self._password = source, password
        self.size_guard = DecodedSizeGuard()
        if isinstance(source, InputFile):
            super().__init__(source.path, password=source.password)
        else:
            super().__init__(source, password=password)
        # Field values show only if this comes before any page is loaded.
        self.init_forms()
        if self.formenv:
            pdfium.FPDF_RemoveFormFieldHighlight(self.formenv)

    @cached_property
    def parsed_pages(self) -> Sequence[Page]:
        """The pages as Lembar's own parser reads them, for what PDFium cannot be asked."""
        source = self._source
        if isinstance(source, InputFile):
            return open_document(source).pages
        return open_bytes(source, self._password).pages

    @cached_property
    def user_units(self) -> list[float]:
        """Points in one unit of each page. PDFium ignores UserUnit."""
        units = [PageView(page).unit for page in self.parsed_pages]
        return units + [1.0] * (len(self) - len(units))


def open_pdfium(source: InputFile | bytes, password: str | None = None) -> PdfiumDocument:
    """The password is for bytes: a file brings its own."""
    install_substitute_fonts()
    failed_downloads.clear()
    try:
        return PdfiumDocument(source, password)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            raise PasswordNeeded(_("This file is locked. Type its password to open it.")) from error
        raise DamagedFile(
            _("The pages of this file cannot be drawn, because it is damaged. Try repairing it.")
        ) from error


def open_as_parsed(document: Document) -> PdfiumDocument:
    """Both must see the same pages. PDFium may mend a damaged file in another way, and a
    signature that was removed has left its picture on the page.
    """
    if document.file and not document.store.repairs and SIGNATURE_REMOVED not in document.notices:
        pdf = open_pdfium(document.file)
        if len(pdf) == len(document.pages):
            return pdf
        pdf.close()
    return open_pdfium(document_bytes(document))


@contextmanager
def loaded_page(pdf: PdfiumDocument, index: int) -> Iterator[Any]:
    """pypdfium2's page, closed afterwards so that its decoded images do not pile up."""
    # In a damaged file, the two parsers may count the pages differently.
    counts_agree = len(pdf.parsed_pages) == len(pdf)
    for own in pdf.parsed_pages[index : index + 1] if counts_agree else pdf.parsed_pages:
        pdf.size_guard.check(own)
    try:
        page = pdf[index]
    except pypdfium2.PdfiumError as error:
        raise _damaged_page(index) from error
    with closing(page):
        yield page


def page_size(pdf: PdfiumDocument, index: int) -> tuple[float, float]:
    """Width and height in points, as the page is seen."""
    width, height = page_shape(pdf, index)
    unit = pdf.user_units[index]
    return width * unit, height * unit


def page_shape(pdf: PdfiumDocument, index: int) -> tuple[float, float]:
    """Like `page_size`, but in the page's own units: quicker, and enough for its proportions."""
    try:
        width, height = pdf.get_page_size(index)
    except pypdfium2.PdfiumError as error:
        raise _damaged_page(index) from error
    return width, height


def pixel_size(pdf: PdfiumDocument, index: int, scale: float) -> tuple[int, int]:
    """The size of a rendering at `scale` pixels a point. Past the limit it raises `TooLarge`."""
    size = page_size(pdf, index)
    width, height = _scaled(size, scale)
    if width * height > MAX_PIXELS:
        raise TooLarge(
            _(
                "Page {page} would be over {limit} megapixels. Choose {dpi} dpi or less.",
                page=index + 1,
                limit=MAX_PIXELS // 1_000_000,
                dpi=largest_dpi(size),
            )
        )
    return width, height


def largest_dpi(size: tuple[float, float], pixels: int = MAX_PIXELS) -> int:
    """The largest whole dpi at which a page of this size in points has at most so many pixels."""
    dpi = math.ceil(POINTS_PER_INCH * math.sqrt(pixels / (size[0] * size[1])))
    while dpi > 1 and math.prod(_scaled(size, dpi / POINTS_PER_INCH)) > pixels:
        dpi -= 1
    return dpi


def render_page(
    pdf: PdfiumDocument, index: int, scale: float, *, grey: bool = False, annotations: bool = True
) -> Bitmap:
    """The page as it is seen, on white, at `scale` pixels a point, which is dpi / 72."""
    size = pixel_size(pdf, index, scale)
    return render_to_size(pdf, index, size, grey=grey, annotations=annotations)


def render_to_size(
    pdf: PdfiumDocument,
    index: int,
    size: tuple[int, int],
    *,
    grey: bool = False,
    annotations: bool = True,
    on_white: bool = True,
) -> Bitmap:
    """The page stretched over exactly so many pixels. `annotations` covers form fields too."""
    width, height = size
    channels = 1 if grey else 4
    bitmap = Bitmap(width, height, channels, bytearray(width * height * channels))
    flags = pdfium.FPDF_GRAYSCALE if grey else pdfium.FPDF_REVERSE_BYTE_ORDER
    if annotations:
        flags |= pdfium.FPDF_ANNOT
    background = _WHITE if on_white else _TRANSPARENT
    with loaded_page(pdf, index) as page, _drawing_on(bitmap, background) as target:
        pdfium.FPDF_RenderPageBitmap(target, page, 0, 0, width, height, 0, flags)
        if annotations and pdf.formenv:
            pdfium.FPDF_FFLDraw(pdf.formenv, target, page, 0, 0, width, height, 0, flags)
    if failed_downloads:  # The text in that font is missing from the picture.
        raise failed_downloads.pop()
    return bitmap


def render_artwork(
    pdf: PdfiumDocument, index: int, box: Box, turn: float, scale: float, *, with_text: bool
) -> Bitmap:
    """A part of the page without its annotations, once it is turned back by `turn` degrees."""
    upright = Matrix.rotation(-turn)
    left, top, _right, _bottom = upright.rectangle((0, 0, *page_size(pdf, index)))
    matrix = upright @ Matrix.translation(-left - box.left, -top - box.top) @ Matrix.scaling(scale)
    size = _scaled((box.width, box.height), scale)
    return render_placed(pdf, index, matrix, size, with_text=with_text)


def render_placed(
    pdf: PdfiumDocument, index: int, to_pixels: Matrix, size: tuple[int, int], *, with_text: bool
) -> Bitmap:
    """The page without its annotations, under a matrix from its viewport space."""
    width, height = size
    bitmap = Bitmap(width, height, 4, bytearray(width * height * 4))
    matrix = Matrix.scaling(pdf.user_units[index]) @ to_pixels
    with loaded_page(pdf, index) as page, _drawing_on(bitmap, _WHITE) as target:
        if not with_text:
            for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
                pdfium.FPDFTextObj_SetTextRenderMode(text, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
        placing, clip = pdfium.FS_MATRIX(*matrix), pdfium.FS_RECTF(0, 0, width, height)
        flags = pdfium.FPDF_REVERSE_BYTE_ORDER
        pdfium.FPDF_RenderPageBitmapWithMatrix(target, page, placing, clip, flags)
    return bitmap


@contextmanager
def _drawing_on(bitmap: Bitmap, paper: int) -> Iterator[Any]:
    """A PDFium bitmap over our own pixels, so that they are never copied."""
    layout = pdfium.FPDFBitmap_Gray if bitmap.channels == 1 else pdfium.FPDFBitmap_BGRA
    # An array type for each size would stay in ctypes' cache, so point at the first byte.
    start = ctypes.byref(ctypes.c_ubyte.from_buffer(bitmap.pixels))
    stride = bitmap.width * bitmap.channels
    target = pdfium.FPDFBitmap_CreateEx(bitmap.width, bitmap.height, layout, start, stride)
    try:
        pdfium.FPDFBitmap_FillRect(target, 0, 0, bitmap.width, bitmap.height, paper)
        yield target
    finally:
        pdfium.FPDFBitmap_Destroy(target)


def _scaled(size: tuple[float, float], scale: float) -> tuple[int, int]:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _damaged_page(index: int) -> DamagedFile:
    return DamagedFile(
        _("Page {page} is damaged and cannot be drawn. Try repairing the file.", page=index + 1)
    )
