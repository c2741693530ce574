"""Greyscale morphology with a square window, and flood filling."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels

Array = TypeVar("Array", bound=NDArray[Any])


def dilated(picture: Array, radius: int) -> Array:
    """The brightest within the radius."""
    return window_extreme(picture, (radius, radius), np.maximum)


def eroded(picture: Array, radius: int) -> Array:
    """The darkest within the radius."""
    return window_extreme(picture, (radius, radius), np.minimum)


def closed(picture: Array, radius: int) -> Array:
    """Without its thin dark marks. Edges stay where they are."""
    return eroded(dilated(picture, radius), radius)


def opened(picture: Array, radius: int) -> Array:
    """Without its thin bright marks."""
    return dilated(eroded(picture, radius), radius)


def window_extreme(picture: Array, radii: tuple[int, int], extreme: np.ufunc) -> Array:
    """`radii` are down and across. The window doubles at each step, so a wide one costs little."""
    for axis, radius in enumerate(radii):
        ends = picture.take([0] * radius, axis), picture.take([-1] * radius, axis)
        lines = np.concatenate([ends[0], picture, ends[1]], axis).swapaxes(0, axis)
        covered, window = 1, 2 * radius + 1
        while covered < window:
            step = min(covered, window - covered)
            lines = extreme(lines[:-step], lines[step:])
            covered += step
        picture = lines.swapaxes(0, axis)  # type: ignore[assignment]
    return picture


def flooded(grey: Pixels, seeds: Mask, within: Mask, step: float) -> Mask:
    """The part of `within` that the seeds reach with no change of grey over the share `step`.

    It sweeps along whole lines in each of the four directions, until nothing more is reached.
    """
    reached = seeds & within
    sweeps = [
        (np.rot90(reached, turns), _stretches(np.rot90(grey, turns), np.rot90(within, turns), step))
        for turns in range(4)
    ]
    count_before = 0
    while (count := int(np.count_nonzero(reached))) > count_before:
        count_before = count
        for view, stretches in sweeps:
            view[:] = np.maximum.accumulate(stretches * view, axis=1) == stretches
    return reached


def _stretches(grey: Pixels, within: Mask, step: float) -> NDArray[np.int32]:
    """Numbers each row's pixels from 1. The number rises wherever a flood cannot go on right."""
    levels, stops = grey.astype(np.float32), np.ones(grey.shape, np.bool_)
    stops[:, 1:] = ~within[:, 1:] | (np.abs(np.diff(levels)) > step * levels[:, :-1])
    return stops.cumsum(axis=1, dtype=np.int32)
