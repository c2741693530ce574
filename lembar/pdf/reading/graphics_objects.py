"""Each object that a page paints besides text: where it lies, and whether it hides.

Places are in user space. Most touch no text, so all is worked out only when it is asked for.
"""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from lembar.pdf.content.colours import Paint, Rgb
from lembar.pdf.content.hit_testing import FillRegion, StrokeRegion
from lembar.pdf.content.paths import Path, rough_bounds
from lembar.pdf.content.state import NORMAL, GraphicsState
from lembar.pdf.content.tokenizer import Step
from lembar.pdf.document.geometry import UNIT_SQUARE, area, grown, intersection
from lembar.pdf.reading.marking import MarkedContentState, StreamPlace, Visibility
from lembar.pdf.syntax.objects import (
    Dictionary,
    Rectangle,
    Stream,
    as_array,
    as_bool,
    as_dict,
    as_int,
)

EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)
_OPAQUE = 0.95
"""Through more paint than this share, nothing can be read."""
_DARK = 0.15
"""Colours darker than this all look black. Printers' black is about 0.13."""
_SAME_COLOUR = 0.03
_DARKENING = ("/Multiply", "/Darken")
_AXIAL = 2
_MOST_SPOTS = 40_000
"""At which an irregular object is tried, to cut it into strips."""


class GraphicsObject:
    """It is abstract, but no `ABC`, with which `isinstance` takes several times as long."""

    covers_text = False
    """Set by `mark_covered`."""
    marking = MarkedContentState()
    place: StreamPlace | None = None
    """The display list sets these two."""

    def __init__(
        self, runs_before: int, state: GraphicsState, annotation: Dictionary | None
    ) -> None:
        self.runs_before, self.state, self.annotation = runs_before, state, annotation

    @cached_property
    def bounds(self) -> Rectangle | None:
        """None if it paints nothing."""
        extent = self._extent() if self._alpha else None
        if extent is None or not math.isfinite(sum(extent)):
            return None
        return intersection(extent, self.state.clip or EVERYWHERE)

    @property
    def visibility(self) -> Visibility:
        """Only text is tried for paint that lies over it."""
        if self.marking.is_hidden:
            return "hidden_layer"
        if self.bounds:
            return "visible"
        return "clipped" if self._alpha and self.state.clip else "invisible"

    @cached_property
    def is_opaque(self) -> bool:
        state = self.state
        if state.has_soft_mask or state.is_clipped_by_text:
            return False
        modes = {state.blend_mode, state.group_blend_mode}
        if state.overprints and self.paint and self.paint.spares_other_inks:
            modes.add("/Multiply")
        is_black = self.colour is not None and max(self.colour) < _DARK
        replaces = modes <= {NORMAL, *(_DARKENING if is_black else ())}
        return replaces and self._alpha * state.group_alpha >= _OPAQUE and self._is_solid()

    @property
    def paint(self) -> Paint | None:
        return None

    @cached_property
    def colour(self) -> Rgb | None:
        """If it has just one, and that is known."""
        return self.paint.rgb if self.paint and self.paint.is_plain else None

    @property
    def is_rectangle(self) -> bool:
        """Whether it is known to fill its bounds."""
        return False

    def is_broader_than(self, breadth: float) -> bool:
        """Pictures and shadings always are, as some programs cut them into fine strips."""
        return True

    def holds(self, x: float, y: float) -> bool:
        return is_within(self.state, self.bounds, x, y) and self._holds(x, y)

    def strips(self, within: Rectangle) -> Iterator[Rectangle]:
        """Rectangles that make it up, to within about a point."""
        if not (self.bounds and (box := intersection(self.bounds, within))):
            return
        if self.is_rectangle:
            yield box
            return
        step = max(
            math.sqrt(area(box) / _MOST_SPOTS),
            max(box[2] - box[0], box[3] - box[1]) / _MOST_SPOTS,
            0.5,
        )
        xs, ys = (
            [box[n] + step * at for at in range(math.ceil((box[n + 2] - box[n]) / step))]
            for n in (0, 1)
        )
        for y in ys:
            held = [(self.holds(x + step / 2, y + step / 2), x) for x in xs]
            for is_held, group in groupby(held, lambda it: it[0]):
                if is_held and (row := list(group)):
                    yield row[0][1], y, row[-1][1] + step, y + step

    @property
    def _alpha(self) -> float:
        return self.state.fill_alpha

    @abstractmethod
    def _extent(self) -> Rectangle | None: ...

    @abstractmethod
    def _holds(self, x: float, y: float) -> bool: ...

    @abstractmethod
    def _is_solid(self) -> bool:
        """Whether it leaves no gaps."""


