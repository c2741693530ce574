"""Weighted means of all the bytes of a word at once: SIMD within a register.

The even bytes and the odd bytes are each spread over lanes of 16 bits. A lane then has room for a
sum of samples whose whole weights add up to `UNIT`.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNIT_BITS = 8
UNIT = 1 << UNIT_BITS

Words = NDArray[Any]
"""Unsigned, and of 16, 32 or 64 bits."""


def weighted_mean(terms: Iterable[tuple[Words, Words]]) -> Words:
    """Byte by byte, and rounded. Each term is words and their weights, of one type."""
    sums: list[Words] = []
    for words, weights in terms:
        low_bytes = _in_each_lane(0xFF, words)
        even, odd = words & low_bytes, words >> 8
        odd &= low_bytes
        even *= weights
        odd *= weights
        if sums:
            even += sums[0]
            odd += sums[1]
        sums = [even, odd]
    half = _in_each_lane(UNIT // 2, even)
    even += half
    even >>= UNIT_BITS
    even &= low_bytes
    odd += half
    odd &= ~low_bytes
    odd |= even
    return odd  # type: ignore[no-any-return]


def interpolated(first: Words, second: Words, share: Words) -> Words:
    """`share` is that of the second, out of `UNIT`."""
    return weighted_mean([(first, UNIT - share), (second, share)])


def _in_each_lane(value: int, like: Words) -> np.unsignedinteger[Any]:
    word: np.unsignedinteger[Any] = like.dtype.type((1 << 8 * like.itemsize) // 0xFFFF * value)
    return word
