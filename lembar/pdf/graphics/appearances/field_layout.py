"""Variable text: the layout of a field's value inside its widget."""

from typing import Any

import msgspec

from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.appearances.fonts import LayOut, MeasuredText
from lembar.pdf.graphics.text import Align
from lembar.pdf.graphics.text.shaping import graphemes

USUAL_SIZE = 12
PADDING = 2
_SMALLEST_SIZE = 3
_SHRINKING_STEP = 0.93
_SHRINKING_SLACK = 1.2
"""Keeps an estimated size on the large side, so that the largest that fits is not skipped."""


class WidgetFrame(msgspec.Struct, frozen=True):
    """A widget turned upright, in the page's own units."""

    width: float
    height: float
    border: float
    size: float
    """0 means as large as fits."""
    align: Align
    multiline: bool = False
    cells: int = 0
    """Of a comb, which has one character in each."""
    masked: bool = False

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def room(self) -> Box:
        """Inside the border, and clear of it on the left and the right."""
        inner = self.box.inset(self.border)
        width, height = max(inner.width - 2 * PADDING, 1), max(inner.height, 1)
        return Box(inner.left + PADDING, inner.top, width, height)


PlacedFieldText = tuple[Any, Box, Align]
"""A block, and the box from whose top it is drawn."""


def arrange(frame: WidgetFrame, text: str, lay_out: LayOut) -> list[PlacedFieldText]:
    """Text that is too long is made smaller, so that all of it shows and prints."""
    if frame.masked:
        text = "*" * len(text)
    if frame.multiline:
        return [_paragraphs(frame, text, lay_out)]
    text = " ".join(text.splitlines())
    if 0 < len(text) <= frame.cells:
        return _comb(frame, list(graphemes(text)), lay_out)
    size = _size_of_line(frame, lay_out(text, 1), frame.room.width)
    return [_centred(lay_out(text, size), frame.room, frame.align)]


def overflows(frame: WidgetFrame, placed: list[PlacedFieldText]) -> bool:
    """Whether some is cut off even at the smallest size."""
    return any(
        block.width > frame.width or (frame.multiline and block.height > frame.height)
        for block, _box, _align in placed
    )


def _size_of_line(frame: WidgetFrame, sample: MeasuredText, width: float) -> float:
    """The sample is the text at size 1."""
    size = min(frame.size, frame.height) or frame.room.height / sample.height
    fitting = width / (sample.width or 1e-6)
    return min(size, max(fitting, _SMALLEST_SIZE))


def _centred(block: MeasuredText, box: Box, align: Align) -> PlacedFieldText:
    return block, Box(box.left, box.centre[1] - block.height / 2, box.width, block.height), align


def _comb(frame: WidgetFrame, characters: list[str], lay_out: LayOut) -> list[PlacedFieldText]:
    width, spare = frame.width / frame.cells, frame.cells - len(characters)
    first = {"center": spare // 2, "right": spare}.get(frame.align, 0)
    size = min(_size_of_line(frame, lay_out(character, 1), width) for character in set(characters))
    return [
        _centred(lay_out(character, size), Box(cell * width, 0, width, frame.height), "center")
        for cell, character in enumerate(characters, first)
    ]


def _paragraphs(frame: WidgetFrame, text: str, lay_out: LayOut) -> PlacedFieldText:
    room, size = frame.room, frame.size or USUAL_SIZE
    while True:
        block = lay_out(text, size, max_width=room.width)
        if size <= _SMALLEST_SIZE or (block.height <= room.height and block.width <= frame.width):
            return block, room, frame.align
        # The area that text takes goes with the square of its size.
        step = min(_SHRINKING_STEP, _SHRINKING_SLACK * (room.height / block.height) ** 0.5)
        size = max(size * step, _SMALLEST_SIZE)
