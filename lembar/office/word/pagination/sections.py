"""Sections (ECMA-376 part 1, 17.6): a stretch's paper and margins, with some columns."""

from dataclasses import dataclass
from itertools import pairwise

from lembar.office.word.pagination.margins import span_of, text_area_of
from lembar.office.word.pagination.running import Running
from lembar.office.word.pagination.stretches import Stretch
from lembar.office.word.plan import Band
from lembar.pdf.reading.extent import Extent

_SAME_EDGE, _LEAST_GUTTER, _NARROWEST_COLUMN = 3.0, 2.0, 36.0
"""In points. Word takes no narrower column."""


class Paper:
    """What the sections of a stretch share."""

    def __init__(self, stretch: Stretch, gutter: float) -> None:
        self.stretch, self._is_mirrored = stretch, bool(gutter)
        self.size, self.is_vertical = stretch.pages[0].size, stretch.pages[0].is_vertical
        self.text = text_area_of(stretch, gutter)
        self.running = Running(stretch, self.text)

    def room_on(self, number: int) -> Extent:
        text, width = self.text, self.size.width
        if self._is_mirrored and number % 2 == 0:
            return Extent(width - text.right, text.top, width - text.left, text.bottom)
        return text


@dataclass(eq=False)
class Section:
    paper: Paper
    columns: list[tuple[float, float]]
    """Each one's edges, from the left margin, in the order of the flow."""
    is_continuous: bool = False
    begins_stretch: bool = False

    def rooms(self, room: Extent) -> list[Extent]:
        return [
            Extent(room.left + a, room.top, room.left + b, room.bottom) for a, b in self.columns
        ]

    def has(self, columns: list[tuple[float, float]]) -> bool:
        return len(columns) == len(self.columns) and all(
            abs(own[0] - other[0]) < _SAME_EDGE
            for own, other in zip(self.columns, columns, strict=True)
        )


def columns_of(band: Band, room: Extent) -> list[tuple[float, float]]:
    """They fill the room, and are equal if the PDF's are."""
    if len(band) == 1:
        return [(0, room.width)]
    spans = sorted(map(span_of, band), key=lambda it: it.left)
    lefts = [0.0]
    for at, span in enumerate(spans[1:], 1):
        most = room.width - (len(spans) - at) * (_NARROWEST_COLUMN + _LEAST_GUTTER)
        lefts.append(
            max(min(span.left - room.left, most), lefts[-1] + _NARROWEST_COLUMN + _LEAST_GUTTER)
        )
    pitch, width = lefts[-1] / (len(lefts) - 1), room.width - lefts[-1]
    is_even = all(abs(it - at * pitch) < _SAME_EDGE for at, it in enumerate(lefts))
    if is_even and max(spans[0].right - room.left - _SAME_EDGE, 0) < width < pitch - _LEAST_GUTTER:
        columns = [(at * pitch, at * pitch + width) for at in range(len(lefts))]
    else:
        columns = [
            (
                left,
                max(
                    min(span.right - room.left, following - _LEAST_GUTTER), left + _NARROWEST_COLUMN
                ),
            )
            for span, (left, following) in zip(spans, pairwise(lefts), strict=False)
        ]
        columns.append((lefts[-1], max(room.width, lefts[-1] + _NARROWEST_COLUMN)))
    return columns[::-1] if band[0][0].left > band[-1][0].left else columns
