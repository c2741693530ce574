"""A table's place and column lines, as the person sees and marks them."""

from collections.abc import Sequence

import msgspec

from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame


class TableLayout(msgspec.Struct):
    """What tells an upright table's like in another file. Places are along the viewport's x."""

    heading: list[tuple[str, float]]
    """Its words, with their centres."""
    dividers: list[float]
    """As they were found."""


class TableArea(msgspec.Struct):
    """In viewport space. On a tilted scan it has the table's own size, about the same centre."""

    box: Box
    dividers: list[float] | None = None
    """Between its columns, as shares of its width. None has them found."""
    quarter_turns: int = 0
    """By which its text is turned, clockwise."""
    layout: TableLayout | None = None


def area_of(extent: Extent, dividers: Sequence[float] | None, frame: ReadingFrame) -> TableArea:
    turns = _quarter_turns(frame)
    x, y = frame.to_viewport.point(extent.centre_x, extent.centre_y)
    width, height = (extent.height, extent.width) if turns % 2 else (extent.width, extent.height)
    shares = None if dividers is None else [(it - extent.left) / extent.width for it in dividers]
    return TableArea(Box(x - width / 2, y - height / 2, width, height), shares, turns)


def extent_of(area: TableArea, frame: ReadingFrame) -> Extent:
    box = area.box
    x, y = frame.from_viewport.point(*box.centre)
    is_turned = _quarter_turns(frame) % 2
    width, height = (box.height, box.width) if is_turned else (box.width, box.height)
    return Extent(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def dividers_in(area: TableArea, extent: Extent) -> list[float] | None:
    shares = area.dividers
    return None if shares is None else sorted(extent.left + it * extent.width for it in shares)


def tilt_of(frame: ReadingFrame) -> float:
    """In degrees, clockwise, beyond its quarter turns."""
    return frame.degrees - 90 * round(frame.degrees / 90)


def _quarter_turns(frame: ReadingFrame) -> int:
    return round(frame.degrees / 90) % 4
