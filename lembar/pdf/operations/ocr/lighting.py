"""Takes shadows and the paper's tone out of a scan: flat-field correction.

Light changes softly and print at once. So the paper is what can be reached across the page with no
step in its grey, and a tinted cell or a dark band keeps its colour.
"""

from functools import reduce

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, colour_planes, size_of, strips
from lembar.pdf.graphics.pixels.colour import in_grey, inpainted, with_alpha
from lembar.pdf.graphics.pixels.components import Components
from lembar.pdf.graphics.pixels.morphology import closed, dilated, eroded
from lembar.pdf.graphics.pixels.resampling import no_longer_than, resized

_DETAILED, _BLURRED = 800, 60
"""The longer side, in pixels, at which strokes still show, and at which only their ground does."""
_STROKE_RADIUS = 3
_COARSE = np.s_[::4, ::4]
_SLOPE_RADIUS, _GRAIN = 4, 2
_FAINTEST_EDGE, _STEEPEST_SHADOW = 0.012, 0.04
"""Over three pixels, as shares of the grey."""
_LEAST_PAPER, _LEAST_MORE_PAPER = 0.08, 0.01
"""Shares of the page: of its main stretch of paper, and of one that a band cuts off."""
_SAME_PAPER = 0.15
"""How far such a stretch may be from the light that is expected there."""
_LEAST_UNTINTED = 0.3
"""Of the paper. If less is left without its tints, they were only noise."""
_BORDER = 0.03
_SHADOW_TINT, _DIMMER_INSIDE = 0.09, 0.93
"""How far a channel may stray, as a share of the grey; and the grey, as a share of the rim's."""
_LEAST_PICTURE_SHARE = 0.4
"""Of its bounds. A frame or a flourish has less."""
_BRIGHT_RANK = 90
_DARKEST_PAPER = 90
_EVEN_LIGHT = 6
"""In grey levels, from the dimmest paper to the brightest."""
_WHITE_POINT = 0.965
"""As a share of the paper's brightness. Its grain, and what shows through it, turn white."""
_PALEST_DARK_GROUND = 190


class Lighting:
    """Of one page, which may then be given at any size."""

    def __init__(self, rgba: Pixels) -> None:
        self._small = no_longer_than(rgba, _DETAILED)
        self._light = _light_on(self._small)

    def evened(self, grey: Pixels) -> Pixels:
        """The paper is everywhere as bright as where it is best lit."""
        if self._light is None:
            return grey
        light = in_grey(self._light)
        dim, bright = np.percentile(light, (1, _BRIGHT_RANK))
        return grey if bright - dim <= _EVEN_LIGHT else _relit(grey, light, float(bright))

    def whitened(self, rgba: Pixels) -> Pixels:
        """On white paper. A dark page with light print keeps its ground."""
        if self._light is None or _is_negative(in_grey(self._small)):
            return rgba
        result = _relit(rgba, self._light, 255 / _WHITE_POINT)
        result[..., 3] = 255
        return result


def _is_negative(grey: Pixels) -> bool:
    """Whether its print is lighter than its ground: then what stands out most is bright."""
    ground = no_longer_than(grey, _BLURRED)
    if np.percentile(ground, _BRIGHT_RANK) > _PALEST_DARK_GROUND:
        return False
    detail = grey.astype(np.float32) - resized(ground, size_of(grey))
    return bool((detail * detail * detail).sum() > 0)


def _light_on(small: Pixels) -> Pixels | None:
    """Coarse RGBA: how bare paper would look everywhere. None if the page shows too little."""
    unwritten = closed(small, _STROKE_RADIUS)
    grey, coarse = in_grey(unwritten), np.ascontiguousarray(unwritten[_COARSE])
    steps = reduce(np.maximum, colour_planes(_range_within(unwritten, 1)))
    is_steep = steps > 2 * _GRAIN + grey * np.float32(_STEEPEST_SHADOW)
    if (paper := _paper_among(_stretches(is_steep), coarse)) is None:
        return None
    paper = _plausible(paper, coarse)
    # The edge of a pale tint is no steeper than a shadow, but it is sudden.
    slopes = _range_within(grey, _SLOPE_RADIUS) // _SLOPE_RADIUS
    is_sudden = _range_within(grey, 1) - slopes.astype(np.float32) > _GRAIN + grey * _FAINTEST_EDGE
    outer = [it & paper for it in _stretches(is_steep | is_sudden) if _reaches_the_edge(it)]
    untinted = reduce(np.logical_or, outer, np.zeros_like(paper))
    return _spread_from(
        coarse, untinted if untinted.sum() >= _LEAST_UNTINTED * paper.sum() else paper
    )


