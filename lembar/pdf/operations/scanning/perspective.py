"""The quadrilateral of a sheet in a photo, and its perspective correction."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lembar.pdf.document.geometry import UNIT_SQUARE, Point, corners
from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.homography import Homography
from lembar.pdf.graphics.pixels.resampling import resized, scaled_size
from lembar.pdf.graphics.pixels.warping import warped

_USUAL_FOCAL_LENGTH = 0.62
"""Of the photo's diagonal: a phone's main camera."""
_FOCAL_LENGTHS = (0.45, 1.5)
"""The shortest and the longest that an estimate may be, to be believed."""
_CLEAR_PERSPECTIVE = 0.07
"""The least perspective term of a homography from which a focal length can be estimated."""
_MOST_UNDERSAMPLING = 1.7
"""A photo that is more times finer than the result is shrunk first, or the warp would alias."""
_OVERSAMPLING = 1.2
"""How many times finer than the result it then stays."""
_LEAST_CORNER = 1e-4
"""The cross product of two sides, below which they are in line."""


@dataclass(frozen=True)
class SheetQuad:
    corners: Sequence[Point]
    """Clockwise from the sheet's top left, as shares of the upright photo's width and height."""

    @classmethod
    def nearest_upright(cls, clockwise: Sequence[Point]) -> "SheetQuad":
        def rightwards(first: int) -> float:
            (x0, y0), (x1, y1) = clockwise[first], clockwise[(first + 1) % 4]
            return (x1 - x0) / math.hypot(x1 - x0, y1 - y0)

        first = max(range(4), key=rightwards)
        return cls([*clockwise[first:], *clockwise[:first]])

    @property
    def is_convex(self) -> bool:
        return all(product > _LEAST_CORNER for product in self._cross_products)

    @property
    def area(self) -> float:
        return sum(self._cross_products) / 4

    @property
    def _cross_products(self) -> list[float]:
        triples = ([self.corners[at - back] for back in (2, 1, 0)] for at in range(4))
        return [
            (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1)
            for (x0, y0), (x1, y1), (x2, y2) in triples
        ]

    def inset(self, share: float) -> "SheetQuad":
        inner, onto = corners((share, share, 1 - share, 1 - share)), Homography.onto(self.corners)
        return SheetQuad([onto.point(*corner) for corner in inner])

    def in_pixels(self, photo: Size) -> list[Point]:
        return [(x * photo[0], y * photo[1]) for x, y in self.corners]

    def pixels_covered(self, photo: Size) -> float:
        return self.area * photo[0] * photo[1]

    def proportions(self, photo: Size) -> float:
        """The sheet's width over its height, with the foreshortening undone."""
        diagonal = math.hypot(*photo)
        centred = [
            ((x - photo[0] / 2) / diagonal, (y - photo[1] / 2) / diagonal)
            for x, y in self.in_pixels(photo)
        ]
        view = Homography.onto(centred)
        focal = _focal_length(view)
        width = math.hypot(view.a, view.d, focal * view.g)
        return width / math.hypot(view.b, view.e, focal * view.h)

    def rectified(self, photo: Pixels, size: Size) -> Pixels:
        """The sheet alone. What the photo's edge has cut off it is white."""
        scale = math.sqrt(size[0] * size[1] / self.pixels_covered(size_of(photo)))
        if scale * _MOST_UNDERSAMPLING < 1:
            photo = resized(photo, scaled_size(size_of(photo), _OVERSAMPLING * scale))
        return warped(photo, size, Homography.onto(self.in_pixels(size_of(photo)), size))


WHOLE_PHOTO = SheetQuad(corners(UNIT_SQUARE))


def _focal_length(view: Homography) -> float:
    """That at which the sheet's corners are square. It shows only if both pairs of sides taper."""
    if min(abs(view.g), abs(view.h)) < _CLEAR_PERSPECTIVE:
        return _USUAL_FOCAL_LENGTH
    focal_squared = -(view.a * view.b + view.d * view.e) / (view.g * view.h)
    shortest, longest = _FOCAL_LENGTHS
    return (
        math.sqrt(focal_squared)
        if shortest**2 <= focal_squared <= longest**2
        else _USUAL_FOCAL_LENGTH
    )
