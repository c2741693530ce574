"""Sets pages upright, and deskews them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lembar.base.ocr_languages import Language
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument
from lembar.pdf.operations.recognition.orientation import Scan
from lembar.pdf.operations.recognition.recognising import Worker, share_among_workers
from lembar.pdf.operations.recognition.scans import is_unread
from lembar.pdf.operations.scanning.levelling import Leveller, Tilt, turn_page
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.sheet import Sheet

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
        languages: Sequence[Language],
        progress: Callable[[int, int], None],
    ) -> None:
        findings: dict[int, tuple[Tilt, int | None]] = {}

        def note(index: int, tilt: Tilt, turns: int | None) -> None:
            findings[index] = tilt, turns
            progress(len(findings), len(indices))

        async def read(index: int, worker: Worker) -> None:
            scan = Scan(pdf, index)
            note(index, scan.tilt, await scan.uprighting_turns(worker))

        for sheet in map(Reader(self.document, annotations=False).sheet, indices):
            if not (self.upright and is_unread(sheet)):
                may_tilt = self.deskew and is_scan(sheet.page)
                tilt = Scan(pdf, sheet.index, _DPI_FOR_TILT).tilt if may_tilt else Tilt()
                note(sheet.index, tilt, _turns_by_text(sheet) if self.upright else 0)
        await share_among_workers(
            [index for index in indices if index not in findings], languages, read
        )
        self._apply(findings)

    def _apply(self, findings: dict[int, tuple[Tilt, int | None]]) -> None:
        leveller = Leveller(self.document)
        for index, (tilt, turns) in sorted(findings.items()):
            page = self.document.pages[index]
            if self.deskew and tilt.degrees and is_scan(page):
                leveller.level(page, tilt)
                self.changed.add(index)
            if turns:
                turn_page(page, turns)
                self.changed.add(index)
            elif turns is None:
                self.undecided.add(index)
        leveller.finish()


def _turns_by_text(sheet: Sheet) -> int:
    """Chinese and Japanese may run down a page that is upright."""
    turns = round(-sheet.frame.degrees / 90) % 4
    text = "".join(word.text for line in sheet.phrases for word in line.words)
    is_vertical_writing = (
        turns == _TURNS_OF_VERTICAL_TEXT and sum(map(is_unspaced, text)) > len(text) / 2
    )
    return 0 if is_vertical_writing else turns