def _range_within(picture: Pixels, radius: int) -> Pixels:
    return dilated(picture, radius) - eroded(picture, radius)


def _stretches(is_edge: Mask) -> list[Mask]:
    """The larger areas that the edges part, each as a coarse mask."""
    parts = Components(~dilated(is_edge, 1))
    large = np.flatnonzero(parts.area >= _LEAST_MORE_PAPER * is_edge.size)
    masks = (parts.mask_of(np.arange(len(parts)) == at)[_COARSE] for at in large)
    return [it for it in masks if it.any()]


def _paper_among(stretches: list[Mask], coarse: Pixels) -> Mask | None:
    """The brightest large one, and those at the page's edge that are lit much as it would be."""
    levels = in_grey(coarse)
    large = [it for it in stretches if it.mean() >= _LEAST_PAPER]
    brightness = [np.percentile(levels[it], _BRIGHT_RANK) for it in large]
    if max(brightness, default=0) < _DARKEST_PAPER:
        return None
    paper = large[int(np.argmax(brightness))]
    if others := [it for it in stretches if it is not paper and _reaches_the_edge(it)]:
        expected = np.maximum(in_grey(_spread_from(coarse, paper)), 1)
        for other in others:
            if abs(np.median(levels[other] / expected[other]) - 1) <= _SAME_PAPER:
                paper = paper | other
    return paper


def _plausible(paper: Mask, coarse: Pixels) -> Mask:
    """A photograph's sky may meet the paper with no step. But a shadow has the paper's hue, and
    comes in from the page's edge. And no paper lies within the bounds of a picture.
    """
    levels = np.maximum(in_grey(coarse), 1)
    hues = coarse[..., :3] / levels[..., None].astype(np.float32)
    is_alike = abs(hues - np.median(hues[paper], axis=0)).max(axis=2) <= _SHADOW_TINT
    rim = paper & _rim_of(paper)
    dimmest = np.percentile(levels[rim], 1) if rim.any() else 0
    kept: Mask = paper & is_alike & (levels >= _DIMMER_INSIDE * dimmest)
    others = Components(~kept)
    is_picture = (others.area >= _LEAST_MORE_PAPER * kept.size) & ~others.area_in(
        _rim_of(kept)
    ).astype(bool)
    is_picture &= others.area >= _LEAST_PICTURE_SHARE * others.width * others.height
    for left, top, right, bottom in map(others.edges, np.flatnonzero(is_picture).tolist()):
        kept[top:bottom, left:right] = False
    return kept if kept.any() else paper


def _rim_of(like: Mask) -> Mask:
    rows, columns = (max(round(_BORDER * side), 1) for side in like.shape)
    rim = np.ones_like(like)
    rim[rows:-rows, columns:-columns] = False
    return rim


def _reaches_the_edge(stretch: Mask) -> bool:
    """Or nearly, as a scanner may leave a border."""
    return bool((stretch & _rim_of(stretch)).any())


def _spread_from(coarse: Pixels, bare: Mask) -> Pixels:
    return inpainted(with_alpha(coarse, bare * np.uint8(255)))


def _relit(page: Pixels, light: Pixels, level: float) -> Pixels:
    """What is as bright as the coarse `light` gets that level."""
    result = resized(np.maximum(light, 1), size_of(page))
    for strip in strips(len(page), page[0].size):
        result[strip] = np.minimum(page[strip] * np.float32(level) / result[strip], 255)
    return result
