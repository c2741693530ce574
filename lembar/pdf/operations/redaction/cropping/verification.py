"""What PDFium sees of the pages, before and after they are cut."""

import ctypes
from contextlib import ExitStack
from functools import cached_property

import pypdfium2.raw as pdfium

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView, contains, grown, touches
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.rendering import PdfiumDocument, loaded_page, open_pdfium
from lembar.pdf.operations.redaction.cropping.glyph_visibility import GlyphInk
from lembar.pdf.operations.redaction.cropping.path_clipping import half_planes_outside
from lembar.pdf.operations.redaction.editor import RedactionTarget
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.page_text import page_text
from lembar.pdf.operations.redaction.verification import GlyphPositions, is_cleanly_edited
from lembar.pdf.syntax.objects import Rectangle

_WIDEST_GLYPH = 36
"""In points. A letter further than this from the edge is not one that the edge runs through."""


class CropVerifier(ExitStack):
    """Make it before any content changes. With `is_as_read`, the pages are those of the file."""

    def __init__(self, document: Document, *, is_as_read: bool) -> None:
        super().__init__()
        self._document = document
        # PDFium may count the pages of a damaged file differently.
        file = document.file if is_as_read and not document.store.repairs else None
        pdf = self._kept_open(open_pdfium(file)) if file else None
        self._before = pdf if pdf and len(pdf) == len(document.pages) else self.snapshot()

    def snapshot(self) -> PdfiumDocument:
        return self._kept_open(open_pdfium(document_bytes(self._document)))

    def is_all_inside(self, index: int) -> bool:
        """Several times quicker than a walk of the content."""
        kept, edges = self._kept(index), [ctypes.c_float() for _edge in range(4)]
        left, bottom, right, top = edges
        with loaded_page(self._before, index) as page:
            return all(
                pdfium.FPDFPageObj_GetBounds(pdfium.FPDFPage_GetObject(page.raw, at), *edges)
                and contains(kept, (left.value, bottom.value, right.value, top.value))
                for at in range(pdfium.FPDFPage_CountObjects(page.raw))
            )

    def letters_near_the_edge(self, index: int) -> list[GlyphInk]:
        kept = self._kept(index)
        inner, outer = (grown(kept, margin, margin) for margin in (-_WIDEST_GLYPH, _WIDEST_GLYPH))
        with page_text(self._before, index) as text:
            boxes = ((at, text.ink_box(at)) for at in text.inked)
            near = [
                (at, box) for at, box in boxes if not contains(inner, box) and touches(outer, box)
            ]
            return [(text.origin(at), box) for at, box in near]

    def is_cleanly_cropped(self, index: int) -> bool:
        """Whether the letters that show are where they were, and the others are gone."""
        kept = self._kept(index)
        far = RedactionMarks(half_planes_outside(grown(kept, _WIDEST_GLYPH, _WIDEST_GLYPH)))
        with page_text(self._before, index) as old, page_text(self._after, index) as new:
            return is_cleanly_edited(
                GlyphPositions.of(old, far),
                new,
                RedactionTarget(far, disturbed=half_planes_outside(kept)),
            )

    @cached_property
    def _after(self) -> PdfiumDocument:
        return self.snapshot()

    def _kept(self, index: int) -> Rectangle:
        return PageView(self._document.pages[index]).visible

    def _kept_open(self, pdf: PdfiumDocument) -> PdfiumDocument:
        self.callback(pdf.close)
        return pdf
