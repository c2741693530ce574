"""Black and white pixels as one JBIG2 generic region (ITU-T T.88), which is lossless.

Symbol matching, the part of JBIG2 that can swap one digit for another, is not used.
"""

import struct

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.graphics.pixels.arrays import Indices, Mask, Pixels, size_of, strips
from lembar.pdf.graphics.pixels.mq_coder import MqEncoder

_PAGE_INFORMATION, _IMMEDIATE_GENERIC_REGION = 48, 38
_LOSSLESS = 1
_TYPICAL_PREDICTION = 8
"""TPGDON: a row that repeats the one above is not coded."""
_TYPICAL_ROW_CONTEXT = 0x9B25
"""Figure 8."""
_NOMINAL_ADAPTIVE_PIXELS = (3, -1, -3, -1, 2, -2, -2, -2)

_Windows = NDArray[np.uint16]


def encode_jbig2(is_black: Mask) -> bytes:
    size = struct.pack(">4I", *size_of(is_black), 0, 0)
    page = size + bytes([_LOSSLESS, 0, 0])
    region = size + struct.pack("BB8b", 0, _TYPICAL_PREDICTION, *_NOMINAL_ADAPTIVE_PIXELS)
    return _segment(0, _PAGE_INFORMATION, page) + _segment(
        1, _IMMEDIATE_GENERIC_REGION, region + _coded(is_black)
    )


def _coded(is_black: Mask) -> bytes:
    """Clause 6.2.5.7."""
    width, height = size_of(is_black)
    # What lies outside is white. One margin serves as the left of a row and the right of the last.
    margin = 8 + -width % 8
    packed = np.packbits(np.pad(is_black, ((2, 0), (margin, 0))), axis=1)
    is_typical = (packed[2:] == packed[1:-1]).all(axis=1)
    # Before each row comes a flag, which says whether it is as typical as the last.
    flags = 2 * _TYPICAL_ROW_CONTEXT + np.diff(is_typical, prepend=False)
    encoder, row_bits = MqEncoder(), margin + width
    for strip in strips(height, packed.shape[1]):
        windows = _windows(packed[strip.start : strip.stop + 2])
        is_start = np.unpackbits(_changes(windows), axis=1).view(np.bool_)
        is_start[:, :margin], is_start[:, margin] = False, True
        is_start[is_typical[strip]] = False
        is_start[:, 0] = True  # The flag's place.
        starts = np.flatnonzero(is_start)
        decisions, repeats = _decisions(windows, starts), np.diff(starts, append=is_start.size)
        at_flags = np.searchsorted(starts, np.arange(0, is_start.size, row_bits))
        decisions[at_flags], repeats[at_flags] = flags[strip], 1
        encoder.encode(decisions, repeats)
    return encoder.finish()


def _windows(packed: Pixels) -> _Windows:
    """For each byte: the 5 pixels before its own 8, those, and the 3 after them."""
    flat = np.pad(packed.ravel(), 1).astype(np.uint16)
    windows = flat[:-2] << 11 | flat[1:-1] << 3 | flat[2:] >> 5
    return windows.astype(np.uint16, copy=False).reshape(packed.shape)


def _changes(windows: _Windows) -> Pixels:
    """Packed, from the third row on: the pixels whose decision is not that of the one before.

    Template 0 makes a pixel's context of the 5 pixels two rows above it, the 7 above it and the
    4 to its left. So the decision changes wherever an edge lies among those.
    """
    edges = windows ^ windows >> 1
    within_3 = edges | edges >> 1 | edges >> 2
    within_5 = within_3 | within_3 >> 2
    far, near, own = within_5[:-2], within_5[1:-1], within_5[2:]
    return (far >> 1 | near | near >> 2 | own >> 3).astype(np.uint8)


def _decisions(windows: _Windows, pixels: Indices) -> Indices:
    """The context and then the own bit of these pixels, which count from the third row."""
    byte, shift = pixels >> 3, (~pixels & 7).astype(np.uint32)
    far_and_near = (windows[:-2].astype(np.uint32) << 16 | windows[1:-1]).take(byte) >> shift
    own = windows[2:].take(byte) >> shift
    far, near = far_and_near >> 5 & 0x1F000, far_and_near << 5 & 0xFE0
    decisions: Indices = (far | near | own >> 3 & 0x1F).astype(np.intp)
    return decisions


def _segment(number: int, kind: int, data: bytes) -> bytes:
    return struct.pack(">IBBBI", number, kind, 0, 1, len(data)) + data
