"""Keeps the OCR workers fed. A page is drawn only when a worker is free to take it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, NamedTuple

import msgspec

from lembar.base.host import host
from lembar.base.ocr_languages import Language
from lembar.pdf.graphics.pixels.arrays import Pixels, bitmap_of
from lembar.pdf.operations.recognition.text_layer import ScannedLine

DPI = 300


class Worker(NamedTuple):
    number: int

    async def read(self, grey: Pixels, layout: Literal["page", "block"]) -> list[ScannedLine]:
        lines = await host().call("ocr.read", self.number, vars(bitmap_of(grey)), DPI, layout)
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
        worker_count = await host().call("ocr.start", [*dict.fromkeys(languages)], len(indices))
        feeders = [asyncio.ensure_future(feed(Worker(number))) for number in range(worker_count)]
        await asyncio.gather(*feeders)
    finally:
        for feeder in feeders:
            feeder.cancel()
        await host().call("ocr.stop")
