"""Sets pages upright, and deskews them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lembar.base.ocr_languages import OcrLanguage
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.ocr.orientation import RenderedScan
from lembar.pdf.operations.ocr.scans import needs_ocr
from lembar.pdf.operations.ocr.workers import OcrWorker, share_among_workers
from lembar.pdf.operations.scanning.deskewing import Deskewer, PageSkew, turn_page
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.text_page import TextPage

_DPI_FOR_TILT = 150
_TURNS_OF_VERTICAL_TEXT = 3
"""The clockwise quarter turns that would set lines level which run down the page."""


@dataclass
class Straightener:
    document: Document
    upright: bool
    deskew: bool
    changed: set[int] = field(default_factory=set)
    undecided: set[int] = field(default_factory=set)
    """Scans on which no word showed which way is up."""

    async def straighten(
        self,
        pdf: PdfiumDocument,
        indices: Sequence[int],
        languages: Sequence[OcrLanguage],
        progress: Callable[[int, int], None],
    ) -> None:
        findings: dict[int, tuple[PageSkew, int | None]] = {}

        def note(index: int, skew: PageSkew, turns: int | None) -> None:
            findings[index] = skew, turns
            progress(len(findings), len(indices))

        async def read(index: int, worker: OcrWorker) -> None:
            scan = RenderedScan(pdf, index)
            note(index, scan.skew, await scan.uprighting_turns(worker))

        for text_page in map(Reader(self.document, annotations=False).text_page, indices):
            if not (self.upright and needs_ocr(text_page)):
                may_tilt = self.deskew and is_scan(text_page.page)
                skew = (
                    RenderedScan(pdf, text_page.index, _DPI_FOR_TILT).skew
                    if may_tilt
                    else PageSkew()
                )
                note(text_page.index, skew, _turns_by_text(text_page) if self.upright else 0)
        await share_among_workers(
            [index for index in indices if index not in findings], languages, read
        )
        self._apply(findings)

    def _apply(self, findings: dict[int, tuple[PageSkew, int | None]]) -> None:
        leveller = Deskewer(self.document)
        for index, (skew, turns) in sorted(findings.items()):
            page = self.document.pages[index]
            if self.deskew and skew.degrees and is_scan(page):
                leveller.level(page, skew)
                self.changed.add(index)
            if turns:
                turn_page(page, turns)
                self.changed.add(index)
            elif turns is None:
                self.undecided.add(index)
        leveller.finish()


def _turns_by_text(text_page: TextPage) -> int:
    """Chinese and Japanese may run down a page that is upright."""
    turns = round(-text_page.frame.degrees / 90) % 4
    text = "".join(word.text for line in text_page.phrases for word in line.words)
    is_vertical_writing = (
        turns == _TURNS_OF_VERTICAL_TEXT and sum(map(is_unspaced, text)) > len(text) / 2
    )
    return 0 if is_vertical_writing else turns
