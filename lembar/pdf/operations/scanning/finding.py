"""Finds the sheet in a photo. It would rather find none than cut off what matters."""

from lembar.pdf.document.geometry import Point
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import filters
from lembar.pdf.graphics.pixels.filters import combined, mapped
from lembar.pdf.graphics.pixels.homography import Homography
from lembar.pdf.graphics.pixels.paper import Paper
from lembar.pdf.graphics.pixels.quadrilaterals import Quadrilateral, best_quadrilateral
from lembar.pdf.graphics.pixels.resampling import no_longer_than, warped
from lembar.pdf.graphics.pixels.skew import darkness
from lembar.pdf.operations.scanning.outline import Outline

_DETAILED, _COARSE = 1000, 500
_LEAST_AREA = 0.04
_FURTHEST_OUT = 0.2
_TRIM = 0.004
"""Of each side, so that no sliver of the table is left."""
_SOME_PAPER = 0.35
_UNBROKEN = 0.9
_AS_PALE_AS_PAPER = 0.84
_PRINT_ON_A_TABLE, _PRINT_ON_A_PAGE = 0.004, 0.0002
"""The most that may be left out, as a share of the photo, where that is dark and where pale."""
_GLANCE = (300, 300)


def find_sheet(photo: Bitmap) -> Outline | None:
    detailed = no_longer_than(photo, _DETAILED)
    unwritten = filters.closed(detailed, 4)
    # White on white shows only by the thin shadow round it, which goes with the writing.
    for picture in (filters.opened(unwritten, 3), detailed):
        coarse = no_longer_than(picture, _COARSE)
        if found := best_quadrilateral(coarse):
            outline = Outline.nearest_upright(_as_shares(found, coarse))
            if _is_plausible(outline) and _is_whole_sheet(outline, found, detailed, unwritten):
                return outline.inset(_TRIM)
    return None


def _as_shares(found: Quadrilateral, picture: Bitmap) -> list[Point]:
    return [(x / picture.width, y / picture.height) for x, y in found.corners]


def _is_plausible(outline: Outline) -> bool:
    is_near = all(abs(part - 0.5) < 0.5 + _FURTHEST_OUT for it in outline.corners for part in it)
    return is_near and outline.is_convex and outline.area >= _LEAST_AREA


def _is_whole_sheet(
    outline: Outline, found: Quadrilateral, photo: Bitmap, unwritten: Bitmap
) -> bool:
    """Not a window or a screen, nor a box on a page that goes on beyond it."""
    paper = Paper(outline.squared(photo, _GLANCE))
    if paper.share < _SOME_PAPER and found.clarity < _UNBROKEN:
        return False
    ground = filters.in_grey(unwritten)
    palest = _AS_PALE_AS_PAPER * sum(paper.colour[:3]) / 3
    to_sheet = Homography.onto(outline.inset(-0.02).in_pixels(photo.size)).inverse()
    outside = warped(Bitmap.blank((1, 1), 1), photo.size, to_sheet, outside=255)
    pale = combined(mapped(ground, lambda grey: 255 * (grey >= palest)), outside, min)
    marks = combined(filters.in_grey(photo), ground, darkness)
    is_on_a_page = pale.pixels.count(255) > 0.6 * outside.pixels.count(255)
    most = _PRINT_ON_A_PAGE if is_on_a_page else _PRINT_ON_A_TABLE
    return combined(marks, pale, _is_print).pixels.count(255) <= most * len(marks.pixels)


def _is_print(darkness: int, is_on_paper: int) -> int:
    return 255 * (darkness > 85 and is_on_paper > 0)
