"""What a page draws besides text, sorted by what it may mean to a reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from lembar.pdf.content.colours import Rgb
from lembar.pdf.content.operators import FILLS, STROKES
from lembar.pdf.content.paths import Path, Subpath
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.geometry import Matrix, bounds, pairs
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Rectangle

Placed = TypeVar("Placed", bound=Extent)

_THICKEST_RULE = 3.2
_LEVEL = 0.7
"""By how many points the ends of a line may differ, and it still count as level or upright."""
_MOST_CURVES_IN_A_FRAME = 8


@dataclass(slots=True, eq=False)
class Painted(Extent):
    colour: Rgb

    @property
    def is_white(self) -> bool:
        return min(self.colour) > 0.985


@dataclass
class Artwork:
    rules: list[Painted] = field(default_factory=list)
    """Level and upright lines, whether stroked or filled."""
    fills: list[Painted] = field(default_factory=list)
    """Filled rectangles."""
    shapes: list[Extent] = field(default_factory=list)
    """Curves, slanting lines and shadings."""
    pictures: list[Extent] = field(default_factory=list)
    _largest_picture: float = 0

    def transformed(self, matrix: Matrix) -> "Artwork":
        def moved(items: list[Placed]) -> list[Placed]:
            return [_at(it, matrix.rectangle(it.edges)) for it in items]

        return Artwork(
            moved(self.rules), moved(self.fills), moved(self.shapes), moved(self.pictures)
        )

    def within(self, page: Extent) -> "Artwork":
        def cropped(items: list[Placed]) -> list[Placed]:
            return [
                it if page.encloses(it) else _at(it, edges)
                for it in items
                if (edges := _clipped(it.edges, page.edges))
            ]

        return Artwork(
            cropped(self.rules), cropped(self.fills), cropped(self.shapes), cropped(self.pictures)
        )

    def add_picture(self, edges: Rectangle, clip: Rectangle | None) -> bool:
        """Whether it is the largest so far."""
        if not (seen := _clipped(edges, clip)):
            return False
        picture = Extent(*seen)
        if min(picture.width, picture.height) <= _THICKEST_RULE / 2:
            # Some printer drivers draw a rule as a stretched pixel.
            self.rules.append(Painted(*seen, (0, 0, 0)))
            return False
        self.pictures.append(picture)
        self._largest_picture = max(self._largest_picture, picture.area)
        return picture.area >= self._largest_picture

    def add_shape(self, edges: Rectangle | None, clip: Rectangle | None) -> None:
        if edges and (seen := _clipped(edges, clip)):
            self.shapes.append(Extent(*seen))

    def add_path(
        self,
        built: Sequence[Instruction],
        painter: bytes,
        state: GraphicsState,
        matrix: Matrix,
        clip: Rectangle | None,
    ) -> None:
        if sum([step.operator == b"c" for step in built]) > _MOST_CURVES_IN_A_FRAME:
            numbers = [
                it for step in built if step.operator != b"re" for it in step.numbers() or ()
            ]
            self.add_shape(matrix.rectangle(bounds(pairs(numbers))) if numbers[1:] else None, clip)
            return
        for subpath in Path(built, matrix).subpaths:
            if not subpath.segments:
                continue
            if painter in FILLS and state.fill_alpha:
                self._add_filled(subpath, state.fill.rgb, clip)
            if painter in STROKES and state.stroke_alpha:
                subpath.closed |= painter in (b"s", b"b", b"b*")
                self._add_stroked(subpath, state.stroke.rgb, state.line_width * matrix.scale, clip)

    def _add_filled(self, subpath: Subpath, colour: Rgb, clip: Rectangle | None) -> None:
        points = subpath.points
        left, top, right, bottom = edges = bounds(points)
        if not (seen := _clipped(edges, clip)):
            return
        thickness, length = sorted((right - left, bottom - top))
        is_rectangle = len(points) <= 5 and all(
            min(x - left, right - x) < _LEVEL and min(y - top, bottom - y) < _LEVEL
            for x, y in points
        )
        if thickness <= _THICKEST_RULE and (is_rectangle or length > 4 * _THICKEST_RULE):
            self.rules.append(Painted(*seen, colour))
        elif is_rectangle:
            self.fills.append(Painted(*seen, colour))
        else:
            self.shapes.append(Extent(*seen))

    def _add_stroked(
        self, subpath: Subpath, colour: Rgb, width: float, clip: Rectangle | None
    ) -> None:
        closing = [(subpath.end, subpath.start)] * subpath.closed
        half = min(width, _THICKEST_RULE) / 2
        for segment in (*subpath.segments, *closing):
            left, top, right, bottom = edges = bounds(segment)
            if min(right - left, bottom - top) > _LEVEL:
                self.add_shape(edges, clip)
            elif seen := _clipped((left - half, top - half, right + half, bottom + half), clip):
                self.rules.append(Painted(*seen, colour))


def _clipped(edges: Rectangle, clip: Rectangle | None) -> Rectangle | None:
    """Unlike an intersection, it may be a line."""
    if clip is None:
        return edges
    left, top = max(edges[0], clip[0]), max(edges[1], clip[1])
    right, bottom = min(edges[2], clip[2]), min(edges[3], clip[3])
    return (left, top, right, bottom) if left <= right and top <= bottom else None


def _at(item: Placed, edges: Rectangle) -> Placed:
    left, top, right, bottom = edges
    return replace(item, left=left, top=top, right=right, bottom=bottom)
