"""How alike two pictures of one size look, and where they differ."""

from functools import reduce

import numpy as np

from lembar.pdf.graphics.pixels.arrays import (
    Floats,
    Mask,
    Pixels,
    block_reduce,
    colour_planes,
    strips,
)

_WINDOW = 7
_MEAN_STABILISER, _VARIANCE_STABILISER = (0.01 * 255) ** 2, (0.03 * 255) ** 2


def structural_similarity(one: Pixels, other: Pixels, shrink: int) -> float:
    """SSIM over windows that do not overlap, which is 1 if they look the same.

    They are seen from so far that a square of `shrink` pixels blends into one.
    """
    side = _WINDOW * shrink
    rows, columns = len(one) // side, one.shape[1] // side
    if not (rows and columns):
        return 1.0
    total = 0.0
    for strip in strips(rows, columns * side * side // 4):
        part = np.s_[strip.start * side : strip.stop * side, : columns * side]
        a, b = _brightness(one[part], shrink), _brightness(other[part], shrink)
        mean_a, mean_b, squares, product = (
            block_reduce(it, _WINDOW, np.add) / _WINDOW**2 for it in (a, b, a * a + b * b, a * b)
        )
        squared_means, mean_product = mean_a**2 + mean_b**2, mean_a * mean_b
        luminance = (2 * mean_product + _MEAN_STABILISER) / (squared_means + _MEAN_STABILISER)
        covariance, variances = product - mean_product, squares - squared_means
        structure = (2 * covariance + _VARIANCE_STABILISER) / (variances + _VARIANCE_STABILISER)
        total += float((luminance * structure).sum())
    return float(total / (rows * columns))


def differing_cells(one: Pixels, other: Pixels, cell: int, tolerance: int) -> Mask:
    """For each square of `cell` pixels, whether any colour there differs by over `tolerance`."""
    is_different = np.maximum(one, other) - np.minimum(one, other) > tolerance
    in_any_colour = reduce(np.bitwise_or, colour_planes(is_different.view(np.uint8)))
    return block_reduce(in_any_colour, cell, np.bitwise_or) > 0


def _brightness(pixels: Pixels, shrink: int) -> Floats:
    planes = colour_planes(pixels)
    sums = block_reduce(reduce(np.add, (it.astype(np.int32) for it in planes)), shrink, np.add)
    return sums.astype(np.float32) / (len(planes) * shrink * shrink)
