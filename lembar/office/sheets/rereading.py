"""Reads by OCR, each by itself, the scanned cells that do not add up."""

from collections.abc import Iterator, Sequence

import numpy as np

from lembar.base.errors import LembarError
from lembar.base.ocr_languages import OcrLanguage
from lembar.office.sheets.checking import TableCheck
from lembar.office.spreadsheets import Place, RowOrigin
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.resampling import resized, scaled_size
from lembar.pdf.graphics.pixels.warping import turned
from lembar.pdf.graphics.rendering import PdfiumDocument, open_as_parsed
from lembar.pdf.operations.ocr.ink import PreparedScan
from lembar.pdf.operations.ocr.marks import cells_of
from lembar.pdf.operations.ocr.orientation import RenderedScan
from lembar.pdf.operations.ocr.text_layer import OcrResult
from lembar.pdf.operations.ocr.workers import OcrWorker, share_among_workers

_HEIGHTS = (32, 48, 24)
"""In pixels. Tesseract errs differently at each size of print."""
_MARGIN, _BLUR = 16, 2
_INK, _FAINT_INK = 128, 210
"""A minus may be no darker than the second."""
_LOWEST_PRINT = 10
"""In pixels at 300 dpi. Anything lower is a speck, or a dash that stands for nothing."""


async def read_again(
    checks: Sequence[TableCheck], document: Document, languages: Sequence[OcrLanguage]
) -> None:
    by_page: dict[int, list[tuple[TableCheck, Place]]] = {}
    for check in checks:
        for place in check.suspects():
            by_page.setdefault(check.table.origins[place[0]].page, []).append((check, place))

    async def read_pages(_first: int, worker: OcrWorker) -> None:
        for cells in by_page.values():
            origin = cells[0][0].table.origins[cells[0][1][0]]
            page, to_pixels = _print_of(pdf, document, origin)
            readings: dict[tuple[TableCheck, Place], list[str]] = {}
            # A cell that was read rightly shows that only once its neighbour has been too.
            for check, (y, x) in cells * 2:
                if (y, x) not in check.suspects():
                    continue
                if (check, (y, x)) not in readings:
                    edges = to_pixels.rectangle(check.table.origins[y].edges_of(x))
                    readings[check, (y, x)] = await _readings_of(page[cells_of(edges, 1)], worker)
                any(check.try_reading((y, x), it) for it in readings[check, (y, x)])

    with open_as_parsed(document) as pdf:
        try:
            await share_among_workers([min(by_page)], languages, read_pages)
        except LembarError as problem:
            # A scan that came with its own text needed no engine so far. Its cells stay marked.
            if problem.code != "engine_unavailable":
                raise


def _print_of(pdf: PdfiumDocument, document: Document, origin: RowOrigin) -> tuple[Pixels, Matrix]:
    """The page, level and black on white, and the way to its pixels from the table's frame."""
    scan, view = RenderedScan(pdf, origin.page), PageView(document.pages[origin.page])
    matrix = origin.to_viewport
    turns = -round(np.arctan2(matrix.b, matrix.a) / (np.pi / 2)) % 4
    page = PreparedScan(turned(scan.level, turns)).print
    to_viewport = OcrResult(turns, *size_of(page), []).to_viewport(view)
    return page, matrix @ scan.skew.deskew_matrix(view.box) @ to_viewport.inverse()


async def _readings_of(cell: Pixels, worker: OcrWorker) -> list[str]:
    texts = []
    for picture in _pictures_of(cell):
        lines = await worker.read(picture, "block")
        texts.append(" ".join(word.text for line in lines for word in line.words))
    return [it for it in dict.fromkeys(texts) if it]


def _pictures_of(cell: Pixels) -> Iterator[Pixels]:
    """Of its tallest band of ink, as the rows above and below may reach into it."""
    inked = np.concatenate(([False], (cell < _INK).any(axis=1), [False]))
    bands = (inked[1:] != inked[:-1]).nonzero()[0].reshape(-1, 2).tolist()
    top, bottom = max(bands, key=lambda it: it[1] - it[0], default=(0, 0))
    if bottom - top < _LOWEST_PRINT:
        return
    columns = np.flatnonzero((cell[top:bottom] < _FAINT_INK).any(axis=0))
    edges = columns[0] - _BLUR, top - _BLUR, columns[-1] + 1 + _BLUR, bottom + _BLUR
    cut = np.ascontiguousarray(cell[cells_of(edges, 1)])
    for height in _HEIGHTS:
        scaled = resized(cut, scaled_size(size_of(cut), height / (bottom - top)))
        picture = np.full([it + 2 * _MARGIN for it in scaled.shape], 255, np.uint8)
        picture[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = scaled
        yield picture
