"""Finds the pages that need recognising, and lays the recognised words over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from lembar.base.errors import Notice
from lembar.base.messages import ngettext
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import describe_pages
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.canvas import IDENTITY
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.pixels.arrays import size_of
from lembar.pdf.graphics.pixels.warping import turned
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.ocr.gleaning import gleaned
from lembar.pdf.operations.ocr.ink import PreparedScan
from lembar.pdf.operations.ocr.orientation import OcrConfidence, RenderedScan
from lembar.pdf.operations.ocr.text_layer import OcrResult, TextLayer
from lembar.pdf.operations.ocr.workers import OcrWorker, share_among_workers
from lembar.pdf.operations.scanning.deskewing import Deskewer, turn_page
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.syntax.objects import Rectangle

_LEAST_TILT_SHOWN = 0.4
"""In degrees. Level text lies well enough over a scan that is tilted less."""
_STAMP_SHARE = 0.06
"""Text over less of a scan than this is a stamp, a heading or a notice, and not its content."""

Scans = Mapping[int, Sequence[Rectangle]]
"""Pages to read, each with the places of what little text it has."""


def scans_among(document: Document, indices: Iterable[int], *, all_of_them: bool = False) -> Scans:
    text_pages = map(Reader(document, annotations=False).text_page, indices)
    return {
        text_page.index: own_words(text_page)
        for text_page in text_pages
        if all_of_them or needs_ocr(text_page)
    }


def own_words(text_page: TextPage) -> list[Rectangle]:
    return [word.rectangle for line in text_page.all_phrases() for word in line.words]


def has_recognised_text(text_page: TextPage) -> bool:
    return bool(text_page.all_phrases()) and any(
        it.is_invisible for it in text_page.display_list.text_runs
    )


def needs_ocr(text_page: TextPage) -> bool:
    if has_recognised_text(text_page):
        return False
    phrases = text_page.all_phrases()
    is_stamped = sum(phrase.area for phrase in phrases) < _STAMP_SHARE * text_page.frame.page.area
    return not phrases or (is_stamped and is_scan(text_page.page))


async def add_recognised_text(
    document: Document,
    pdf: PdfiumDocument,
    scans: Scans,
    languages: Sequence[OcrLanguage],
    progress: Callable[[int, int], None],
    *,
    turn_upright: bool = False,
    deskew: bool = False,
) -> set[int]:
    """Gives the pages on which words were found. A page is read level, even if it stays tilted."""
    layer, leveller, reader = TextLayer(document), Deskewer(document), PageRecogniser()
    results: dict[int, OcrResult | None] = {}
    levelled: set[int] = set()

    async def read(index: int, worker: OcrWorker) -> None:
        page, scan = document.pages[index], RenderedScan(pdf, index)
        recognised, _prepared = await reader.read(scan, worker)
        view, taken = PageView(page), scans[index]
        deskew_matrix, is_tilted = scan.skew.deskew_matrix(view.box), bool(scan.skew.degrees)
        if deskew and is_tilted and OcrConfidence.of(recognised.lines).sure and is_scan(page):
            is_tilted = False
            if abs(scan.skew.degrees) >= _LEAST_TILT_SHOWN:
                leveller.level(page, scan.skew)
                levelled.add(index)
                taken = [
                    (view.to_viewport @ deskew_matrix @ view.to_user).rectangle(it) for it in taken
                ]
        has_words = layer.add(
            page, recognised, taken, deskew_matrix.inverse() if is_tilted else IDENTITY
        )
        results[index] = recognised if has_words else None
        if turn_upright and has_words:
            turn_page(page, recognised.quarter_turns)
        progress(len(results), len(scans))

    if scans:
        progress(0, len(scans))
    await share_among_workers(list(scans), languages, read)
    leveller.finish()
    found = {index: result.is_doubtful for index, result in results.items() if result}
    if found:
        layer.embed_font()
    if levelled:
        document.notify(_levelled_notice(levelled))
    if doubtful := {index for index, is_doubtful in found.items() if is_doubtful}:
        document.notify(low_confidence_notice(doubtful))
    return set(found)


class PageRecogniser:
    """Most pages lie as the one before did, so that is tried first."""

    def __init__(self) -> None:
        self._last_turns: int | None = None

    async def read(self, scan: RenderedScan, worker: OcrWorker) -> tuple[OcrResult, PreparedScan]:
        result, prepared = await self._read_upright(scan, worker)
        if OcrConfidence.of(result.lines).sure:
            result.lines = await gleaned(prepared.print, result.lines, worker)
        return result, prepared

    async def _read_upright(
        self, scan: RenderedScan, worker: OcrWorker
    ) -> tuple[OcrResult, PreparedScan]:
        guess = None
        if self._last_turns is not None and _is_sideways(self._last_turns) == scan.runs_down:
            guess = await self._read_turned(scan, self._last_turns, worker)
            if OcrConfidence.of(guess[0].lines).is_right_way_up:
                return guess
        turns = await scan.uprighting_turns(worker) or 0
        if guess and guess[0].quarter_turns == turns:
            return guess
        self._last_turns = turns
        return await self._read_turned(scan, turns, worker)

    async def _read_turned(
        self, scan: RenderedScan, turns: int, worker: OcrWorker
    ) -> tuple[OcrResult, PreparedScan]:
        upright = PreparedScan(turned(scan.level, turns))
        lines = await worker.read(upright.print, "page")
        return OcrResult(turns, *size_of(upright.print), lines), upright


def _is_sideways(quarter_turns: int) -> bool:
    return quarter_turns % 2 == 1


def no_words_notice(indices: set[int]) -> Notice:
    message = ngettext(
        "No words were recognised on page {pages}.",
        "No words were recognised on pages {pages}.",
        len(indices),
        pages=describe_pages(indices),
    )
    return Notice("no_words_found", message)


def low_confidence_notice(indices: set[int]) -> Notice:
    message = ngettext(
        "Many words on page {pages} were hard to read, and may be wrong. "
        "Check the languages, or use a sharper scan.",
        "Many words on pages {pages} were hard to read, and may be wrong. "
        "Check the languages, or use a sharper scan.",
        len(indices),
        pages=describe_pages(indices),
    )
    return Notice("low_confidence", message)


def _levelled_notice(indices: set[int]) -> Notice:
    message = ngettext(
        "Page {pages} was tilted, and was levelled so that its lines can be searched.",
        "Pages {pages} were tilted, and were levelled so that their lines can be searched.",
        len(indices),
        pages=describe_pages(indices),
    )
    return Notice("pages_levelled", message, tone="info")
