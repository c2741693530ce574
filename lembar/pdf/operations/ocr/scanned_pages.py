"""Reads a document's scans for the tools that convert or search. The document does not change.

What is read goes on stand-ins, which `Reader` lays over the pages themselves.
"""

from collections.abc import Callable, Iterator, MutableMapping, Sequence

from lembar.base.ocr_languages import OcrLanguage
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.pixels.arrays import size_of
from lembar.pdf.graphics.pixels.warping import turned
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.ocr.ink import PreparedScan, ink_of
from lembar.pdf.operations.ocr.orientation import RenderedScan
from lembar.pdf.operations.ocr.own_layer import has_usable_layer, lines_of_layer, turns_of
from lembar.pdf.operations.ocr.print_detection import shows_print
from lembar.pdf.operations.ocr.scans import (
    PageRecogniser,
    Scans,
    has_recognised_text,
    needs_ocr,
    own_words,
)
from lembar.pdf.operations.ocr.stand_ins import RecognisedScan
from lembar.pdf.operations.ocr.text_layer import OcrResult
from lembar.pdf.operations.ocr.workers import OcrWorker, share_among_workers
from lembar.pdf.reading.reader import Reader

_LEAST_PICTURE_COVERAGE = 0.03
"""Of a typed page: an identity card at its true size covers 0.07 of A4."""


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
        result, prepared = await reader.read(scan, worker)
        read[index] = _with_ink(result, prepared, scan, PageView(pages[index]))
        progress(len(pages.keys() & read.keys()), len(pages))

    await share_among_workers([index for index in pages if index not in read], languages, read_page)


def scans_with_layers(
    document: Document, pdf: PdfiumDocument, indices: Sequence[int]
) -> Iterator[tuple[int, RecognisedScan]]:
    """Those that were recognised before keep their words, and need no engine."""
    for text_page in map(Reader(document, annotations=False).text_page, indices):
        if has_usable_layer(text_page):
            scan, turns = RenderedScan(pdf, text_page.index), turns_of(text_page)
            view, prepared = PageView(text_page.page), PreparedScan(turned(scan.level, turns))
            result = OcrResult(turns, *size_of(prepared.print), [])
            to_pixels = scan.skew.deskew_matrix(view.box) @ result.to_viewport(view).inverse()
            result.lines = lines_of_layer(text_page, to_pixels, prepared.print)
            yield text_page.index, _with_ink(result, prepared, scan, view, is_own_layer=True)


def _with_ink(
    result: OcrResult,
    prepared: PreparedScan,
    scan: RenderedScan,
    view: PageView,
    *,
    is_own_layer: bool = False,
) -> RecognisedScan:
    ink = ink_of(prepared, turned(scan.level_colours(), result.quarter_turns), result.lines)
    skew_matrix = scan.skew.deskew_matrix(view.box).inverse()
    return RecognisedScan(result, ink, skew_matrix, scan.is_paper, is_own_layer)
