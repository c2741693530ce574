"""Tells paper from what is printed on it, in whatever light."""

from functools import reduce

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, block_reduce, colour_planes, size_of
from lembar.pdf.graphics.pixels.colour import in_colour, in_grey, inpainted, with_alpha
from lembar.pdf.graphics.pixels.morphology import closed, dilated, eroded, flooded
from lembar.pdf.graphics.pixels.resampling import no_longer_than, resized, thumbnail

_DETAILED, _COARSE = 900, 300
"""The longer side, in pixels, at which writing is removed, and at which the light is judged."""
_STROKE_RADIUS = 5
_SOFT_STEP = 0.075
"""From one coarse pixel to the next. The edge of a shadow is soft, and that of a picture is not."""
_DEEPEST_SHADOW, _FULL_LIGHT = 0.335, 0.94
"""As shares of the paper's brightness."""
_SHADOW_TINT = 0.8
"""The dimmest channel over the brightest. What is more coloured is print."""
_MARGIN = 0.03
_USUAL_SHARE = 0.3
_COLOUR_SAMPLING = 29
_BRIGHT_RANKS = (0.65, 0.9)
"""Darker samples may be print or shadow, and brighter ones glare."""

_INK_WINDOWS_PER_INCH = 25
_LEAST_INK_CONTRAST = 0.125
"""As a share of the paper's grey, as is the next."""
_PLAINLY_DARK = 0.54
_INK_THRESHOLD = 0.58
"""From the darkest nearby to the lightest. A little over halfway, so that hairlines stay whole."""


class PaperBackground:
    """A coarse picture of a page with nothing on it."""

    def __init__(self, page: Pixels) -> None:
        unwritten = closed(thumbnail(page, _DETAILED), _STROKE_RADIUS)
        self._coarse = in_colour(no_longer_than(unwritten, _COARSE))
        self.colour = _usual_bright_colour(self._coarse)
        """Red, green and blue."""
        self.grey = sum(self.colour) // 3
        self._bare = self._find_bare()
        self.share = float(self._bare.mean())
        """Of the page: paper that has nothing on it but writing."""

    def illumination(self) -> Pixels:
        """How the paper would look everywhere, under pictures too."""
        return inpainted(with_alpha(self._coarse, eroded(self._bare, 1) * np.uint8(255)))

    def _find_bare(self) -> Mask:
        """Shadows come in from the margins. Only a page with a frame needs seeds elsewhere."""
        planes = zip(colour_planes(self._coarse), self.colour, strict=True)
        shares = [plane / np.float32(max(full, 1)) for plane, full in planes]
        least, most = reduce(np.minimum, shares), reduce(np.maximum, shares)
        possible = (least > _DEEPEST_SHADOW) & (least >= _SHADOW_TINT * most)
        grey = in_grey(self._coarse)
        margins = _margins(grey)
        bare = flooded(grey, margins, possible, _SOFT_STEP)
        if bare.mean() >= _USUAL_SHARE:
            return bare
        return flooded(grey, margins | (least > _FULL_LIGHT), possible, _SOFT_STEP)


def ink_mask(grey: Pixels, paper: int, dpi: float) -> Mask:
    """Where it is darker than what is near it, or simply dark. `paper` is the paper's grey.

    So faint pencil is kept beside print, and white letters on a dark ground keep their shape.
    This is Bernsen's threshold, worked out on a coarse grid and then interpolated.
    """
    radius = max(1, round(dpi / _INK_WINDOWS_PER_INCH / 2))
    cell = max(radius // 2, 1)
    lightest = dilated(block_reduce(grey, cell, np.maximum), radius // cell)
    darkest = eroded(block_reduce(grey, cell, np.minimum), radius // cell)
    contrast = lightest - darkest
    local = darkest + (contrast * np.float32(_INK_THRESHOLD)).astype(np.uint8)
    has_contrast = contrast > int(_LEAST_INK_CONTRAST * paper)
    thresholds = np.where(has_contrast, local, np.uint8(_PLAINLY_DARK * paper))
    (columns, rows), (width, height) = size_of(thresholds), size_of(grey)
    return grey < resized(thresholds, (columns * cell, rows * cell))[:height, :width]


def _usual_bright_colour(rgba: Pixels) -> list[int]:
    samples = rgba.reshape(-1, 4)[::_COLOUR_SAMPLING, :3]
    ranked = samples[samples.min(axis=1).argsort(kind="stable")]
    first, last = (int(rank * len(ranked)) for rank in _BRIGHT_RANKS)
    return [int(channel) for channel in ranked[first : last + 1].mean(axis=0)]


def _margins(like: Pixels) -> Mask:
    """A frame just inside the page."""
    frame, inset = np.zeros(like.shape, np.bool_), int(_MARGIN * min(like.shape))
    frame[[inset, -1 - inset]] = frame[:, [inset, -1 - inset]] = True
    return frame
