"""Reads a document's scans for the tools that convert or search. The document does not change.

The words go on overlay pages, which `Reader` lays over the pages themselves.
"""

from collections.abc import Callable, MutableMapping, Sequence

import msgspec

from lembar.base.ocr_languages import Language
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.recognition.orientation import Letters, Scan
from lembar.pdf.operations.recognition.print_detection import shows_print
from lembar.pdf.operations.recognition.recognising import Worker, share_among_workers
from lembar.pdf.operations.recognition.scans import (
    PageReader,
    Scans,
    has_recognised_text,
    is_unread,
    own_words,
)
from lembar.pdf.operations.recognition.text_layer import Recognised, TextLayer
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import put

_LEAST_PICTURE_COVERAGE = 0.03
"""Of a typed page: an identity card at its true size covers 0.07 of A4."""
_GEOMETRY = ("/MediaBox", "/CropBox", "/Rotate", "/UserUnit")


class ReadPage(msgspec.Struct):
    recognised: Recognised
    tilting: Matrix
    """From the page as it was read, level, to the page as it lies."""
    is_paper: bool


def printed_scans(
    document: Document, pdf: PdfiumDocument, indices: Sequence[int], *, pictures: bool
) -> Scans:
    """With `pictures`, also typed pages with a picture of print, such as a pasted letter."""
    reader, scans = Reader(document, annotations=False), {}
    for index in indices:
        sheet = reader.sheet(index)
        if is_unread(sheet) or (
            pictures
            and not has_recognised_text(sheet)
            and is_scan(sheet.page, _LEAST_PICTURE_COVERAGE)
        ):
            words = own_words(sheet)
            if shows_print(pdf, index, list(map(PageView(sheet.page).viewport_box, words))):
                scans[index] = words
    return scans


async def recognise(
    pdf: PdfiumDocument,
    pages: dict[int, Page],
    languages: Sequence[Language],
    read: MutableMapping[int, ReadPage],
    progress: Callable[[int, int], None],
) -> None:
    """Adds to `read` the pages that it lacks."""
    reader = PageReader()

    async def read_page(index: int, worker: Worker) -> None:
        scan = Scan(pdf, index)
        tilting = scan.tilt.levelling(PageView(pages[index]).box).inverse()
        read[index] = ReadPage(await reader.read(scan, worker), tilting, scan.is_paper)
        progress(len(pages.keys() & read.keys()), len(pages))

    await share_among_workers([index for index in pages if index not in read], languages, read_page)


def stand_ins(
    document: Document, scans: Scans, read: MutableMapping[int, ReadPage]
) -> dict[int, Page]:
    """For the scans in which there were words, and not just the specks of a photograph."""
    scratch, made = Document.blank(), {}
    layer = TextLayer(scratch)
    for index, taken in scans.items():
        page = scratch.new_page(1, 1)
        put(page, {key: document.pages[index].get(key) for key in _GEOMETRY})
        recognised, tilting = read[index].recognised, read[index].tilting
        has_words = layer.add(page, recognised, taken, tilting)
        if has_words and Letters.of(recognised.lines).hold_words:
            made[index] = page
    layer.embed_font()
    return made
