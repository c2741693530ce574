"""Pictures turned, mirrored and put into perspective."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.document.geometry import corners
from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels import lanes
from lembar.pdf.graphics.pixels.arrays import (
    Floats,
    Indices,
    Pixels,
    as_words,
    from_words,
    size_of,
    strips,
)
from lembar.pdf.graphics.pixels.homography import Homography

_OPAQUE, _EACH_COLOUR = 0xFF000000, 0x010101


def uprighted(pixels: Pixels, exif_orientation: int) -> Pixels:
    across = -1 if exif_orientation in (2, 3, 7, 8) else 1
    down = -1 if exif_orientation in (3, 4, 6, 7) else 1
    words = as_words(pixels)[::down, ::across]
    return from_words(words.T if exif_orientation > 4 else words)


def turned(pixels: Pixels, quarter_turns: int) -> Pixels:
    """Clockwise."""
    return from_words(np.rot90(as_words(pixels), -quarter_turns))


def warped(pixels: Pixels, size: Size, to_source: Homography, outside: int = 255) -> Pixels:
    """With bilinear interpolation. `outside` is the grey of what lies beyond the source."""
    width, height = size_of(pixels)
    sampler, words = _Sampler(pixels), as_words(pixels)
    beyond = outside if pixels.ndim == 2 else _OPAQUE | outside * _EACH_COLOUR
    result = np.empty(size[::-1], words.dtype)
    a, b, c, d, e, f, g, h, i = map(np.float32, to_source)
    u = np.arange(size[0], dtype=np.float32) + 0.5
    for strip in strips(size[1], 2 * size[0]):
        v = np.arange(strip.start, strip.stop, dtype=np.float32)[:, None] + 0.5
        depth = g * u + (h * v + i)
        x, y = (a * u + (b * v + c)) / depth, (d * u + (e * v + f)) / depth
        result[strip] = sampler.at(x, y)
        # A homography keeps lines straight, so the corners show whether any of the strip is out.
        ends = (to_source.point(*it) for it in corners((0, strip.start, size[0], strip.stop)))
        if not all(0 <= x <= width and 0 <= y <= height for x, y in ends):
            result[strip][(x < 0) | (y < 0) | (x >= width) | (y >= height)] = beyond
    return from_words(result)


class _Sampler:
    """Gathers are dear, so each fetches a pixel and the one to its right, as one word."""

    def __init__(self, pixels: Pixels) -> None:
        words = as_words(pixels)
        words = np.pad(words, (0, 1), "edge") if 1 in words.shape else np.ascontiguousarray(words)
        self._width, self._height = size_of(words)
        self._pixel = words.dtype
        self._pairs: NDArray[Any] = np.ndarray(
            words.size - 1, f"<u{2 * words.itemsize}", words, strides=(words.itemsize,)
        )

    def at(self, x: Floats, y: Floats) -> NDArray[Any]:
        column, rightwards = _cell_and_share(x, self._width)
        row, downwards = _cell_and_share(y, self._height)
        row *= self._width
        row += column
        upper, lower = self._pairs[row], self._pairs[self._width :][row]
        pairs = lanes.interpolated(upper, lower, downwards.astype(upper.dtype))
        right = pairs >> 8 * self._pixel.itemsize
        return lanes.interpolated(pairs, right, rightwards.astype(pairs.dtype)).astype(self._pixel)


def _cell_and_share(places: Floats, count: int) -> tuple[Indices, Indices]:
    """The pixel whose centre comes before each place, and how far it is to the next one."""
    last = (count - 1) * lanes.UNIT - 1
    fine = (places * lanes.UNIT - lanes.UNIT // 2).astype(np.intp).clip(0, last)
    return fine >> lanes.UNIT_BITS, fine & (lanes.UNIT - 1)
