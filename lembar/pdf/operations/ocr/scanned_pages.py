"""Reads a document's scans for the tools that convert or search. The document does not change.

The words go on overlay pages, which `Reader` lays over the pages themselves.
"""

from collections.abc import Callable, MutableMapping, Sequence

import msgspec

from lembar.base.ocr_languages import OcrLanguage
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.ocr.orientation import OcrConfidence, RenderedScan
from lembar.pdf.operations.ocr.print_detection import shows_print
from lembar.pdf.operations.ocr.scans import (
    PageRecogniser,
    Scans,
    has_recognised_text,
    needs_ocr,
    own_words,
)
from lembar.pdf.operations.ocr.text_layer import OcrResult, TextLayer
from lembar.pdf.operations.ocr.workers import OcrWorker, share_among_workers
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import put

_LEAST_PICTURE_COVERAGE = 0.03
"""Of a typed page: an identity card at its true size covers 0.07 of A4."""
_GEOMETRY = ("/MediaBox", "/CropBox", "/Rotate", "/UserUnit")


class RecognisedScan(msgspec.Struct):
    recognised: OcrResult
    skew_matrix: Matrix
    """From the page as it was read, level, to the page as it lies."""
    is_paper: bool


def printed_scans(
    document: Document, pdf: PdfiumDocument, indices: Sequence[int], *, pictures: bool
) -> Scans:
    """With `pictures`, also typed pages with a picture of print, such as a pasted letter."""
    reader, scans = Reader(document, annotations=False), {}
    for index in indices:
        text_page = reader.text_page(index)
        if needs_ocr(text_page) or (
            pictures
            and not has_recognised_text(text_page)
            and is_scan(text_page.page, _LEAST_PICTURE_COVERAGE)
        ):
            words = own_words(text_page)
            if shows_print(pdf, index, list(map(PageView(text_page.page).viewport_box, words))):
                scans[index] = words
    return scans


async def recognise(
    pdf: PdfiumDocument,
    pages: dict[int, Page],
    languages: Sequence[OcrLanguage],
    read: MutableMapping[int, RecognisedScan],
    progress: Callable[[int, int], None],
) -> None:
    """Adds to `read` the pages that it lacks."""
    reader = PageRecogniser()

    async def read_page(index: int, worker: OcrWorker) -> None:
        scan = RenderedScan(pdf, index)
        skew_matrix = scan.skew.deskew_matrix(PageView(pages[index]).box).inverse()
        read[index] = RecognisedScan(await reader.read(scan, worker), skew_matrix, scan.is_paper)
        progress(len(pages.keys() & read.keys()), len(pages))

    await share_among_workers([index for index in pages if index not in read], languages, read_page)


def text_overlays(
    document: Document, scans: Scans, read: MutableMapping[int, RecognisedScan]
) -> dict[int, Page]:
    """For the scans in which there were words, and not just the specks of a photograph."""
    scratch, made = Document.blank(), {}
    layer = TextLayer(scratch)
    for index, taken in scans.items():
        page = scratch.new_page(1, 1)
        put(page, {key: document.pages[index].get(key) for key in _GEOMETRY})
        recognised, skew_matrix = read[index].recognised, read[index].skew_matrix
        has_words = layer.add(page, recognised, taken, skew_matrix)
        if has_words and OcrConfidence.of(recognised.lines).has_real_words:
            made[index] = page
    layer.embed_font()
    return made
