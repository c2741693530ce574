"""Flat-field correction and binarisation: a rectified photo as a scanner would have given it."""

from typing import Literal

import numpy as np

from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels.arrays import LEVELS, Pixels, mapped, size_of, strips
from lembar.pdf.graphics.pixels.colour import in_grey
from lembar.pdf.graphics.pixels.paper import PaperBackground, ink_mask
from lembar.pdf.graphics.pixels.resampling import resized

ColourMode = Literal["colour", "grey", "black_white"]

_BLACK, _WHITE = 0.06, 0.93
"""As shares of the paper's brightness. The paper's grain and what shows through it turn white."""
_INK_GAMMA = 1.2
_TONE_CURVE = 255 * np.interp(LEVELS, (255 * _BLACK / _WHITE, 255), (0, 1)) ** _INK_GAMMA
"""For a sample that is 255 where it turns white."""
_COLOURED_PAPER = 0.74
"""Its dimmest channel over its brightest. A fainter tint is taken for the lamp's."""
_A4_INCHES = 11.7


def enhanced(sheet: Pixels, look: ColourMode, size: Size, *, least_paper: float) -> Pixels:
    """The light is left alone if paper is less than that share of it."""
    paper = PaperBackground(sheet)
    is_evened = paper.share >= least_paper
    picture = sheet if look == "colour" else in_grey(sheet)
    if is_evened:
        light = _untinted(paper) if look == "colour" else in_grey(paper.illumination())
        picture = _flat_fielded(picture, light)
    picture = resized(picture, size)
    if look != "black_white":
        return picture
    is_ink = ink_mask(picture, 255 if is_evened else paper.grey, max(size) / _A4_INCHES)
    return ~is_ink * np.uint8(255)


def _untinted(paper: PaperBackground) -> Pixels:
    """So that coloured paper keeps its colour."""
    light, colour = paper.illumination(), paper.colour
    if min(colour) < _COLOURED_PAPER * max(colour):
        for channel, level in enumerate(colour):
            light[..., channel] = mapped(light[..., channel], LEVELS * max(colour) / max(level, 1))
    return light


def _flat_fielded(picture: Pixels, light: Pixels) -> Pixels:
    """Each sample as a share of the level at which it turns white. `light` is coarse."""
    white = np.maximum(light * _WHITE + 0.5, 1).astype(np.uint8)
    # The result is written over this, which saves the memory for one whole picture.
    result = resized(white, size_of(picture))
    for strip in strips(len(picture), picture[0].size):
        levels = np.minimum(picture[strip], result[strip]).astype(np.uint16)
        levels *= 255
        levels //= result[strip]
        result[strip] = mapped(levels.astype(np.uint8), _TONE_CURVE)
    return result
