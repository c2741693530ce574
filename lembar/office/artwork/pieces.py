"""Sorts what a page paints into pieces, each of which is to be a shape or a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from lembar.office.artwork.drawings import Fill, Shape
from lembar.office.artwork.replaced import Replaced
from lembar.office.artwork.shapes import HAIRLINE, filled_box, is_blended, shape_of
from lembar.pdf.document.annotations.entries import TEXT_MARKUP, subtype_of
from lembar.pdf.document.geometry import Matrix, grown, intersection
from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Figure, PageLayout
from lembar.pdf.reading.extent import Extent, edges_around
from lembar.pdf.reading.graphics_objects import (
    FilledPath,
    GraphicsObject,
    ImageObject,
    PathObject,
    StrokedPath,
)

_MOST_IN_A_DIAGRAM = 80
"""A figure with more paths is an illustration, a map or a plot, which nobody edits bit by bit."""
_MOST_PATHS = 4000
"""On a page. It takes too long to make shapes of more."""
_TICK_BOXES = ("☐", "☒")


@dataclass(slots=True, eq=False)
class Piece(Extent):
    objects: list[GraphicsObject]
    figure: int | None
    shape: Shape | None = None
    """Without one, it is to be a picture."""

    @property
    def image(self) -> ImageObject | None:
        """If it is just one."""
        first = self.objects[0]
        return first if len(self.objects) == 1 and isinstance(first, ImageObject) else None


class PageArtwork:
    """What one page paints, in the frame of a writer."""

    def __init__(self, page: PageLayout, to_frame: Matrix, paper: Extent) -> None:
        """`to_frame` starts from user space."""
        self.page, self.to_frame, self.paper = page, to_frame, paper
        self.from_layout = page.frame.to_viewport @ page.view.to_user @ to_frame
        self._figures = {
            painted: at
            for at, block in enumerate(page.blocks)
            if isinstance(block, Figure)
            for painted in block.objects
        }
        self.painted = list(self._placed())
        """A piece for each object that shows, in order, whatever is to become of it."""
        self.order = {it.objects[0]: at for at, it in enumerate(self.painted)}

    def pieces(self, replaced: Replaced) -> Iterator[Piece]:
        """In the order of painting. A path that is filled and stroked is one."""
        intricate = self._intricate_figures()
        is_crowded = len(self.painted) > _MOST_PATHS
        for _path, group in groupby(self.painted, _path_of):
            own = []
            for piece in group:
                if (left := replaced.left_of(piece.objects[0])) is None:
                    own.append(piece)
                else:
                    yield from map(self._part, left)
            if own:
                objects = [it.objects[0] for it in own]
                piece = Piece(*edges_around(own), objects, own[0].figure)
                paths = [it for it in objects if isinstance(it, PathObject)]
                if paths and not (is_crowded or piece.figure in intricate or is_blended(paths[0])):
                    piece.shape = shape_of(paths, self.to_frame, self.paper)
                if not (piece.shape is None and objects[0].bounds is None):
                    yield piece

    def _placed(self) -> Iterator[Piece]:
        ticked = self._tick_boxes()
        hairlines = {it.source: it for it in self.page.artwork.rules if not it.area}
        for painted in self.page.graphics_objects:
            if _is_left_to_others(painted) or id(painted.annotation) in ticked:
                continue
            if painted.bounds:
                edges = self.to_frame.rectangle(painted.bounds)
            elif painted in hairlines:
                edges = grown(self.from_layout.rectangle(hairlines[painted].edges), 0.1, 0.1)
            else:
                continue
            if seen := intersection(edges, self.paper.edges):
                yield Piece(*seen, [painted], self._figures.get(painted))

    def _tick_boxes(self) -> set[int]:
        """The widgets that are read as a character, box and all."""
        values = (line for it in self.page.field_values.values() for line in it.phrases)
        lines = (*self.page.lines(), *values) if self.page.annotation_objects else ()
        runs = (
            letter.text_run
            for line in lines
            if any(it in line.text for it in _TICK_BOXES)
            for letter in line.letters()
            if letter.text in _TICK_BOXES
        )
        return {id(it.annotation) for it in runs if it.annotation is not None}

    def _intricate_figures(self) -> set[int]:
        return {
            at
            for at, block in enumerate(self.page.blocks)
            if isinstance(block, Figure) and len(block.objects) > _MOST_IN_A_DIAGRAM
        }

    def _part(self, part: Painted) -> Piece:
        box = Extent(*self.from_layout.rectangle(part.edges))
        reach = Extent(*grown(box.edges, HAIRLINE, HAIRLINE))
        shape = filled_box(box, Fill(part.colour))
        return Piece(*reach.edges, [part.source], self._figures.get(part.source), shape)


def united(pieces: Sequence[Piece]) -> Piece:
    """As one picture."""
    figures = {it.figure for it in pieces}
    objects = list(dict.fromkeys(painted for it in pieces for painted in it.objects))
    return Piece(*edges_around(pieces), objects, figures.pop() if len(figures) == 1 else None)


def _path_of(piece: Piece) -> int:
    painted = piece.objects[0]
    return id(painted.built if isinstance(painted, FilledPath | StrokedPath) else painted)


def _is_left_to_others(painted: GraphicsObject) -> bool:
    """Paint that shows through letters is their colour, and markup becomes a comment. Nor does a
    widget that is not printed count.
    """
    state = painted.state
    if state.is_clipped_by_text or (painted.paint and painted.paint.is_no_ink):
        return True
    if painted.annotation and subtype_of(painted.annotation) in TEXT_MARKUP:
        return not painted.is_opaque
    return not (state.group_alpha or any(it.has_soft_mask for it in state.groups))
