"""Keeps the OCR workers fed. A page is drawn only when a worker is free to take it."""

import asyncio
from collections.abc import Callable, Sequence

import msgspec

from lembar.base.errors import LembarError
from lembar.base.host import host
from lembar.base.messages import _
from lembar.pdf.graphics.rendering import (
    POINTS_PER_INCH,
    PdfiumDocument,
    largest_dpi,
    page_size,
    render_page,
)
from lembar.pdf.operations.recognition.languages import Language
from lembar.pdf.operations.recognition.text_layer import Recognised

_DPI = 300
_MOST_PIXELS = 20_000_000


async def recognise_pages(
    pdf: PdfiumDocument,
    indices: Sequence[int],
    languages: Sequence[Language],
    take: Callable[[int, Recognised], None],
) -> None:
    waiting = iter(indices)

    async def feed(worker: int) -> None:
        for index in waiting:
            dpi = min(_DPI, largest_dpi(page_size(pdf, index), _MOST_PIXELS))
            scan = render_page(pdf, index, dpi / POINTS_PER_INCH, grey=True, annotations=False)
            answer = await host().call("ocr.recognise", worker, vars(scan), _DPI)
            take(index, msgspec.convert(answer, Recognised))

    feeders = []
    try:
        worker_count = await _start_workers(languages, len(indices))
        feeders = [asyncio.ensure_future(feed(worker)) for worker in range(worker_count)]
        await asyncio.gather(*feeders)
    finally:
        for feeder in feeders:
            feeder.cancel()
        await host().call("ocr.stop")


async def _start_workers(languages: Sequence[Language], page_count: int) -> int:
    try:
        worker_count: int = await host().call("ocr.start", list(languages), page_count)
    except LembarError as failed:
        message = _(
            "The OCR engine or one of its languages could not be downloaded. "
            "Check the connection and try again."
        )
        raise LembarError(failed.code, message) from failed
    return worker_count
