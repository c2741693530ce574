"""A scan's rules: found, and taken out of what Tesseract reads, which would make letters of them.

Sizes are in pixels at 300 dpi.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels
from lembar.pdf.graphics.pixels.components import Components, Edges
from lembar.pdf.graphics.pixels.morphology import window_extreme
from lembar.pdf.syntax.objects import Rectangle

_STEP = 8
"""So many pixels along a rule are judged as one, which sees through noise."""
_CLEARANCES = (3, 5, 9)
"""How far to each side of its middle the paper is bare: for an underline, a rule and a bar."""
_FAINTEST = 12
"""In grey levels, against the paper beside it."""
_BARE = 165
"""Nothing beside a rule is darker. Stems hang from the headline of a Hindi word."""
_GRAIN = 14
"""Unlike small print, a rule is even along it, but for this and a quarter of its darkness."""
_LEAST_BARE_SHARE = 0.8
_SHORTEST = 32
_FREE_LENGTHS = (125, 170)
"""Of a level and an upright rule that meet no others. Dashes and brackets are shorter."""
_FREE_SLENDERNESS = 28
"""Its length over its thickness. The strokes of a large letter have less."""
_MOST_WANDER = 0.012
"""Across, as a share of its length, beyond the widest clearance."""
_MEETING = 14
_BLUR = 3
_INK = 128


class _Stroke(NamedTuple):
    """In a picture that is transposed if the stroke is upright."""

    start: int
    end: int
    place: float
    thickness: float
    top: int
    steps: Mask
    """Its own, from the row `top` down."""


def take_rules(page: Pixels, boxes: Sequence[Edges]) -> list[Rectangle]:
    """Erases them from the page, which is black on white. A short one may end on a box's edge."""
    level, upright = list(_strokes(page)), list(_strokes(page.T))
    box_sides = [(x, top, bottom) for left, top, right, bottom in boxes for x in (left, right)]
    box_ends = [(y, left, right) for left, top, right, bottom in boxes for y in (top, bottom)]
    long_level = [(it.place, it.start, it.end) for it in level if _is_long(it, _FREE_LENGTHS[0])]
    upright = _kept(upright, _FREE_LENGTHS[1], long_level + box_ends)
    level = _kept(
        level, _FREE_LENGTHS[0], [(it.place, it.start, it.end) for it in upright] + box_sides
    )
    rules: list[Rectangle] = []
    for strokes, picture in ((upright, page.T), (level, page)):
        for it in strokes:
            _erase(it, picture, spares_crossings=picture is page)
            near, far = it.place - it.thickness / 2, it.place + it.thickness / 2
            edges = (
                (it.start, near, it.end, far) if picture is page else (near, it.start, far, it.end)
            )
            rules.append(edges)
    return rules


def _is_long(stroke: _Stroke, least: int) -> bool:
    return stroke.end - stroke.start >= max(least, _FREE_SLENDERNESS * stroke.thickness)


def _kept(
    strokes: list[_Stroke], least: int, crossing: Sequence[tuple[float, int, int]]
) -> list[_Stroke]:
    """Those that are long, or run from one crossing line to another."""
    place, start, end = np.array(crossing, np.float32).reshape(-1, 3).T

    def is_held(stroke: _Stroke) -> bool:
        passing = place[(start - _MEETING <= stroke.place) & (stroke.place <= end + _MEETING)]
        return all((abs(passing - it) <= _MEETING).any() for it in (stroke.start, stroke.end))

    return [it for it in strokes if _is_long(it, least) or is_held(it)]


def _strokes(page: Pixels) -> Iterator[_Stroke]:
    """Level ones, with bare paper on both sides for most of their length."""
    if page.shape[1] < _SHORTEST or len(page) <= 2 * _CLEARANCES[-1]:
        return
    columns = [page[:, at : page.shape[1] // _STEP * _STEP : _STEP] for at in range(_STEP)]
    mean = sum(columns[1:], columns[0].astype(np.int16)) // _STEP
    darkest, lightest = reduce(np.minimum, columns), reduce(np.maximum, columns)
    is_even = lightest - darkest <= _GRAIN + (255 - darkest) // 4
    is_ridge = _ridges(mean, darkest >= _BARE) & is_even
    bridged = window_extreme(window_extreme(is_ridge, (0, 1), np.maximum), (0, 1), np.minimum)
    parts = Components(bridged)
    is_straight = parts.height <= 2 * _CLEARANCES[-1] + _MOST_WANDER * _STEP * parts.width
    for at in np.flatnonzero(is_straight & (parts.width * _STEP >= _SHORTEST)).tolist():
        (left, top, right, bottom), own = parts.edges(at), parts.cut_out(at)
        if (is_ridge[top:bottom, left:right] & own).any(axis=0).mean() < _LEAST_BARE_SHARE:
            continue
        ink = (255 - mean[top:bottom, left:right]) * own
        peak, mass = float(np.median(ink.max(axis=0))), float(np.median(ink.sum(axis=0)))
        place = top + 0.5 + float(np.average(np.arange(len(ink)), weights=ink.sum(axis=1)))
        yield _Stroke(left * _STEP, right * _STEP, place, mass / peak, top, own)


def _ridges(mean: np.ndarray, is_bare: Mask) -> Mask:
    # Beside a rule the paper has at most half its darkness.
    beside = np.where(is_bare, np.minimum(mean - _FAINTEST, 2 * mean - 255), np.int16(-1))
    is_ridge = np.zeros(mean.shape, np.bool_)
    for reach in _CLEARANCES:
        lighter = np.minimum(beside[: -2 * reach], beside[2 * reach :])
        is_ridge[reach:-reach] |= mean[reach:-reach] <= lighter
    return is_ridge


def _erase(stroke: _Stroke, page: Pixels, *, spares_crossings: bool) -> None:
    """A descender that crosses an underline stays whole."""
    margin = _BLUR + 1
    own = window_extreme(np.pad(stroke.steps, ((margin, margin), (1, 1))), (_BLUR, 1), np.maximum)
    top, left = stroke.top - margin, stroke.start - _STEP
    part = page[max(top, 0) : top + len(own), max(left, 0) : stroke.end + _STEP]
    own = own.repeat(_STEP, 1)[max(-top, 0) :, max(-left, 0) :][: len(part), : part.shape[1]]
    if spares_crossings:
        own = own & ~((part[0] < _INK) & (part[-1] < _INK))
    part[own] = 255
