"""Black and white pixels as one JBIG2 generic region (ITU-T T.88), which is lossless.

Symbol matching, the part of JBIG2 that can swap one digit for another, is not used.
"""

import struct

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Indices, Mask, Pixels, size_of, strips
from lembar.pdf.graphics.pixels.mq_coder import MqEncoder

_PAGE_INFORMATION, _IMMEDIATE_GENERIC_REGION = 48, 38
_LOSSLESS = 1
_TYPICAL_PREDICTION = 8
"""TPGDON: a row that repeats the one above is not coded."""
_TYPICAL_ROW_CONTEXT = 0x9B25
"""Figure 8."""
_NOMINAL_ADAPTIVE_PIXELS = (3, -1, -3, -1, 2, -2, -2, -2)


def encode_jbig2(is_black: Mask) -> bytes:
    size = struct.pack(">4I", *size_of(is_black), 0, 0)
    page = size + bytes([_LOSSLESS, 0, 0])
    region = size + struct.pack("BB8b", 0, _TYPICAL_PREDICTION, *_NOMINAL_ADAPTIVE_PIXELS)
    return _segment(0, _PAGE_INFORMATION, page) + _segment(
        1, _IMMEDIATE_GENERIC_REGION, region + _coded(is_black)
    )


def _coded(is_black: Mask) -> bytes:
    """Clause 6.2.5.7."""
    # What lies outside is white: two rows above, four pixels to the left and three to the right.
    bits = np.pad(is_black, ((2, 0), (4, 3))).view(np.uint8)
    packed = np.packbits(bits[1:], axis=1)
    is_typical = (packed[1:] == packed[:-1]).all(axis=1)
    flags = 2 * _TYPICAL_ROW_CONTEXT + np.diff(is_typical, prepend=False)
    encoder, (width, height) = MqEncoder(), size_of(is_black)
    for strip in strips(height, width // 8):
        is_coded = ~is_typical[strip]
        decisions, starts = _runs(bits, strip.start + np.flatnonzero(is_coded))
        repeats = np.diff(starts, append=np.count_nonzero(is_coded) * width)
        # Before each row comes a flag, which says whether it is as typical as the last.
        rows = np.searchsorted(starts, (is_coded.cumsum() - is_coded) * width)
        encoder.encode(np.insert(decisions, rows, flags[strip]), np.insert(repeats, rows, 1))
    return encoder.finish()


def _runs(bits: Pixels, rows: Indices) -> tuple[Indices, Indices]:
    """Of these rows' pixels, each run that has one decision: that, and where the run starts.

    Template 0 makes a pixel's context of the 5 pixels two rows above it, the 7 above it and the
    4 to its left. Its own bit follows those.
    """
    width = bits.shape[1] - 7
    far, near = _windows(bits[rows], 5)[:, 2:-1], _windows(bits[rows + 1], 7)[:, 1:]
    own = _windows(bits[rows + 2], 5)[:, :width]
    decisions = (far.astype(np.uint16) << 7 | near).astype(np.intp) << 5 | own
    is_start = np.ones(decisions.shape, np.bool_)
    np.not_equal(decisions[:, 1:], decisions[:, :-1], out=is_start[:, 1:])
    starts = np.flatnonzero(is_start)
    return decisions.ravel()[starts], starts


def _windows(bits: Pixels, length: int) -> Pixels:
    """From each pixel on, so many as the bits of one number."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        bits = bits[:, :-step] << np.uint8(step) | bits[:, step:]
        covered += step
    return bits


def _segment(number: int, kind: int, data: bytes) -> bytes:
    return struct.pack(">IBBBI", number, kind, 0, 1, len(data)) + data
