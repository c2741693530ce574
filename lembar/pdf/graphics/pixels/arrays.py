"""Pixels as arrays, and the ways of going through them that the other modules share."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.graphics.bitmap import Bitmap, Size

Pixels = NDArray[np.uint8]
"""Rows from the top: of shape (height, width) if grey, and (height, width, 4) if RGBA."""
Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

LEVELS = np.arange(256)
"""Every value of a sample, from which to work out a table for `mapped`."""

_STRIP_ELEMENTS = 1 << 15


def pixels_of(bitmap: Bitmap) -> Pixels:
    """They share the bitmap's memory."""
    plane = bitmap.height, bitmap.width
    shape = (*plane, 4) if bitmap.channels == 4 else plane
    return np.frombuffer(bitmap.pixels, np.uint8).reshape(shape)


def bitmap_of(pixels: Pixels) -> Bitmap:
    bitmap = Bitmap.blank(size_of(pixels), channel_count(pixels))
    as_words(pixels_of(bitmap))[:] = as_words(pixels)
    return bitmap


def size_of(pixels: NDArray[Any]) -> Size:
    return pixels.shape[1], pixels.shape[0]


def channel_count(pixels: Pixels) -> int:
    return 1 if pixels.ndim == 2 else 4


def colour_planes(pixels: Pixels) -> list[Pixels]:
    """Views of red, green and blue, or of grey alone."""
    return [pixels] if pixels.ndim == 2 else [pixels[..., channel] for channel in range(3)]


def as_words(pixels: Pixels) -> NDArray[Any]:
    """A view with one element for each pixel. Of RGBA, red is the lowest byte."""
    return pixels if pixels.ndim == 2 else pixels.view("<u4")[..., 0]


def from_words(words: NDArray[Any]) -> Pixels:
    """A copy in rows, whatever the order of the words in memory."""
    rows = np.ascontiguousarray(words)
    return rows if rows.itemsize == 1 else rows.view(np.uint8).reshape(*rows.shape, 4)


def strips(height: int, row_length: int) -> Iterator[slice]:
    """Runs of rows that are few enough for their temporaries to stay in the cache."""
    rows = max(_STRIP_ELEMENTS // max(row_length, 1), 1)
    return (slice(top, min(top + rows, height)) for top in range(0, height, rows))


def mapped(pixels: Pixels, table: NDArray[Any]) -> Pixels:
    """Through a look-up table for `LEVELS`. Python's `translate` is far quicker than a gather."""
    translated = bytearray(pixels.tobytes()).translate(table.clip(0, 255).astype(np.uint8).data)
    return np.frombuffer(translated, np.uint8).reshape(pixels.shape)


def block_reduce(plane: NDArray[Any], side: int, operation: np.ufunc) -> NDArray[Any]:
    """Each square of `side` as one element. The edges are repeated to fill the last squares."""
    height, width = plane.shape
    if height % side or width % side:
        plane = np.pad(plane, ((0, -height % side), (0, -width % side)), "edge")
    rows = reduce(operation, (plane[first::side] for first in range(side)))
    return reduce(operation, (rows[:, first::side] for first in range(side)))
