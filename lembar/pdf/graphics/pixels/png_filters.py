"""Pixels as their fewest samples, in PNG's filtered rows: the data of a PNG and of a PDF image."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.graphics.pixels.arrays import Pixels, as_words, channel_count, strips

_PALETTE_SIZE = 256
_RGB = 0xFFFFFF
_PAETH = 4
_FLAT_SHARE = 2 / 3
"""Of samples that equal the one before. Prediction helps smooth tones, and hinders on text."""
_FLATNESS_SAMPLING = 7


class FilteredRows(NamedTuple):
    channels: int
    bits: int
    palette: bytes | None
    """RGB triples, if the samples are indices."""
    data: bytes


def filtered_rows(pixels: Pixels, *, keep_alpha: bool) -> FilteredRows:
    """Colours become grey or a palette where that loses nothing."""
    if keep_alpha and channel_count(pixels) == 4:
        return FilteredRows(4, 8, None, _predicted(pixels, 4))
    if (grey := _as_grey(pixels)) is not None:
        if _is_bilevel(grey):
            return FilteredRows(1, 1, None, _unfiltered(np.packbits(grey, axis=1)))
        data = _unfiltered(grey) if _is_mostly_flat(grey) else _predicted(grey[..., None], 1)
        return FilteredRows(1, 8, None, data)
    if (colours := _palette(pixels)) is None:
        return FilteredRows(3, 8, None, _predicted(pixels, 3))
    bits = next(bits for bits in (1, 2, 4, 8) if len(colours) <= 1 << bits)
    palette = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
    return FilteredRows(1, bits, palette, _unfiltered(_packed(_indexed(pixels, colours), bits)))


def _as_grey(pixels: Pixels) -> Pixels | None:
    if channel_count(pixels) == 1:
        return pixels
    for strip in strips(*pixels.shape[:2]):
        words = as_words(pixels[strip])
        if np.count_nonzero((words ^ words >> 8) & 0xFFFF):
            return None
    return pixels[..., 0].copy()


def _is_bilevel(grey: Pixels) -> bool:
    """Adding one takes white round to 0, and black to 1."""
    return not any((grey[strip] + 1 > 1).any() for strip in strips(*grey.shape))


def _is_mostly_flat(grey: Pixels) -> bool:
    samples = grey.ravel()
    repeats = samples[1::_FLATNESS_SAMPLING] == samples[:-1:_FLATNESS_SAMPLING]
    return bool(np.count_nonzero(repeats) > _FLAT_SHARE * repeats.size)


def _colour_runs(rgba: Pixels) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """The colour of each run of pixels, and where it starts. Sorting every pixel would be slow."""
    colours = as_words(rgba).ravel() & _RGB
    starts = np.flatnonzero(np.concatenate([[True], colours[1:] != colours[:-1]]))
    return colours[starts], starts


def _palette(rgba: Pixels) -> NDArray[np.uint32] | None:
    """Its colours in order, or None if they are too many."""
    palette = np.zeros(0, np.uint32)
    for strip in strips(*rgba.shape[:2]):
        colours = np.sort(np.concatenate([palette, _colour_runs(rgba[strip])[0]]))
        palette = colours[np.concatenate([[True], colours[1:] != colours[:-1]])]
        if len(palette) > _PALETTE_SIZE:
            return None
    return palette


def _indexed(rgba: Pixels, palette: NDArray[np.uint32]) -> Pixels:
    indices = np.zeros(rgba.shape[:2], np.uint8)
    for strip in strips(*rgba.shape[:2]):
        colours, starts = _colour_runs(rgba[strip])
        changes = indices[strip].ravel()
        changes[starts] = np.diff(np.searchsorted(palette, colours), prepend=0)
        changes.cumsum(out=changes, dtype=np.uint8)
    return indices


def _packed(indices: Pixels, bits: int) -> Pixels:
    per_byte = 8 // bits
    padded = np.pad(indices, ((0, 0), (0, -indices.shape[1] % per_byte)))
    packed = padded[:, ::per_byte]
    for place in range(1, per_byte):
        packed = packed << np.uint8(bits) | padded[:, place::per_byte]
    return packed


def _unfiltered(rows: Pixels) -> bytes:
    return np.pad(rows, ((0, 0), (1, 0))).tobytes()


def _predicted(pixels: Pixels, channels: int) -> bytes:
    """With Paeth's filter, of the first so many channels."""
    height, width, _channels = pixels.shape
    rows = np.full((height, 1 + width * channels), _PAETH, np.uint8)
    for strip in strips(height, width):
        # With the row above and the column before, which are zeros outside the picture.
        band = np.zeros((strip.stop - strip.start + 1, width + 1), np.int16)
        top = max(strip.start - 1, 0)
        for channel in range(channels):
            band[top - strip.stop :, 1:] = pixels[top : strip.stop, :, channel]
            rows[strip, 1 + channel :: channels] = _paeth_residuals(band)
    return rows.tobytes()


def _paeth_residuals(band: NDArray[np.int16]) -> NDArray[np.int16]:
    """Each sample less its left, upper or corner neighbour: the nearest to left + up - corner."""
    corner = band[:-1, :-1]
    left, up = band[1:, :-1] - corner, band[:-1, 1:] - corner
    from_left, from_up, from_corner = np.abs(up), np.abs(left), np.abs(left + up)
    guess = np.where(from_left <= from_up, left, up)
    guess *= np.minimum(from_left, from_up) <= from_corner
    residuals: NDArray[np.int16] = band[1:, 1:] - corner - guess
    return residuals
