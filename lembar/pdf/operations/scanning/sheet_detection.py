"""Finds the sheet in a photo. It would rather find none than cut off what matters."""

import numpy as np

from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, size_of
from lembar.pdf.graphics.pixels.colour import in_grey
from lembar.pdf.graphics.pixels.morphology import closed, opened
from lembar.pdf.graphics.pixels.paper import PaperBackground
from lembar.pdf.graphics.pixels.quadrilaterals import Quadrilateral, best_quadrilateral
from lembar.pdf.graphics.pixels.resampling import no_longer_than, thumbnail
from lembar.pdf.operations.scanning.perspective import SheetQuad

_DETAILED_SIDE, _COARSE_SIDE = 1000, 500
_STROKE_RADIUS, _GLINT_RADIUS = 4, 3
_LEAST_AREA = 0.04
"""As a share of the photo."""
_FURTHEST_OUT = 0.2
"""How far a corner may lie outside the photo, as a share of its side."""
_TRIM = 0.004
"""Of each side, so that no sliver of the table is left."""
_CLEARANCE = 0.02
"""Of each side. The sheet's own edge and shadow are not print that would be left out."""
_LEAST_PAPER_SHARE = 0.35
_UNBROKEN_EDGE_CLARITY = 0.9
_AS_PALE_AS_PAPER = 0.84
_AS_DARK_AS_PRINT = 2 / 3
_PALE_SHARE_OF_A_PAGE = 0.6
_PRINT_ON_A_TABLE, _PRINT_ON_A_PAGE = 0.004, 0.0002
"""The most that may be left out, as a share of the photo, where that is dark and where pale."""
_THUMBNAIL_SIZE = (300, 300)


def find_sheet(photo: Pixels) -> SheetQuad | None:
    detailed = thumbnail(photo, _DETAILED_SIDE)
    unwritten = closed(detailed, _STROKE_RADIUS)
    # White on white shows only by the thin shadow round it, which goes with the writing.
    for picture in (opened(unwritten, _GLINT_RADIUS), detailed):
        coarse = no_longer_than(picture, _COARSE_SIDE)
        if found := best_quadrilateral(coarse):
            width, height = size_of(coarse)
            outline = SheetQuad.nearest_upright([(x / width, y / height) for x, y in found.corners])
            if _is_plausible(outline) and _is_whole_sheet(outline, found, detailed, unwritten):
                return outline.inset(_TRIM)
    return None


def _is_plausible(outline: SheetQuad) -> bool:
    is_near = all(
        abs(part - 0.5) < 0.5 + _FURTHEST_OUT for corner in outline.corners for part in corner
    )
    return is_near and outline.is_convex and outline.area >= _LEAST_AREA


def _is_whole_sheet(
    outline: SheetQuad, found: Quadrilateral, photo: Pixels, unwritten: Pixels
) -> bool:
    """Not a window or a screen, nor a box on a page that goes on beyond it."""
    paper = PaperBackground(outline.rectified(photo, _THUMBNAIL_SIZE))
    if paper.share < _LEAST_PAPER_SHARE and found.clarity < _UNBROKEN_EDGE_CLARITY:
        return False
    ground = in_grey(unwritten)
    outside = _outside(outline.inset(-_CLEARANCE), size_of(photo))
    pale = outside & (ground >= round(_AS_PALE_AS_PAPER * paper.grey))
    is_print = pale & (in_grey(photo) < ground * np.float32(_AS_DARK_AS_PRINT))
    is_on_a_page = np.count_nonzero(pale) > _PALE_SHARE_OF_A_PAGE * np.count_nonzero(outside)
    most = _PRINT_ON_A_PAGE if is_on_a_page else _PRINT_ON_A_TABLE
    return bool(np.count_nonzero(is_print) <= most * is_print.size)


def _outside(outline: SheetQuad, size: Size) -> Mask:
    """The pixels that lie to the left of any of its sides, going clockwise."""
    x, y = np.arange(size[0]) + 0.5, np.arange(size[1])[:, None] + 0.5
    corners, outside = outline.in_pixels(size), np.zeros(size[::-1], np.bool_)
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
        outside |= (x1 - x0) * (y - y0) < (y1 - y0) * (x - x0)
    return outside
