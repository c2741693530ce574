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
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Extent") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def is_near(self, other: "Extent", reach: float) -> bool:
        return (
            self.left - reach <= other.right
            and other.left - reach <= self.right
            and self.top - reach <= other.bottom
            and other.top - reach <= self.bottom
        )


def edges_around(extents: Iterable[Extent]) -> Rectangle:
    some = list(extents)
    return (
        min([it.left for it in some]),
        min([it.top for it in some]),
        max([it.right for it in some]),
        max([it.bottom for it in some]),
    )


def around(extents: Iterable[Extent]) -> Extent:
    return Extent(*edges_around(extents))
