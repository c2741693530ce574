"""Pictures turned, mirrored and put into perspective."""

import math
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.document.geometry import corners
from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels import lanes
from lembar.pdf.graphics.pixels.arrays import Pixels, as_words, from_words, size_of
from lembar.pdf.graphics.pixels.homography import Homography

_TILE = (256, 128)
"""The result is made in tiles, each of which needs only a small part of the source."""
_STEP_BITS = lanes.UNIT_BITS // 2
_STEPS = 1 << _STEP_BITS
"""To a pixel. A weight across times a weight down is then out of the lanes' unit."""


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
    words, (width, height) = as_words(pixels), size
    beyond = outside if pixels.ndim == 2 else int.from_bytes([outside] * 3 + [255], "little")
    result = np.empty((height, width), words.dtype)
    for top, left in product(range(0, height, _TILE[1]), range(0, width, _TILE[0])):
        edges = left, top, min(left + _TILE[0], width), min(top + _TILE[1], height)
        result[top : edges[3], left : edges[2]] = _tile(words, edges, to_source, beyond)
    return from_words(result)


def _tile(
    words: NDArray[Any], edges: tuple[int, int, int, int], to_source: Homography, beyond: int
) -> NDArray[Any] | int:
    # A homography keeps lines straight, so the corners bound all that the tile is made from.
    xs, ys = zip(*(to_source.point(*corner) for corner in corners(edges)), strict=True)
    (width, height), (left, top) = size_of(words), (math.floor(min(it)) - 1 for it in (xs, ys))
    right, bottom = (math.ceil(max(it)) + 1 for it in (xs, ys))
    if right <= 1 or bottom <= 1 or left >= width - 1 or top >= height - 1:
        return beyond
    part = words[max(top, 0) : bottom, max(left, 0) : right]
    if left >= 0 and top >= 0 and right <= width and bottom <= height:
        return _bilinear(part, *_fixed_points(edges, to_source, (left, top)))
    # The picture's own edge is repeated once, to have something to interpolate with.
    left, top, part = max(left, 0) - 1, max(top, 0) - 1, np.pad(part, 1, "edge")
    x, y = _fixed_points(edges, to_source, (left, top))
    inside_x, inside_y = (
        it.clip(_STEPS // 2, _STEPS * (side - 1) - _STEPS // 2)
        for it, side in zip((x, y), size_of(part), strict=True)
    )
    return np.where((x == inside_x) & (y == inside_y), _bilinear(part, inside_x, inside_y), beyond)


def _fixed_points(
    edges: tuple[int, int, int, int], to_source: Homography, origin: tuple[int, int]
) -> list[NDArray[np.int64]]:
    """Where each pixel's centre comes from: x and y, in steps from that of the origin's pixel."""
    u, v = np.arange(edges[0], edges[2]) + 0.5, np.arange(edges[1], edges[3])[:, None] + 0.5
    *numerators, denominator = np.reshape(to_source, (3, 3))
    depth = denominator[0] * u + (denominator[1] * v + denominator[2])
    points = []
    for numerator, start in zip(numerators, origin, strict=True):
        # Half a step is added, so that cutting off the fraction rounds.
        across, down, constant = _STEPS * numerator - (_STEPS * (start + 0.5) - 0.5) * denominator
        places = across * u + (down * v + constant)
        places /= depth
        points.append(places.astype(np.int64))
    return points


def _bilinear(words: NDArray[Any], x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[Any]:
    """Gathers are dear, so each fetches a pixel and the one to its right, as one word."""
    pairs = np.empty((*words.shape, 2), "<u4")
    pairs[..., 0], pairs[:, :-1, 1] = words, words[:, 1:]
    flat, width = pairs.view("<u8").ravel(), words.shape[1]
    places = y >> _STEP_BITS
    places *= width
    places += x >> _STEP_BITS
    places = places.astype(np.intp, copy=False)
    upper, lower = flat.take(places, mode="clip"), flat[width:].take(places, mode="clip")
    rightwards, downwards = ((it & _STEPS - 1).view(np.uint64) for it in (x, y))
    # Multiplied by a pair of weights in the opposite order, a pair's high half is their sum.
    both_rows = (_STEPS << 32) - rightwards * ((1 << 32) - 1)
    lower_weights = both_rows * downwards
    both_rows *= _STEPS
    both_rows -= lower_weights
    means = lanes.weighted_mean([(upper, both_rows), (lower, lower_weights)])
    return means.view("<u4")[:, 1::2]