class PathObject(GraphicsObject):
    def __init__(
        self,
        runs_before: int,
        state: GraphicsState,
        annotation: Dictionary | None,
        built: Sequence[Step],
        painter: bytes,
    ) -> None:
        super().__init__(runs_before, state, annotation)
        self.built, self.painter = built, painter

    @property
    @abstractmethod
    def paint(self) -> Paint: ...

    def _is_solid(self) -> bool:
        pattern = self.paint.pattern
        return not self.paint.is_no_ink if pattern is None else _is_endless(pattern.get("/Shading"))


class FilledPath(PathObject):
    @property
    def paint(self) -> Paint:
        return self.state.fill

    @property
    def is_rectangle(self) -> bool:
        return self._inside.rectangle is not None and self.state.has_plain_clip

    def is_broader_than(self, breadth: float) -> bool:
        box = self.bounds
        return box is not None and box[2] - box[0] >= breadth and box[3] - box[1] >= breadth

    @cached_property
    def _inside(self) -> FillRegion:
        return FillRegion(self.built, self.state.ctm, self.painter.endswith(b"*"))

    def _extent(self) -> Rectangle | None:
        extent = rough_bounds(self.built)
        return extent and self.state.ctm.rectangle(extent)

    def _holds(self, x: float, y: float) -> bool:
        return self._inside.holds(x, y)


class StrokedPath(PathObject):
    @property
    def paint(self) -> Paint:
        return self.state.stroke

    def is_broader_than(self, breadth: float) -> bool:
        return abs(self.state.line_width) * self.state.ctm.scale >= breadth

    @property
    def _alpha(self) -> float:
        return self.state.stroke_alpha

    @cached_property
    def _trace(self) -> StrokeRegion:
        path = Path(self.built, self.state.ctm)
        for subpath in path.subpaths[-1:]:
            subpath.closed |= self.painter in (b"s", b"b", b"b*")
        return StrokeRegion(path, self.state.line_width, has_caps=bool(self.state.line_cap))

    def _extent(self) -> Rectangle | None:
        extent, reach = rough_bounds(self.built), abs(self.state.line_width) / 2
        is_drawn = extent and self.state.ctm.determinant
        return (
            self.state.ctm.rectangle(grown(extent, reach, reach)) if extent and is_drawn else None
        )

    def _holds(self, x: float, y: float) -> bool:
        return self._trace.holds(x, y)

    def _is_solid(self) -> bool:
        return not self.state.is_dashed and super()._is_solid()


class ShadingObject(GraphicsObject):
    def __init__(
        self, runs_before: int, state: GraphicsState, annotation: Dictionary | None, shading: object
    ) -> None:
        super().__init__(runs_before, state, annotation)
        self.shading = shading

    def _extent(self) -> Rectangle:
        return EVERYWHERE

    def _holds(self, x: float, y: float) -> bool:
        return True

    def _is_solid(self) -> bool:
        return _is_endless(self.shading)


class ImageObject(GraphicsObject):
    """It counts as solid here: only its pixels can tell where a mask lets things through."""

    def __init__(
        self, runs_before: int, state: GraphicsState, annotation: Dictionary | None, image: Stream
    ) -> None:
        super().__init__(runs_before, state, annotation)
        self.image = image

    @property
    def is_rectangle(self) -> bool:
        return self.state.ctm.keeps_axes and self.state.has_plain_clip

    def place_of(self, x: float, y: float) -> tuple[float, float]:
        """In the image's unit square."""
        return self.state.ctm.inverse().point(x, y)

    def _extent(self) -> Rectangle | None:
        return self.state.ctm.rectangle(UNIT_SQUARE) if self.state.ctm.determinant else None

    def _holds(self, x: float, y: float) -> bool:
        return all(0 <= it <= 1 for it in self.place_of(x, y))

    def _is_solid(self) -> bool:
        return True


def is_within(state: GraphicsState, box: Rectangle | None, x: float, y: float) -> bool:
    """Whether the point lies in the box, and in the state's clipping paths that are no boxes."""
    if not (box and box[0] <= x <= box[2] and box[1] <= y <= box[3]):
        return False
    return state.clipping is None or all(it.holds(x, y) for it in state.clipping.irregular)


def are_alike(one: Paint, other: Paint) -> bool:
    if not (one.is_plain and other.is_plain):
        return one.pattern is None and one == other
    levels = one.rgb, other.rgb
    is_near = all(abs(a - b) <= _SAME_COLOUR for a, b in zip(*levels, strict=True))
    return is_near or max(map(max, levels)) < _DARK


def _is_endless(shading: object) -> bool:
    """Other shadings paint only a part of what they fill."""
    entries = as_dict(shading)
    ends = list(map(as_bool, as_array(entries.get("/Extend"))))
    is_axial = as_int(entries.get("/ShadingType")) == _AXIAL
    return is_axial and ends == [True, True] and "/BBox" not in entries
