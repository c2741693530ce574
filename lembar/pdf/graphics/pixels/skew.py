"""The angle of a page's lines, from where its ink falls into the sharpest bands."""

import math
from typing import NamedTuple

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import kernel
from lembar.pdf.graphics.pixels.filters import closed, combined, mapped
from lembar.pdf.graphics.pixels.resampling import cropped, no_longer_than, resized, turned

_LONGEST = 1600
_STROKE_RADIUS = 4
_STRIP = 12
_MARGIN = 0.025
"""Where a scanner leaves the shadow of its own straight edge."""
_MOST_DEGREES = 15
_CLEAR_PEAK = 2.5
"""How many times sharper the bands are at the lines' angle than at most others."""


class Skew(NamedTuple):
    degrees: float = 0
    """How far clockwise the lines lie from level, or from plumb if they run down."""
    runs_down: bool = False


def thin_ink(grey: Bitmap) -> Bitmap:
    """A smaller picture that is white where there is print, and black at its margins."""
    small = no_longer_than(grey, _LONGEST)
    ink = mapped(combined(small, closed(small, _STROKE_RADIUS), darkness), lambda it: 4 * (it - 40))
    left, top = (int(side * _MARGIN) for side in ink.size)
    inner = cropped(ink, left, top, (ink.width - 2 * left, ink.height - 2 * top))
    rows = (inner.pixels[at : at + inner.width] for at in range(0, len(inner.pixels), inner.width))
    padding = bytearray(top * ink.width + left)
    return Bitmap(*ink.size, 1, padding + bytearray(2 * left).join(rows) + padding)


def darkness(sample: int, paper: int) -> int:
    return 255 - 255 * sample // max(paper, 1)


def skew_of(ink: Bitmap) -> Skew:
    """Level, unless it clearly has lines."""
    across, down = _Bands(ink), _Bands(turned(ink, 1))
    bands = max(across, down, key=lambda it: it.peak)
    if bands.peak <= _CLEAR_PEAK * bands.usual or abs(bands.degrees) == _MOST_DEGREES:
        return Skew()
    return Skew(bands.refined(), bands is down)


class _Bands:
    def __init__(self, ink: Bitmap) -> None:
        self._strips = resized(ink, (max(ink.width // _STRIP, 1), ink.height))
        self._strip_width = ink.width / self._strips.width
        self._profile = kernel.integers(ink.height)
        angles = [quarters / 4 for quarters in range(-4 * _MOST_DEGREES, 4 * _MOST_DEGREES + 1)]
        ranked = sorted((self._sharpness(angle), angle) for angle in angles)
        self.usual, (self.peak, self.degrees) = ranked[len(ranked) // 2][0], ranked[-1]

    def refined(self) -> float:
        """The middle of the peak, whose top is flat as strips slide by whole pixels."""
        angles = [self.degrees + step / 50 for step in range(-15, 16)]
        sharpness = [self._sharpness(angle) for angle in angles]
        weights = [max(it - 0.95 * max(sharpness), 0) for it in sharpness]
        return round(sum(map(float.__mul__, angles, map(float, weights))) / sum(weights), 2)

    def _sharpness(self, degrees: float) -> float:
        shear = math.tan(math.radians(degrees)) * self._strip_width
        return kernel.measure("banding", self._strips, shear, self._profile)
