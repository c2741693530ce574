"""Crops the cells of tiling patterns: ISO 32000, 8.7.3.

Some programs draw a whole picture, or a whole page, as a pattern of one tile.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.resource_usage import readable_scope
from lembar.pdf.content.rewriter import RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.document.geometry import (
    Matrix,
    contains,
    grown,
    intersection,
    read_rectangle,
    union,
)
from lembar.pdf.operations.redaction.tiling_patterns import LARGEST_TEXTURE
from lembar.pdf.syntax.objects import Rectangle, Stream, as_number, shallow_copy

_NOWHERE = (-1e9, -1e9, -1e9 + 1, -1e9 + 1)


@dataclass
class _PatternUse:
    pattern: Stream
    matrix: Matrix
    seen: list[Rectangle] = field(default_factory=list)
    """The parts of its tile that show, in its own space."""
    copy: Stream | None = None


class TilingPatterns:
    """The large tiles that one page paints with."""

    def __init__(self) -> None:
        self._uses: dict[int, _PatternUse] = {}

    def note(
        self,
        state: GraphicsState,
        painted: Rectangle,
        kept: Rectangle,
        at: RewrittenStream,
        pen: float = 0,
        *,
        may_cut: bool = True,
    ) -> None:
        """If the edge cuts what it paints, the content gets a copy of the tile, to be cropped."""
        for pattern in (state.fill.pattern, state.stroke.pattern):
            if not isinstance(pattern, Stream) or not (box := read_rectangle(pattern.get("/BBox"))):
                continue
            matrix = Matrix.read(pattern.get("/Matrix")) @ at.scope.initial.ctm
            if max(box[2] - box[0], box[3] - box[1]) * matrix.scale <= LARGEST_TEXTURE:
                continue
            use = self._uses.setdefault(id(pattern), _PatternUse(pattern, matrix))
            if seen := intersection(grown(painted, pen, pen), kept):
                use.seen.append(_within_tile(matrix.inverse().rectangle(seen), pattern, box))
            is_whole = bool(use.seen) and contains(use.seen[-1], box)
            if may_cut and not is_whole and not contains(kept, painted):
                use.copy = use.copy or shallow_copy(pattern)
                at.swap_resource("/Pattern", pattern, use.copy)

    def to_crop(self, outer: tuple[int, ...]) -> Iterator[tuple[ContentScope, Rectangle, Stream]]:
        """Each tile's content at the page's scale, what stays of it, and the copy that gets it."""
        for use in self._uses.values():
            if use.copy is not None and id(use.pattern) not in outer:
                scope, scaling = readable_scope(use.pattern), Matrix.scaling(use.matrix.scale)
                scope.initial.ctm, scope.ancestors = scaling, (*outer, id(use.pattern))
                yield scope, scaling.rectangle(union(use.seen)) if use.seen else _NOWHERE, use.copy


def _within_tile(seen: Rectangle, pattern: Stream, box: Rectangle) -> Rectangle:
    """In a direction in which several tiles are seen, all of the tile is taken to be."""
    edges = list(box)
    for axis, key in enumerate(("/XStep", "/YStep")):
        step = abs(as_number(pattern.get(key))) or box[axis + 2] - box[axis]
        first = math.floor(round((seen[axis] - box[axis + 2]) / step, 3)) + 1
        last = math.ceil(round((seen[axis + 2] - box[axis]) / step, 3)) - 1
        if first == last:
            edges[axis], edges[axis + 2] = seen[axis] - first * step, seen[axis + 2] - first * step
    return edges[0], edges[1], edges[2], edges[3]
