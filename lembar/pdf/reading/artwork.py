"""What a page draws besides text, sorted by what it may mean to a reader."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lembar.pdf.content.colours import ColourCache, Paint, Rgb
from lembar.pdf.content.paths import Path, Subpath
from lembar.pdf.content.tokenizer import Step, numbers_in
from lembar.pdf.document.geometry import UNIT_SQUARE, Matrix, Point, bounds
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.graphics_objects import (
    FilledPath,
    GraphicsObject,
    ImageObject,
    PathObject,
)
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.syntax.objects import Rectangle

BLACK = (0.0, 0.0, 0.0)
_RECTANGLE_POINTS = 5
"""Its corners, and the first once more."""
_CLOSING_PAINTERS = (b"s", b"b", b"b*")


@dataclass(slots=True, eq=False)
class Painted(Extent):
    colour: Rgb
    """As it shows on white paper. An image or a shading counts as black."""
    source: GraphicsObject
    """The display list's item that it is, or is a part of."""
    order: int
    """Its source's place in the order of drawing."""
    is_box: bool
    """Whether it fills its bounds, but for rounded corners."""

    @property
    def is_white(self) -> bool:
        return min(self.colour) > LAYOUT.white_min_level


@dataclass
class Artwork:
    """Each list is in the order of drawing."""

    rules: list[Painted] = field(default_factory=list)
    """Level and upright lines, whether stroked or filled."""
    fills: list[Painted] = field(default_factory=list)
    """Filled rectangles."""
    shapes: list[Painted] = field(default_factory=list)
    """Curves, slanting lines and shadings."""
    pictures: list[Painted] = field(default_factory=list)

    @staticmethod
    def of(objects: Iterable[GraphicsObject], to_viewport: Matrix) -> "Artwork":
        """Without what annotations paint."""
        sorter = _Sorter(to_viewport)
        for source in objects:
            if source.annotation is None:
                sorter.add(source)
        return sorter.artwork

    def transformed(self, matrix: Matrix) -> "Artwork":
        def moved(items: list[Painted]) -> list[Painted]:
            return [
                Painted(*matrix.rectangle(it.edges), it.colour, it.source, it.order, it.is_box)
                for it in items
            ]

        return Artwork(*map(moved, (self.rules, self.fills, self.shapes, self.pictures)))

    def within(self, page: Extent) -> "Artwork":
        def cropped(items: list[Painted]) -> list[Painted]:
            kept = []
            for it in items:
                if page.encloses(it):
                    kept.append(it)
                elif edges := _clipped(it.edges, page.edges):
                    kept.append(Painted(*edges, it.colour, it.source, it.order, it.is_box))
            return kept

        return Artwork(*map(cropped, (self.rules, self.fills, self.shapes, self.pictures)))


