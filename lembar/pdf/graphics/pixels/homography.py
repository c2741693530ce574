"""A plane seen in perspective."""

from collections.abc import Sequence
from typing import NamedTuple

from lembar.pdf.document.geometry import Matrix, Point


class Homography(NamedTuple):
    """Takes (x, y) to (ax + by + c, dx + ey + f), both over gx + hy + i."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    g: float = 0
    h: float = 0
    i: float = 1

    @classmethod
    def of(cls, matrix: Matrix) -> "Homography":
        return cls(matrix.a, matrix.c, matrix.e, matrix.b, matrix.d, matrix.f)

    @classmethod
    def onto(cls, corners: Sequence[Point], size: tuple[float, float] = (1, 1)) -> "Homography":
        """From a rectangle of this size to four corners, clockwise from its top left."""
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
        bend_x, bend_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
        area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
        g = (bend_x * (y3 - y2) - bend_y * (x3 - x2)) / area
        h = (bend_y * (x1 - x2) - bend_x * (y1 - y2)) / area
        across = [part / size[0] for part in (x1 - x0 + g * x1, y1 - y0 + g * y1, g)]
        down = [part / size[1] for part in (x3 - x0 + h * x3, y3 - y0 + h * y3, h)]
        return cls(across[0], down[0], x0, across[1], down[1], y0, across[2], down[2])

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f, g, h, i = self
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth

    def inverse(self) -> "Homography":
        a, b, c, d, e, f, g, h, i = self
        first = e * i - f * h, c * h - b * i, b * f - c * e
        second = f * g - d * i, a * i - c * g, c * d - a * f
        return Homography(*first, *second, d * h - e * g, b * g - a * h, a * e - b * d)
