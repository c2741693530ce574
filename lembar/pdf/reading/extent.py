"""Where something lies in a frame: text runs along x, and y points down."""

from collections.abc import Iterable
from dataclasses import dataclass

from lembar.pdf.syntax.objects import Rectangle


@dataclass(slots=True, eq=False)
class Extent:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def edges(self) -> Rectangle:
        return self.left, self.top, self.right, self.bottom

    def holds(self, other: "Extent", margin: float = 0) -> bool:
        """Whether the other's centre lies in it."""
        return (
            self.left - margin <= (other.left + other.right) / 2 <= self.right + margin
            and self.top - margin <= (other.top + other.bottom) / 2 <= self.bottom + margin
        )

    def encloses(self, other: "Extent", margin: float = 0) -> bool:
        return (
            self.left - margin <= other.left
            and other.right <= self.right + margin
            and self.top - margin <= other.top
            and other.bottom <= self.bottom + margin
        )

    def shared_width(self, other: "Extent") -> float:
        """Negative for the gap between them."""
        right = other.right if other.right < self.right else self.right
        return right - (other.left if other.left > self.left else self.left)

    def shared_height(self, other: "Extent") -> float:
        bottom = other.bottom if other.bottom < self.bottom else self.bottom
        return bottom - (other.top if other.top > self.top else self.top)

    def is_near(self, other: "Extent", reach: float) -> bool:
        return (
            self.left - reach <= other.right
            and other.left - reach <= self.right
            and self.top - reach <= other.bottom
            and other.top - reach <= self.bottom
        )


def edges_around(extents: Iterable[Extent]) -> Rectangle:
    """There must be one. A plain loop takes a third of the time of `min` and `max`."""
    first, *rest = extents
    left, top, right, bottom = first.left, first.top, first.right, first.bottom
    for it in rest:
        if it.left < left:
            left = it.left
        if it.top < top:
            top = it.top
        if it.right > right:
            right = it.right
        if it.bottom > bottom:
            bottom = it.bottom
    return left, top, right, bottom


def around(extents: Iterable[Extent]) -> Extent:
    return Extent(*edges_around(extents))
