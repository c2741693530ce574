"""Deskews a page about its centre. Its content runs under a matrix, and is not recoded."""

import math
from typing import NamedTuple

import numpy as np

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView, grown, read_rectangle
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.pixels.arrays import Pixels, size_of
from lembar.pdf.graphics.pixels.homography import Homography
from lembar.pdf.graphics.pixels.resampling import no_longer_than
from lembar.pdf.graphics.pixels.warping import warped
from lembar.pdf.operations.imposition.annotations import turn_appearances
from lembar.pdf.operations.imposition.relocation import relocate_page_objects
from lembar.pdf.operations.imposition.resizing import Resizer
from lembar.pdf.syntax.objects import Dictionary, as_name, dicts_in, put

_LEAST_DEGREES = 0.2
_COARSE_SIDE = 120
_LEAST_INK_LEVEL = 6
_CLEAR_OF_THE_EDGE = 0.985
"""How far print may reach, as a share of the way from the page's centre to its edge."""
_PAPER_SAMPLING_STEP = 997
"""In pixels. A prime, so that the samples seldom line up in columns."""


class PageSkew(NamedTuple):
    degrees: float = 0
    """Clockwise, as the page is seen."""
    scale: float = 1
    """What keeps all its print on the page, once it is level."""

    @classmethod
    def of(cls, ink: Pixels, degrees: float) -> "PageSkew":
        if abs(degrees) < _LEAST_DEGREES:
            return cls()
        coarse = no_longer_than(ink, _COARSE_SIDE)
        across, down = (side / 2 for side in size_of(coarse))
        turning = Matrix.translation(0.5 - across, 0.5 - down) @ Matrix.rotation(-degrees)
        rows, columns = np.nonzero(coarse >= _LEAST_INK_LEVEL)
        x = turning.a * columns + turning.c * rows + turning.e
        y = turning.b * columns + turning.d * rows + turning.f
        reach = float(np.maximum(abs(x) / across, abs(y) / down).max(initial=0))
        return cls(degrees, min(1, _CLEAR_OF_THE_EDGE / max(reach, _CLEAR_OF_THE_EDGE)))

    def deskew_matrix(self, page: Box) -> Matrix:
        x, y = page.centre
        turning = Matrix.rotation(-self.degrees) @ Matrix.scaling(self.scale)
        return Matrix.translation(-x, -y) @ turning @ Matrix.translation(x, y)

    def levelled(
        self, grey: Pixels, left: int = 0, top: int = 0, size: Size | None = None
    ) -> Pixels:
        """The whole page, or a part of it. The corners that come into view are the paper's grey."""
        width, height = size or size_of(grey)
        if not self.degrees:
            return grey[top : top + height, left : left + width]
        samples = np.sort(grey.ravel()[::_PAPER_SAMPLING_STEP])
        skew_matrix = (
            Matrix.translation(left, top) @ self.deskew_matrix(Box(0, 0, *size_of(grey))).inverse()
        )
        paper = int(samples[len(samples) // 2])
        return warped(grey, (width, height), Homography.of(skew_matrix), outside=paper)


class Deskewer:
    def __init__(self, document: Document) -> None:
        self._document, self._resizer = document, Resizer(document)
        self._moves: list[PageMove] = []

    def level(self, page: Page, skew: PageSkew) -> None:
        view = PageView(page)
        matrix = view.to_viewport @ skew.deskew_matrix(view.box) @ view.to_user
        self._moves.append(PageMove(page, view, view.visible, page, matrix))
        self._resizer.transform(self._moves[-1])

    def finish(self) -> None:
        """Takes annotations, links and destinations along."""
        if not self._moves:
            return
        sizes = [list(map(_size, dicts_in(move.source.get("/Annots")))) for move in self._moves]
        relocate_page_objects(self._document, self._moves)
        for move, own_sizes in zip(self._moves, sizes, strict=True):
            annotations = dicts_in(move.target.get("/Annots"))
            for annotation, size in zip(annotations, own_sizes, strict=False):
                self._unstretch(annotation, size, move.matrix)

    def _unstretch(self, annotation: Dictionary, size: tuple[float, float], matrix: Matrix) -> None:
        """Its rectangle has grown to hold its turned self. A field or a note stays level."""
        rectangle = read_rectangle(annotation.get("/Rect"))
        if rectangle and as_name(annotation.get("/Subtype")) in ("/Widget", "/Text", "/Popup"):
            x, y = Box.from_edges(rectangle).centre
            across, down = (side * matrix.scale / 2 for side in size)
            put(annotation, {"/Rect": grown((x, y, x, y), across, down)})
        else:
            turn_appearances(
                self._document, annotation, -math.degrees(math.atan2(matrix.b, matrix.a))
            )


def _size(annotation: Dictionary) -> tuple[float, float]:
    box = Box.from_edges(read_rectangle(annotation.get("/Rect")) or (0, 0, 0, 0))
    return box.width, box.height


def turn_page(page: Page, quarter_turns: int) -> None:
    """Clockwise."""
    if quarter_turns:
        put(page, {"/Rotate": (PageView(page).rotation + 90 * quarter_turns) % 360})
