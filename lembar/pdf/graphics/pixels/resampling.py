"""Pictures resized: by the mean over each new pixel's area, or if larger by linear interpolation.

Both are separable, so only rows are ever resampled. The columns are transposed for their turn.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels import lanes
from lembar.pdf.graphics.pixels.arrays import (
    Floats,
    Indices,
    Pixels,
    as_words,
    colour_planes,
    from_words,
    size_of,
    strips,
)

_MOST_TAPS = 16
"""With more rows to a mean, weights in 256ths would be too coarse. It is then taken in stages."""
_THUMBNAIL_TAPS = 2
_WORD_BYTES = 8
_BAND_STRIPS = 8
"""A weighted mean reads so many strips of the source at once, to have long rows to add across."""


class _Taps(NamedTuple):
    """The rows that make each new row, and their weights. Both have a row for each tap."""

    rows: Indices
    weights: Floats

    @classmethod
    def of(cls, old_count: int, new_count: int) -> "_Taps":
        step = old_count / new_count
        # Linear interpolation is the mean over an area as large as one old pixel.
        span = max(step, 1)
        starts = ((np.arange(new_count) + 0.5) * step - span / 2).clip(0, old_count - span)
        count = math.ceil(span) + (not step.is_integer())
        rows = starts.astype(np.intp) + np.arange(count)[:, None]
        overlaps = np.minimum(rows + 1, starts + span) - np.maximum(rows, starts)
        return cls(rows.clip(max=old_count - 1), (overlaps.clip(min=0) / span).astype(np.float32))

    def whole_weights(self) -> NDArray[np.uint64]:
        """Rounded so that they still add up to the unit."""
        totals = np.rint(self.weights.cumsum(axis=0) * lanes.UNIT)
        return np.asarray(np.diff(totals, axis=0, prepend=0), np.uint64)


def scaled_size(size: tuple[float, float], scale: float) -> Size:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def fitted_size(pixels: Pixels, longest: float) -> Size:
    """Never larger than it is."""
    return scaled_size(size_of(pixels), min(1, longest / max(size_of(pixels))))


def no_longer_than(pixels: Pixels, longest: float) -> Pixels:
    return resized(pixels, fitted_size(pixels, longest))


def thumbnail(pixels: Pixels, longest: float) -> Pixels:
    """Quicker, for judging large shapes: of a far larger picture, only some rows are read."""
    size = fitted_size(pixels, longest)
    return resized(pixels[:: max(round(len(pixels) / size[1] / _THUMBNAIL_TAPS), 1)], size)


def resized(pixels: Pixels, size: Size) -> Pixels:
    width, height = size
    # Transposing is the dear part, so it is done while there are fewest rows.
    if height < len(pixels):
        pixels = _with_height(pixels, height)
    if width != pixels.shape[1]:
        pixels = _transposed(_with_height(_transposed(pixels), width))
    return _with_height(pixels, height)


def resized_by_alpha(rgba: Pixels, size: Size) -> Pixels:
    """The colour of what is transparent stays out of the result."""
    return rgba if size == size_of(rgba) else weighted_resize(rgba, rgba[..., 3], size)


def weighted_resize(pixels: Pixels, weights: Pixels, size: Size) -> Pixels:
    """RGBA: the mean colours, each pixel counting by its weight, and the mean weight as alpha."""
    width, height = size
    down, across = _Taps.of(len(pixels), height), _Taps.of(pixels.shape[1], width)
    result = np.empty((height, width, 4), np.uint8)
    for strip in strips(height, weights.size // height // _BAND_STRIPS):
        rows = down.rows[:, strip]
        band = slice(rows[0, 0], rows[-1, -1] + 1)
        taps = _Taps(rows - band.start, down.weights[:, strip])
        weight = weights[band].astype(np.float32)
        planes = [weight, *(weight * plane for plane in colour_planes(pixels[band]))]
        columns = np.concatenate([_float_rows(plane, taps) for plane in planes]).T.copy()
        means = _float_rows(columns, across).T.copy().reshape(len(planes), -1, width)
        colours = means[1:] / np.maximum(means[0], 1e-6) + 0.5
        for channel in range(3):
            result[strip, :, channel] = colours[channel % len(colours)]
        # Rounded up, so that no trace of colour is lost.
        result[strip, :, 3] = means[0] + 0.99
    return result


def _float_rows(plane: Floats, taps: _Taps) -> Floats:
    total = np.zeros((taps.rows.shape[1], plane.shape[1]), np.float32)
    for rows, weights in zip(*taps, strict=True):
        term = plane.take(rows, axis=0)
        term *= weights[:, None]
        total += term
    return total


def _transposed(pixels: Pixels) -> Pixels:
    return from_words(as_words(pixels).T)


def _with_height(pixels: Pixels, height: int) -> Pixels:
    if height == len(pixels):
        return pixels
    if len(pixels) > _MOST_TAPS * height:
        pixels = _with_height(pixels, height * math.ceil(len(pixels) / height / _MOST_TAPS))
        return _with_height(pixels, height)
    taps, samples = _Taps.of(len(pixels), height), pixels.reshape(len(pixels), -1)
    weights, length = taps.whole_weights(), samples.shape[1]
    result = np.empty((height, length), np.uint8)
    for strip in strips(height, length // _WORD_BYTES * 2):
        terms = zip(taps.rows[:, strip], weights[:, strip, None], strict=True)
        mean = lanes.weighted_mean((_padded_words(samples[rows]), it) for rows, it in terms)
        result[strip] = mean.view(np.uint8)[:, :length]
    return result.reshape(height, *pixels.shape[1:])


def _padded_words(rows: Pixels) -> NDArray[Any]:
    count, length = rows.shape
    if length % _WORD_BYTES == 0:
        return np.ascontiguousarray(rows).view(np.uint64)
    words = np.empty((count, length // _WORD_BYTES + 1), np.uint64)
    words.view(np.uint8)[:, :length] = rows
    return words
