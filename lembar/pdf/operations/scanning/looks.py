"""A squared photo in even light, as a scanner would have given it."""

from typing import Literal

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels.filters import combined, in_grey, mapped
from lembar.pdf.graphics.pixels.paper import Paper, ink_mask
from lembar.pdf.graphics.pixels.resampling import resized

Look = Literal["colour", "grey", "black_white"]

_BLACK, _WHITE = 0.06, 0.93
"""As shares of the paper's brightness. The paper's grain and what shows through it turn white."""
_INK_GAMMA = 1.2
_COLOURED_PAPER = 0.74
"""Its dimmest channel over its brightest. A fainter tint is taken for the lamp's."""
_A4_INCHES = 11.7


def with_look(sheet: Bitmap, look: Look, *, least_paper: float) -> Bitmap:
    """The light is left alone if paper is less than that share of it."""
    paper = Paper(sheet)
    is_evened = paper.share >= least_paper
    picture = sheet if look == "colour" else in_grey(sheet)
    if is_evened:
        light = _untinted(paper) if look == "colour" else in_grey(paper.light())
        picture = combined(picture, resized(light, sheet.size), _against_paper)
    if look != "black_white":
        return picture
    white = 255 if is_evened else sum(paper.colour[:3]) // 3
    return ink_mask(picture, white, max(sheet.size) / _A4_INCHES)


def _untinted(paper: Paper) -> Bitmap:
    """So that coloured paper keeps its colour."""
    light, colour = paper.light(), paper.colour[:3]
    if min(colour) < _COLOURED_PAPER * max(colour):
        for channel, level in enumerate(colour):
            gain = max(colour) / max(level, 1)
            light.pixels[channel::4] = mapped(light.channel(channel), gain.__mul__).pixels
    return light


def _against_paper(sample: int, paper: int) -> float:
    share = (sample / (paper or 1) - _BLACK) / (_WHITE - _BLACK)
    return 255 if share >= 1 else 0 if share <= 0 else 255 * float(share**_INK_GAMMA)
