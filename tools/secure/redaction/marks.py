"""The rectangles to clear on one page, in its user space."""

from collections.abc import Iterable

from tools.core.content.operands import spell_all
from tools.core.geometry import intersection
from tools.core.objects import Rectangle


class UnsafeToEdit(Exception):
    """Something under a mark cannot be taken out by itself, so the page has to become a picture."""


class Marks(tuple[Rectangle, ...]):
    def touching(self, extent: Rectangle) -> "Marks":
        return Marks(mark for mark in self if touches(mark, extent))

    def share_of(self, extent: Rectangle) -> float:
        """How much of the rectangle is covered. One that has no area is covered or is not."""
        x0, y0, x1, y1 = extent
        near = self.touching(extent)
        if not near or not (x0 < x1 and y0 < y1):
            return float(bool(near))
        shared = filter(None, (intersection(mark, extent) for mark in near))
        return sum(map(area, shared)) / area(extent)

    def painted(self) -> bytes:
        boxes = (b"%b re f\n" % spell_all(x0, y0, x1 - x0, y1 - y0) for x0, y0, x1, y1 in self)
        return b"/Artifact BMC q 0 g\n%bQ EMC\n" % b"".join(boxes)


def touches(one: Rectangle, other: Rectangle, depth: float = 0) -> bool:
    """Whether they meet, or reach `depth` into each other. Either may be a line or a point."""
    return (
        one[0] + depth <= other[2]
        and other[0] + depth <= one[2]
        and one[1] + depth <= other[3]
        and other[1] + depth <= one[3]
    )


def contains(outer: Rectangle, inner: Rectangle) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and inner[2] <= outer[2]
        and inner[3] <= outer[3]
    )


def area(rectangle: Rectangle) -> float:
    return (rectangle[2] - rectangle[0]) * (rectangle[3] - rectangle[1])


def centre(rectangle: Rectangle) -> Rectangle:
    x, y = (rectangle[0] + rectangle[2]) / 2, (rectangle[1] + rectangle[3]) / 2
    return x, y, x, y


def grown(rectangle: Rectangle, x: float, y: float) -> Rectangle:
    return rectangle[0] - x, rectangle[1] - y, rectangle[2] + x, rectangle[3] + y


def union(rectangles: Iterable[Rectangle]) -> Rectangle:
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
