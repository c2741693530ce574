"""Tells a picture of print from a photograph or a backdrop, in a fraction of OCR's time.

Print is many short strokes on a plain ground. The ground is judged tile by tile, so that shadows
and coloured paper do not matter.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.pixels.arrays import Pixels, block_reduce, pixels_of, size_of
from lembar.pdf.graphics.pixels.resampling import resized
from lembar.pdf.graphics.rendering import (
    POINTS_PER_INCH,
    PdfiumDocument,
    largest_dpi,
    page_size,
    render_page,
)

_DPI = 150
"""Any less, and the strokes of small print fade into the paper."""
_MOST_PIXELS = 4_000_000
_COARSE_SHRINK = 3
"""A second look, at a smaller picture, finds very large letters and sees through heavy grain."""
_TILE = 64
"""In pixels: a few letters of body text."""
_LEAST_CONTRAST = 36
"""In grey levels, between ink and ground. A faded receipt has about twice that."""
_LEAST_GROUND = 0.55
"""The share of a tile that is plain. Foliage, fabric and faces have less."""
_MOST_GRAIN = 0.06
"""How far the plain ground may stray, as a share of the contrast."""
_SAMPLING_STEP = 7
"""Every so many pixels of a tile are enough to tell its ground."""
_LEAST_STROKES = 36
"""Crossed by a tile's rows, and again by its columns. A rule or an edge lies only one way."""
_LONE_WORD_SHARE = 0.1
"""Of the tiles that are not blank. With so little else on the page, one short word counts."""
_STROKE = re.compile(rb"\0\x01{1,8}(?=\0)")
"""At most as wide as the stem of a headline's letter."""


def shows_print(pdf: PdfiumDocument, index: int, own_text: Sequence[Box]) -> bool:
    """Besides the page's own text, whose words are given in viewport space."""
    scale = min(_DPI, largest_dpi(page_size(pdf, index), _MOST_PIXELS)) / POINTS_PER_INCH
    grey = pixels_of(render_page(pdf, index, scale, grey=True, annotations=False))
    width, height = size_of(grey)
    coarse = max(width // _COARSE_SHRINK, 1), max(height // _COARSE_SHRINK, 1)
    return _has_print(grey, own_text, scale) or _has_print(
        resized(grey, coarse), own_text, scale / _COARSE_SHRINK
    )


def _has_print(grey: Pixels, own_text: Sequence[Box], scale: float) -> bool:
    typed = {tile for box in own_text for tile in _tiles_under(box, scale)}
    printed: set[tuple[int, int]] = set()
    marked = 0
    contrasts = block_reduce(grey, _TILE, np.maximum) - block_reduce(grey, _TILE, np.minimum)
    whole_tiles = contrasts[: len(grey) // _TILE, : grey.shape[1] // _TILE]
    for row, column in np.argwhere(whole_tiles >= _LEAST_CONTRAST).tolist():
        if (column, row) in typed:
            continue
        marked += 1
        if _is_print(grey[row * _TILE :, column * _TILE :][:_TILE, :_TILE]):
            # A line of print runs on into the next tile, whichever way the page lies.
            if printed & {(column - 1, row), (column, row - 1)}:
                return True
            printed.add((column, row))
    return len(printed) > _LONE_WORD_SHARE * marked


def _tiles_under(box: Box, scale: float) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(edge * scale // _TILE) for edge in box.edges)
    return ((column, row) for column in range(left, right + 1) for row in range(top, bottom + 1))


def _is_print(tile: Pixels) -> bool:
    levels = tile.astype(np.int16)
    sample = np.sort(levels.ravel()[::_SAMPLING_STEP])
    ground = sample[len(sample) // 2]
    contrast = max(ground - sample[0], sample[-1] - ground)
    if contrast < _LEAST_CONTRAST:
        return False
    plain = np.count_nonzero(abs(sample - ground) <= _MOST_GRAIN * contrast)
    if plain < _LEAST_GROUND * len(sample):
        return False
    ink = abs(levels - ground) > contrast // 2
    return all(len(_STROKE.findall(lines.tobytes())) >= _LEAST_STROKES for lines in (ink, ink.T))
