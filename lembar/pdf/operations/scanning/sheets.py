"""A photo as the picture of a sheet or of a card, with the size that it gets on a page."""

import math
from typing import NamedTuple

from lembar.base.measures import PAPERS, POINTS_PER_UNIT, oriented
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.resampling import scaled_size
from lembar.pdf.operations.scanning.enhancement import ColourMode, enhanced
from lembar.pdf.operations.scanning.perspective import WHOLE_PHOTO, SheetQuad

CARD = 53.98 * POINTS_PER_UNIT["mm"], 85.6 * POINTS_PER_UNIT["mm"]
"""ID-1 of ISO/IEC 7810: identity cards, driving licences and bank cards."""
_PAPER_TOLERANCE, _CARD_TOLERANCE = 0.035, 0.09
_MOST_PIXELS = {"colour": 5_500_000, "grey": 5_500_000, "black_white": 8_700_000}
"""A4 at about 240 and 300 dpi."""
_MOST_CARD_PIXELS = 1_200_000
_BILEVEL_ENLARGEMENT = 2.25
"""In area. Finer pixels keep the curves that greys held."""
_PAPER_IN_A_SHEET, _PAPER_IN_A_PHOTO = 0.1, 0.5
"""The least share that must be paper for the light to be evened."""
_SHORTEST_PAGE_SIDE = 3
"""In points: the least that viewers take."""


class ScannedSheet(NamedTuple):
    picture: Pixels
    points: tuple[float, float]
    is_card: bool


def scanned(
    photo: Pixels,
    outline: SheetQuad | None,
    look: ColourMode,
    *,
    as_card: bool,
    most_pixels: float = math.inf,
) -> ScannedSheet:
    """Without an outline, the whole photo."""
    kept = outline or WHOLE_PHOTO
    proportions = kept.proportions(size_of(photo))
    card = (
        _size_with_proportions(proportions, [CARD], _CARD_TOLERANCE)
        if as_card and outline
        else None
    )
    papers = [PAPERS["a4"], PAPERS["letter"]] if outline else []
    points = (
        card
        or _size_with_proportions(proportions, papers, _PAPER_TOLERANCE)
        or _as_long_as_a4(proportions)
    )
    pixels = kept.pixels_covered(size_of(photo)) * (
        _BILEVEL_ENLARGEMENT if look == "black_white" else 1
    )
    pixels = min(pixels, most_pixels, _MOST_CARD_PIXELS if card else _MOST_PIXELS[look])
    size = scaled_size(points, math.sqrt(pixels / math.prod(points)))
    # A card is printed all over, and its colours are part of what it proves.
    usual_paper = _PAPER_IN_A_SHEET if outline else _PAPER_IN_A_PHOTO
    least_paper = math.inf if card else usual_paper
    # Warping is dearer than enlarging, and more pixels than a grey scan's would show no more.
    warped_size = scaled_size(size, math.sqrt(min(_MOST_PIXELS["grey"] / pixels, 1)))
    picture = enhanced(kept.rectified(photo, warped_size), look, size, least_paper=least_paper)
    return ScannedSheet(picture, points, bool(card))


def _size_with_proportions(
    proportions: float, sizes: list[tuple[float, float]], tolerance: float
) -> tuple[float, float] | None:
    turned = (oriented(size, landscape=proportions > 1) for size in sizes)
    return next((it for it in turned if abs(it[0] / it[1] / proportions - 1) <= tolerance), None)


def _as_long_as_a4(proportions: float) -> tuple[float, float]:
    long = PAPERS["a4"][1]
    short = max(long * min(proportions, 1 / proportions), _SHORTEST_PAGE_SIDE)
    return oriented((short, long), landscape=proportions > 1)
