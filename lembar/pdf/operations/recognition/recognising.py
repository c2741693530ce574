"""Keeps the OCR workers fed. A page is drawn only when a worker is free to take it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, NamedTuple

import msgspec

from lembar.base.errors import LembarError
from lembar.base.host import host
from lembar.base.messages import _
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.operations.recognition.languages import Language
from lembar.pdf.operations.recognition.text_layer import ScannedLine

DPI = 300


class Worker(NamedTuple):
    number: int

    async def read(self, grey: Bitmap, layout: Literal["page", "block"]) -> list[ScannedLine]:
        lines = await host().call("ocr.read", self.number, vars(grey), DPI, layout)
        return msgspec.convert(lines, list[ScannedLine])


async def share_among_workers(
    indices: Sequence[int],
    languages: Sequence[Language],
    work: Callable[[int, Worker], Awaitable[None]],
) -> None:
    waiting = iter(indices)

    async def feed(worker: Worker) -> None:
        for index in waiting:
            await work(index, worker)

    if not indices:
        return
    feeders = []
    try:
        worker_count = await _start_workers(languages, len(indices))
        feeders = [asyncio.ensure_future(feed(Worker(number))) for number in range(worker_count)]
        await asyncio.gather(*feeders)
    finally:
        for feeder in feeders:
            feeder.cancel()
        await host().call("ocr.stop")


async def _start_workers(languages: Sequence[Language], page_count: int) -> int:
    try:
        worker_count: int = await host().call("ocr.start", [*dict.fromkeys(languages)], page_count)
    except LembarError as failed:
        message = _(
            "The OCR engine or one of its languages could not be downloaded. "
            "Check the connection and try again."
        )
        raise LembarError(failed.code, message) from failed
    return worker_count
