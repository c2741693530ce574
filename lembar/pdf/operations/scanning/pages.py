"""Scanned sheets on pages: one to a page, or the two sides of a card together."""

from collections.abc import Sequence
from typing import NamedTuple

from lembar.base.measures import PAPERS, oriented
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.pixels.arrays import bitmap_of
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.scanning.enhancement import ColourMode
from lembar.pdf.operations.scanning.sheets import ScannedSheet
from lembar.pdf.syntax.objects import Stream

_QUALITY, _CARD_QUALITY = 75, 85
_CARD_MARGIN = 36
"""In points."""

PaperSize = tuple[float, float]


class EncodedSheet(NamedTuple):
    image: Stream
    points: tuple[float, float]
    is_card: bool


async def encode_sheet(sheet: ScannedSheet, look: ColourMode) -> EncodedSheet:
    if look == "black_white":
        image = encoding.bilevel_image(sheet.picture == 0)
    else:
        quality = _CARD_QUALITY if sheet.is_card else _QUALITY
        image = await encoding.encode_image(bitmap_of(sheet.picture), quality=quality)
    return EncodedSheet(image, sheet.points, sheet.is_card)


def sheet_pages(
    document: Document, sheets: list[EncodedSheet], paper: PaperSize | None
) -> list[Page]:
    pages = []
    for image, (width, height), _is_card in sheets:
        size = oriented(paper, landscape=width > height) if paper else (width, height)
        pages.append(_page(document, size, [(image, Box(0, 0, *size).fit(width, height))]))
    return pages


def card_pages(
    document: Document, sides: list[EncodedSheet], paper: PaperSize | None
) -> list[Page]:
    size = paper or PAPERS["a4"]
    halves = [Box(0, top, size[0], size[1] / 2) for top in (0, size[1] / 2)]
    placed = [(side.image, _within(halves[at % 2], side)) for at, side in enumerate(sides)]
    return [_page(document, size, placed[first : first + 2]) for first in range(0, len(sides), 2)]


def _within(half: Box, side: EncodedSheet) -> Box:
    (x, y), (width, height) = half.centre, side.points
    if side.is_card:
        return Box(x - width / 2, y - height / 2, width, height)
    return half.inset(_CARD_MARGIN).fit(width, height)


def _page(document: Document, size: PaperSize, images: Sequence[tuple[Stream, Box]]) -> Page:
    page = document.new_page(*size)
    with Stamper(document).on(page) as canvas:
        for image, box in images:
            canvas.place(document.add(image), Matrix.onto(box))
    return page
