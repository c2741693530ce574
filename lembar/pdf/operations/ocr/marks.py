"""The marks on a scan that no word accounts for. Sizes are in pixels at 300 dpi."""

from collections.abc import Iterable, Sequence

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, size_of
from lembar.pdf.graphics.pixels.components import Components
from lembar.pdf.graphics.pixels.resampling import resized
from lembar.pdf.operations.ocr.text_layer import ScannedWord
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Rectangle

CELL = 2
"""Marks are found at half the scan's size."""
_INK = 220
"""The lightest grey of a mark. Pencil and a worn stamp are darker, and grain is lighter."""
_SPECK = 5
"""In cells. A mark of fewer is noise."""
_WORD_MARGIN = 0.22
"""Of a word's height. Its box may leave out its dots, accents and commas."""
_MOST_MARGIN = 12


class Marks:
    def __init__(self, page: Pixels) -> None:
        """The page is black on white."""
        width, height = (max(side // CELL, 1) for side in size_of(page))
        self.grey = resized(page[: height * CELL, : width * CELL], (width, height))
        self.parts = Components(self.grey < _INK)

    def besides(self, words: Iterable[ScannedWord]) -> Mask:
        """For each part, whether it is no speck, and reaches out of the words."""
        outside = self.parts.area_in(~self.under(words))
        is_spare: Mask = (outside >= _SPECK) & (outside > _WORD_MARGIN * self.parts.area)
        return is_spare

    def under(self, words: Iterable[ScannedWord]) -> Mask:
        """The cells."""
        covered = np.zeros(self.grey.shape, np.bool_)
        for word in words:
            covered[cells_of(with_margin(word.rectangle))] = True
        return covered

    def extents(self, chosen: Mask) -> list[Extent]:
        parts = self.parts
        edges = np.stack([parts.left, parts.top, parts.right, parts.bottom], 1)[chosen] * CELL
        return [Extent(*it) for it in edges.tolist()]


def with_margin(word: Rectangle) -> Rectangle:
    left, top, right, bottom = word
    margin = min(_WORD_MARGIN * (bottom - top), _MOST_MARGIN)
    return left - margin, top - margin, right + margin, bottom + margin


def border_of(part: np.ndarray) -> np.ndarray:
    return np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]])


def cells_of(edges: Sequence[float], cell: float = CELL) -> tuple[slice, slice]:
    """The rows and the columns."""
    left, top, right, bottom = (max(it / cell, 0) for it in edges)
    return slice(int(top), -int(-bottom // 1)), slice(int(left), -int(-right // 1))
