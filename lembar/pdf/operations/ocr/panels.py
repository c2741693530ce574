"""The flat grounds that a scan's print lies on, and the print as black on white whatever they are.

Tesseract takes one threshold for a page, which loses the words of a dark band or a tinted cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, size_of, strips
from lembar.pdf.graphics.pixels.components import Components, Edges
from lembar.pdf.graphics.pixels.morphology import dilated, eroded
from lembar.pdf.graphics.pixels.resampling import resized

_CELL = 3
"""In pixels at 300 dpi. Grounds are found at a third of that, and the next sizes are in cells."""
_LEAST_WIDTH, _LEAST_HEIGHT = 28, 11
"""Of a box: more than the stem or the bar of a headline's letter."""
_LEAST_SQUARE_AREA, _OBLONG = 2500, 1.6
"""A smaller box that is not oblong may be a heavy D or B."""
_LEAST_ODD_SIDE, _LEAST_ODD_AREA = 24, 6000
"""Of a panel that is no box: more than a headline's letter."""
_EDGE_BLUR = 2
_LEAST_FLAT_CELLS = 120
_MOST_LEVELS = 8
_SAME_LEVEL = 9
"""In grey levels, as is the next."""
_HALO = 24
"""By so much a sharpened scan is lighter beside its ink."""
_LEAST_PAPER_SHARE = 0.2
"""Of all that is flat. The brightest ground that has so much is the paper."""
_PALEST_PANEL = 200
_LEAST_BARE_SHARE = 0.45
"""Of a panel. What has more on it is a frame, or a part of a photograph."""
_BOX_SHARE = 0.93
"""Of its bounds, that a box fills."""
_GRAIN = 8
"""So much darker than its ground is still the ground."""
_LEAST_DARK_RANGE, _LEAST_LIGHT_RANGE = 70, 110
"""In grey levels. A ground that leaves less room for ink would have its noise made black."""


class Panel(NamedTuple):
    edges: Edges
    level: int
    is_box: bool


class Grounds:
    """Of a scan that is level and evenly lit."""

    def __init__(self, grey: Pixels) -> None:
        self._grey = grey
        width, height = size_of(grey)
        whole = np.pad(grey, ((0, -height % _CELL), (0, -width % _CELL)), "edge")
        small = resized(whole, (whole.shape[1] // _CELL, len(whole) // _CELL))
        counts = _flat_levels(small)
        self.paper = _paper_among(counts)
        self.panels: list[Panel] = []
        """The larger come first, and so lie under the others."""
        self._levels = np.full_like(small, self.paper)
        found = [it for level in counts for it in _patches(small, level, self.paper)]
        for edges, solid, level, is_box in sorted(found, key=lambda it: -it[1].size):
            left, top, right, bottom = edges
            under = self._levels[top:bottom, left:right]
            if abs(np.median(under[solid]) - level) > _SAME_LEVEL / 2:
                under[solid] = level
                right, bottom = min(right * _CELL, width), min(bottom * _CELL, height)
                self.panels.append(Panel((left * _CELL, top * _CELL, right, bottom), level, is_box))

    def print_alone(self) -> Pixels:
        """By how far each pixel is from its ground. Along a panel's edge, either ground will do."""
        darkest, lightest = eroded(self._levels, _EDGE_BLUR), dilated(self._levels, _EDGE_BLUR)
        result, width = np.empty_like(self._grey), self._grey.shape[1]
        for cells in strips(len(darkest), _CELL * width):
            rows = slice(cells.start * _CELL, cells.stop * _CELL)
            grey = self._grey[rows]
            low, high = (_spread(it[cells], grey.shape) for it in (darkest, lightest))
            ink = (low - _GRAIN - grey) / np.maximum(low - _GRAIN, _LEAST_DARK_RANGE)
            if high.min() < _PALEST_PANEL:
                room = np.maximum(255 - _HALO - high, _LEAST_LIGHT_RANGE)
                ink = np.maximum(ink, (grey - (high + _HALO)) / room)
            result[rows] = 255.5 - 255 * ink.clip(0, 1)
        return result


def _spread(cells: Pixels, shape: tuple[int, ...]) -> np.ndarray:
    """A level for each pixel, or just one if they are all the same."""
    if cells.min() == cells.max():
        return cells[:1, :1].astype(np.float32)
    return cells.astype(np.float32).repeat(_CELL, 1).repeat(_CELL, 0)[: shape[0], : shape[1]]


def _flat_levels(small: Pixels) -> dict[int, int]:
    """The greys of flat areas, each with its number of cells, the commonest first."""
    is_flat = dilated(small, 1) - eroded(small, 1) <= _SAME_LEVEL + _SAME_LEVEL // 2
    counts, found = np.bincount(small[is_flat], minlength=256), dict[int, int]()
    while len(found) < _MOST_LEVELS:
        level = int(counts.argmax())
        near = counts[max(level - _SAME_LEVEL, 0) : level + _SAME_LEVEL + 1]
        if near.sum() < _LEAST_FLAT_CELLS:
            break
        found[level], near[:] = int(near.sum()), 0
    return found


def _paper_among(counts: dict[int, int]) -> int:
    least = _LEAST_PAPER_SHARE * sum(counts.values())
    return max((level for level, count in counts.items() if count >= least), default=255)


def _patches(small: Pixels, level: int, paper: int) -> Iterator[tuple[Edges, Mask, int, bool]]:
    """Each with what it covers within its edges, print included, and whether it is a box."""
    reach = min(_SAME_LEVEL, abs(level - paper) // 2) if level != paper else _SAME_LEVEL
    parts = Components((small >= max(level - reach, 0)) & (small <= min(level + reach, 255)))
    is_large = (parts.width >= _LEAST_WIDTH) & (parts.height >= _LEAST_HEIGHT)
    is_large &= parts.area >= _LEAST_BARE_SHARE / 2 * parts.width * parts.height
    for at in np.flatnonzero(is_large).tolist():
        bare = parts.cut_out(at)
        solid = _spanned(bare) & _spanned(bare.T).T
        area = np.count_nonzero(solid)
        is_box = area >= _BOX_SHARE * solid.size
        if is_box and area < _LEAST_SQUARE_AREA and solid.shape[1] < _OBLONG * len(solid):
            continue
        is_roomy = area >= _LEAST_ODD_AREA and min(solid.shape) >= _LEAST_ODD_SIDE
        is_page = level == paper and 2 * solid.size > small.size
        if parts.area[at] >= _LEAST_BARE_SHARE * area and (is_box or is_roomy) and not is_page:
            yield parts.edges(at), solid | is_box, level, bool(is_box)


def _spanned(mask: Mask) -> Mask:
    """Each row from its first pixel to its last."""
    from_right = np.logical_or.accumulate(mask[:, ::-1], axis=1)[:, ::-1]
    spanned: Mask = np.logical_or.accumulate(mask, axis=1) & from_right
    return spanned
