"""Tells paper from what is printed on it, in whatever light."""

from functools import reduce

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import filters
from lembar.pdf.graphics.pixels.filters import combined, in_grey, mapped
from lembar.pdf.graphics.pixels.resampling import no_longer_than, resized, scaled_size

_DETAILED, _COARSE = 900, 300
_STROKE_RADIUS = 5
_SOFT_STEP = 0.075
"""From one coarse pixel to the next. The edge of a shadow is soft, and that of a picture is not."""
_DEEPEST_SHADOW = 0.33
_SHADOW_TINT = 0.8
_MARGIN = 0.03
_USUAL_SHARE = 0.3


class Paper:
    """A coarse picture of a page with nothing on it."""

    def __init__(self, page: Bitmap) -> None:
        unwritten = filters.closed(no_longer_than(page, _DETAILED), _STROKE_RADIUS)
        self._coarse = no_longer_than(unwritten, _COARSE)
        self.colour = _usual_bright_colour(self._coarse)
        self._bare = self._find_bare()
        self.share = _white_share(self._bare)
        """Of the page: paper that has nothing on it but writing."""

    def light(self) -> Bitmap:
        """How the paper would look everywhere, under pictures too."""
        inner = filters.darkest_within(self._bare, 1)
        return filters.holes_filled(filters.with_alpha(self._coarse, inner))

    def _find_bare(self) -> Bitmap:
        """Shadows come in from the margins. Only a page with a frame needs seeds elsewhere."""
        shares = [
            mapped(self._coarse.channel(at), lambda it, full=full: 160 * it / max(full, 1))  # type: ignore[misc]
            for at, full in enumerate(self.colour[:3])
        ]
        least = reduce(lambda one, other: combined(one, other, min), shares)
        most = reduce(lambda one, other: combined(one, other, max), shares)
        possible, grey = combined(least, most, _may_be_paper), in_grey(self._coarse)
        margins = _margins(grey)
        bare = filters.flooded(grey, margins, possible, _SOFT_STEP)
        if _white_share(bare) >= _USUAL_SHARE:
            return bare
        seeds = combined(margins, mapped(least, lambda share: 255 * (share > 150)), max)
        return filters.flooded(grey, seeds, possible, _SOFT_STEP)


def ink_mask(grey: Bitmap, paper: int, dpi: float) -> Bitmap:
    """Black where it is darker than what is near it, or simply dark. `paper` is the paper's grey.

    So faint pencil is kept beside print, and white letters on a dark ground keep their shape.
    """
    radius = max(1, round(dpi / 50))
    coarse = scaled_size(grey.size, 2 / max(radius, 2))
    lightest, darkest = (
        mapped(resized(extreme(grey, radius), coarse), lambda it: 240 * it / max(paper, 1))
        for extreme in (filters.brightest_within, filters.darkest_within)
    )
    thresholds = mapped(combined(darkest, lightest, _threshold), lambda it: it * paper / 240)
    return combined(grey, resized(thresholds, grey.size), _white_unless_under)


def _threshold(darkest: int, lightest: int) -> float:
    """Where the paper is 240. A little over halfway, so that hairlines do not break."""
    has_contrast = lightest - darkest > 30
    return darkest + 0.58 * (lightest - darkest) if has_contrast else 130


def _white_unless_under(sample: int, threshold: int) -> int:
    return 255 * (sample >= threshold)


def _may_be_paper(least: int, most: int) -> int:
    """Of its channels, where the paper's are 160."""
    return 255 * (least > 160 * _DEEPEST_SHADOW and least >= _SHADOW_TINT * most)


def _usual_bright_colour(colour: Bitmap) -> bytes:
    samples = [colour.pixels[at : at + 3] for at in range(0, len(colour.pixels), 4 * 29)]
    samples.sort(key=min)
    bright = samples[len(samples) * 65 // 100 : len(samples) * 9 // 10 + 1]
    return bytes([*(sum(channel) // len(bright) for channel in zip(*bright, strict=True)), 255])


def _margins(like: Bitmap) -> Bitmap:
    """White along a frame just inside the page."""
    width, height = like.size
    frame, inset = Bitmap.blank(like.size, 1), int(_MARGIN * min(like.size))
    for row in (inset, height - 1 - inset):
        frame.pixels[row * width : (row + 1) * width] = b"\xff" * width
    for column in (inset, width - 1 - inset):
        frame.pixels[column::width] = b"\xff" * height
    return frame


def _white_share(mask: Bitmap) -> float:
    return mask.pixels.count(255) / len(mask.pixels)
