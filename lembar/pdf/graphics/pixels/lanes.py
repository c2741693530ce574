"""Weighted means of all the bytes of a word at once: SIMD within a register.

The even bytes and the odd bytes are each spread over lanes of 16 bits. A lane then has room for a
sum of samples whose whole weights add up to `UNIT`.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

UNIT_BITS = 8
UNIT = 1 << UNIT_BITS
_EVEN_BYTES = np.uint64(0x00FF00FF00FF00FF)
_HALVES = np.uint64(0x0080008000800080)

Words = NDArray[np.uint64]


def weighted_mean(terms: Iterable[tuple[Words, Words]]) -> Words:
    """Byte by byte, and rounded. Each term is words, which are overwritten, and their weights."""
    sums: list[Words | np.uint64] = [_HALVES, _HALVES]
    for even, weights in terms:
        odd = even >> np.uint64(8)
        for spread, total in zip((even, odd), sums, strict=True):
            spread &= _EVEN_BYTES
            spread *= weights
            spread += total
        sums = [even, odd]
    even >>= UNIT_BITS
    even &= _EVEN_BYTES
    odd &= ~_EVEN_BYTES
    odd |= even
    return odd
