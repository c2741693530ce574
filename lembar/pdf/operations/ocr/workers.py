"""Keeps the OCR workers fed. A page is drawn only when a worker is free to take it."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Literal, NamedTuple, Protocol

import msgspec

from lembar.base.ocr_languages import OcrLanguage
from lembar.base.services import call_service, service
from lembar.pdf.document.geometry import union
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels.arrays import Pixels, bitmap_of
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord

DPI = 300
_HANGUL = re.compile("[\uac00-\ud7a3]")
SegmentationMode = Literal["page", "block"]


@service("ocr")
class OcrService(Protocol):
    def start(self, *, languages: list[str], page_count: int) -> int:
        """Gives the number of workers."""

    def read(
        self, *, worker: int, scan: Bitmap, dpi: int, layout: SegmentationMode
    ) -> Annotated[object, list[ScannedLine]]:
        """A worker takes one page at a time."""

    def stop(self) -> None: ...


class OcrWorker(NamedTuple):
    number: int

    async def read(self, grey: Pixels, layout: SegmentationMode) -> list[ScannedLine]:
        lines = await call_service(
            OcrService.read, worker=self.number, scan=bitmap_of(grey), dpi=DPI, layout=layout
        )
        return list(map(_with_whole_words, msgspec.convert(lines, list[ScannedLine])))


def _with_whole_words(line: ScannedLine) -> ScannedLine:
    """Tesseract gives a Korean word in pieces, and only the line's text shows where spaces are."""
    if not _HANGUL.search(line.text):
        return ScannedLine(line.baseline, line.height, line.words)
    words, done = list[ScannedWord](), 0
    for word in line.words:
        start = line.text.find(word.text, done)
        if words and start == done:
            last = words.pop()
            place, confidence = union([last.rectangle, word.rectangle]), last.confidence
            words.append(
                ScannedWord(last.text + word.text, place, min(confidence, word.confidence))
            )
        else:
            words.append(word)
        done = start + len(word.text) if start >= 0 else done
    return ScannedLine(line.baseline, line.height, words)


async def share_among_workers(
    indices: Sequence[int],
    languages: Sequence[OcrLanguage],
    work: Callable[[int, OcrWorker], Awaitable[None]],
) -> None:
    waiting = iter(indices)

    async def feed(worker: OcrWorker) -> None:
        for index in waiting:
            await work(index, worker)

    if not indices:
        return
    feeders = []
    try:
        worker_count = await call_service(
            OcrService.start, languages=[*dict.fromkeys(languages)], page_count=len(indices)
        )
        feeders = [asyncio.ensure_future(feed(OcrWorker(number))) for number in range(worker_count)]
        await asyncio.gather(*feeders)
    finally:
        for feeder in feeders:
            feeder.cancel()
        await call_service(OcrService.stop)
