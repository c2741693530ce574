"""The angle of a page's lines, from the shear at which its projection profile is sharpest."""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lembar.pdf.graphics.pixels.arrays import Floats, Pixels, size_of, strips
from lembar.pdf.graphics.pixels.morphology import closed
from lembar.pdf.graphics.pixels.resampling import no_longer_than, resized

_LONGEST = 1600
_STROKE_RADIUS = 4
_FAINTEST_INK, _FULL_INK = 40 / 255, 104 / 255
"""How much darker than the paper round it, as a share of the paper's grey."""
_COLUMN_WIDTH = 12
"""So many pixels are sheared as one."""
_MARGIN = 0.025
"""Where a scanner leaves the shadow of its own straight edge."""
_MOST_DEGREES = 15
_COARSE_ANGLES = np.linspace(-_MOST_DEGREES, _MOST_DEGREES, 121)
_FINE_ANGLES = np.linspace(-0.3, 0.3, 31)
_CLEAR_PEAK = 2.5
"""How many times sharper the profile is at the lines' angle than at most others."""
_TOP_OF_THE_PEAK = 0.95


class Skew(NamedTuple):
    degrees: float = 0
    """How far clockwise the lines lie from level, or from plumb if they run down."""
    runs_down: bool = False


def thin_ink(grey: Pixels) -> Pixels:
    """A smaller picture that is white where there is print, and black at its margins."""
    small = no_longer_than(grey, _LONGEST)
    paper, ink = closed(small, _STROKE_RADIUS), np.empty_like(small)
    for strip in strips(*small.shape):
        darkness = 1 - small[strip] / np.maximum(paper[strip], np.float32(1))
        ink[strip] = ((darkness - _FAINTEST_INK) * (255 / (_FULL_INK - _FAINTEST_INK))).clip(0, 255)
    width, height = size_of(ink)
    left, top = int(width * _MARGIN), int(height * _MARGIN)
    return np.pad(ink[top : height - top, left : width - left], ((top, top), (left, left)))


def skew_of(ink: Pixels) -> Skew:
    """Level, unless it clearly has lines."""
    across, down = _Projections(ink), _Projections(np.rot90(ink, -1))
    best = max(across, down, key=lambda projections: projections.peak)
    if best.peak <= _CLEAR_PEAK * best.usual or abs(best.degrees) == _MOST_DEGREES:
        return Skew()
    return Skew(best.refined(), best is down)


class _Projections:
    def __init__(self, ink: Pixels) -> None:
        width, height = size_of(ink)
        count = max(width // _COLUMN_WIDTH, 1)
        columns = resized(np.ascontiguousarray(ink.T), (height, count)).astype(np.uint16)
        self._from_middle = (np.arange(count) - (count - 1) / 2) * width / count
        self._room = math.ceil(width / 2 * math.tan(math.radians(_MOST_DEGREES + 1)))
        padded = np.pad(columns, ((0, 0), (self._room, self._room)))
        self._slid = sliding_window_view(padded, height, axis=1)
        sharpness = self._sharpness(_COARSE_ANGLES)
        self.usual, self.peak = np.sort(sharpness)[[len(sharpness) // 2, -1]]
        self.degrees = float(_COARSE_ANGLES[sharpness.argmax()])

    def refined(self) -> float:
        """The middle of the peak, whose top is flat as columns slide by whole pixels."""
        angles = self.degrees + _FINE_ANGLES
        sharpness = self._sharpness(angles)
        weights = (sharpness - _TOP_OF_THE_PEAK * sharpness.max()).clip(min=0)
        return round(float(np.average(angles, weights=weights)), 2)

    def _sharpness(self, degrees: Floats) -> Floats:
        """How sharply ink and paper alternate downwards, once each angle is sheared away."""
        slides = np.rint(np.tan(np.radians(degrees))[:, None] * self._from_middle).astype(np.intp)
        columns = np.arange(len(self._slid))
        sums = [
            self._slid[columns, slide].sum(axis=0, dtype=np.uint16) for slide in slides + self._room
        ]
        profiles = np.array(sums, np.float32)
        sharpness: Floats = np.square(profiles[:, 2:] - profiles[:, :-2]).sum(axis=1)
        return sharpness
