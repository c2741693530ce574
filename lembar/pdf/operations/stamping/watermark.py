"""A watermark, made once and placed on each page."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.measures import Colour
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, Point
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import Typesetter, lay_out
from lembar.pdf.syntax.objects import Reference, as_dict, put

_DRAWN_SIZE = 100
"""The mark is made once, at this size, and scaled to each page."""
_TILES_ACROSS = 3
_TILE_GAP = 0.25
"""Of a tile's longer side."""
_MOST_TILES_ALONG_DIAGONAL = 40
"""However small the mark is, so that a page does not get thousands."""
_EDGE_MARGIN = 0.04
"""Of the page's shorter side."""


class Watermark(NamedTuple):
    form: Reference
    width: float
    height: float


class WatermarkLayout(NamedTuple):
    angle: float
    size: float
    """In percent of what fits."""
    tiled: bool
    position: str


def text_watermark(document: Document, words: str, colour: Colour) -> Watermark:
    block = lay_out(words.strip(), _DRAWN_SIZE)
    if not block.width:
        raise InvalidInput(_("Type the watermark's text, or choose an image."), option="text")
    canvas = Canvas()
    canvas.fill_with(colour)
    with Typesetter(document) as typesetter:
        typesetter.draw(canvas, block, Box(0, 0, block.width, block.height), "center")
    form = canvas.as_form(document, block.width, block.height)
    # Accents and swashes reach beyond the lines that they are on.
    put(as_dict(form), {"/BBox": Box(0, 0, block.width, block.height).inset(-_DRAWN_SIZE).edges})
    return Watermark(form, block.width, block.height)


async def image_watermark(document: Document, file: InputFile) -> Watermark:
    from lembar.pdf.graphics.images import embed_image

    image, *_later_frames = await embed_image(document, file)
    across, down = image.dpi or (1, 1)
    box = Box(0, 0, _DRAWN_SIZE, _DRAWN_SIZE * (image.height / down) / (image.width / across))
    canvas = Canvas()
    canvas.place(image.reference, image.onto(box))
    return Watermark(canvas.as_form(document, box.width, box.height), box.width, box.height)


def watermark_placements(mark: Watermark, page: Box, placing: WatermarkLayout) -> Iterator[Matrix]:
    upright = Box(-mark.width / 2, -mark.height / 2, mark.width, mark.height)
    turn = Matrix.rotation(-placing.angle)
    turned = turn.box(upright)
    area = page.inset(_EDGE_MARGIN * min(page.width, page.height))
    scale = area.fit(turned.width, turned.height).width / turned.width * placing.size / 100
    if placing.tiled:
        scale /= _TILES_ACROSS
        offsets = _tile_offsets(mark.width * scale, mark.height * scale, page)
        centres = [(turn @ Matrix.translation(*page.centre)).point(*at) for at in offsets]
        reach = page.inset(-math.hypot(mark.width, mark.height) * scale / 2)
        centres = [(x, y) for x, y in centres if reach.contains(x, y)]
    else:
        centres = [_centre(area, turned.width * scale, turned.height * scale, placing.position)]
    shaped = Matrix(1, 0, 0, -1, upright.left, upright.bottom) @ Matrix.scaling(scale) @ turn
    return (shaped @ Matrix.translation(*centre) for centre in centres)


def _tile_offsets(width: float, height: float, page: Box) -> Iterator[Point]:
    """Rows laid like bricks, far enough to cover the page at any angle."""
    diagonal = math.hypot(page.width, page.height)
    gap = max(_TILE_GAP * max(width, height), diagonal / _MOST_TILES_ALONG_DIAGONAL)
    step_x, step_y = width + gap, height + gap
    columns, rows = (math.ceil(diagonal / 2 / step) + 1 for step in (step_x, step_y))
    for row in range(-rows, rows + 1):
        stagger = 0.5 if row % 2 else 0.0
        for column in range(-columns, columns + 1):
            yield (column + stagger) * step_x, row * step_y


def _centre(area: Box, width: float, height: float, position: str) -> Point:
    edge, _separator, side = position.rpartition("_")
    xs = {"left": area.left + width / 2, "right": area.right - width / 2}
    ys = {"top": area.top + height / 2, "bottom": area.bottom - height / 2}
    return xs.get(side, area.centre[0]), ys.get(edge, area.centre[1])