class _Sorter:
    """Objects in a row mostly share their matrix and clip, so it keeps the latest."""

    def __init__(self, to_viewport: Matrix) -> None:
        self.artwork, self._to_viewport = Artwork(), to_viewport
        self._ctm, self._matrix = Matrix(), to_viewport
        self._user_clip: Rectangle | None = None
        self._clip: Rectangle | None = None
        self._colours = ColourCache()
        self._built: Sequence[Step] = ()
        self._subpaths: list[Subpath] = []
        """Of the latest path, which may be both filled and stroked."""
        self._count = 0

    def add(self, source: GraphicsObject) -> None:
        self._count += 1
        state = source.state
        if state.ctm is not self._ctm:
            self._ctm, self._matrix = state.ctm, state.ctm @ self._to_viewport
        if state.clip is not self._user_clip:
            self._user_clip = state.clip
            self._clip = self._to_viewport.rectangle(state.clip) if state.clip else None
        if isinstance(source, PathObject):
            self._add_path(source)
        elif isinstance(source, ImageObject):
            self._add_image(source)
        elif self._clip:
            self._keep(self.artwork.shapes, self._clip, BLACK, source)

    def _keep(
        self,
        kind: list[Painted],
        edges: Rectangle,
        colour: Rgb,
        source: GraphicsObject,
        is_box: bool = False,
    ) -> None:
        if math.isfinite(sum(edges)) and (seen := _clipped(edges, self._clip)):
            left, top, right, bottom = seen
            kind.append(Painted(left, top, right, bottom, colour, source, self._count, is_box))

    def _add_image(self, source: ImageObject) -> None:
        if seen := _clipped(self._matrix.rectangle(UNIT_SQUARE), self._clip):
            is_rule = min(seen[2] - seen[0], seen[3] - seen[1]) <= LAYOUT.image_rule_max_thickness
            self._keep(
                self.artwork.rules if is_rule else self.artwork.pictures, seen, BLACK, source
            )

    def _add_path(self, source: PathObject) -> None:
        is_filled, built = isinstance(source, FilledPath), source.built
        alpha = source.state.fill_alpha if is_filled else source.state.stroke_alpha
        if not alpha:
            return
        colour = self._colour(source.paint, alpha)
        operators = [operator for _source, operator in built]
        # Nearly all the paths of a table or a plan are of the first two kinds.
        if is_filled and operators == [b"re"] and self._matrix.keeps_axes:
            if numbers := numbers_in(built[0][0], 4):
                x, y, width, height = numbers
                edges = self._matrix.rectangle((x, y, x + width, y + height))
                self._add_filled(edges, colour, source, is_rectangle=True, is_box=True)
        elif not is_filled and operators == [b"m", b"l"]:
            start, end = numbers_in(built[0][0], 2), numbers_in(built[1][0], 2)
            if start and end:
                ends = self._matrix.point(*start), self._matrix.point(*end)
                self._add_straight(bounds(ends), colour, source)
        elif operators.count(b"c") > LAYOUT.frame_max_curves:
            if box := source.bounds:
                self._keep(self.artwork.shapes, self._to_viewport.rectangle(box), colour, source)
        else:
            if built is not self._built:
                self._built = built
                self._subpaths = [it for it in Path(built, self._matrix).subpaths if it.segments]
            for subpath in self._subpaths:
                self._add_subpath(subpath, colour, source, is_alone=len(self._subpaths) == 1)

    def _colour(self, paint: Paint, alpha: float) -> Rgb:
        rgb = self._colours.of(paint)
        if alpha >= 1:
            return rgb
        red, green, blue = (1 - alpha * (1 - it) for it in rgb)
        return red, green, blue

    def _add_subpath(
        self, subpath: Subpath, colour: Rgb, source: PathObject, is_alone: bool
    ) -> None:
        if not isinstance(source, FilledPath):
            is_closed = subpath.closed or source.painter in _CLOSING_PAINTERS
            closing = [(subpath.end, subpath.start)] * is_closed
            self._add_stroked(map(bounds, (*subpath.segments, *closing)), colour, source)
            return
        points, slant = subpath.points, LAYOUT.rule_max_slant
        left, top, right, bottom = edges = bounds(points)
        is_rectangle = len(points) <= _RECTANGLE_POINTS and all(
            min(x - left, right - x) < slant and min(y - top, bottom - y) < slant for x, y in points
        )
        least = LAYOUT.box_min_area_share * (right - left) * (bottom - top)
        is_box = is_rectangle or (is_alone and _area_within(points) >= least)
        self._add_filled(edges, colour, source, is_rectangle, is_box)

    def _add_filled(
        self, edges: Rectangle, colour: Rgb, source: PathObject, is_rectangle: bool, is_box: bool
    ) -> None:
        width, height = edges[2] - edges[0], edges[3] - edges[1]
        kind = self.artwork.fills if is_rectangle else self.artwork.shapes
        if min(width, height) <= LAYOUT.rule_max_thickness and (
            is_rectangle or max(width, height) > LAYOUT.irregular_rule_min_length
        ):
            kind = self.artwork.rules
        self._keep(kind, edges, colour, source, is_box)

    def _add_straight(self, edges: Rectangle, colour: Rgb, source: PathObject) -> None:
        left, top, right, bottom = edges
        thickness = abs(source.state.line_width) * self._matrix.scale
        is_slanted = min(right - left, bottom - top) > LAYOUT.rule_max_slant
        if thickness < LAYOUT.band_min_thickness or is_slanted:
            self._add_stroked([edges], colour, source)
            return
        dx, dy = (0, thickness / 2) if right - left > bottom - top else (thickness / 2, 0)
        band = left - dx, top - dy, right + dx, bottom + dy
        self._add_filled(band, colour, source, is_rectangle=True, is_box=True)

    def _add_stroked(self, segments: Iterable[Rectangle], colour: Rgb, source: PathObject) -> None:
        half = min(abs(source.state.line_width) * self._matrix.scale, LAYOUT.rule_max_thickness) / 2
        for left, top, right, bottom in segments:
            if right - left > LAYOUT.rule_max_slant < bottom - top:
                self._keep(self.artwork.shapes, (left, top, right, bottom), colour, source)
            else:
                edges = left - half, top - half, right + half, bottom + half
                self._keep(self.artwork.rules, edges, colour, source)


def _area_within(points: list[Point]) -> float:
    """By the shoelace formula. A curve counts by its control points."""
    sides = zip(points, [*points[1:], points[0]], strict=True)
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides)) / 2


def _clipped(edges: Rectangle, clip: Rectangle | None) -> Rectangle | None:
    """Unlike an intersection, it may be a line."""
    if clip is None:
        return edges
    (left, top, right, bottom), (x0, y0, x1, y1) = edges, clip
    left, top = x0 if x0 > left else left, y0 if y0 > top else top
    right, bottom = x1 if x1 < right else right, y1 if y1 < bottom else bottom
    return (left, top, right, bottom) if left <= right and top <= bottom else None
