"""What lies over and under each piece: other artwork, and the page's words."""

from functools import cached_property

from lembar.office.artwork.pieces import PageArtwork, Piece
from lembar.office.artwork.shapes import is_blended
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.geometry import Matrix, contains, corners, grown
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject, PathObject
from lembar.pdf.reading.picture_samples import has_gaps
from lembar.pdf.reading.words import Line

_RIM = 1.0
"""In points. What reaches no farther into a piece only borders on it."""
THINNEST_COVER = 2.0
"""In points. A thinner line over a picture hides nothing that could be read."""
_MOST_HARMLESS_STEPS = 40
"""So many thin strokes frame a picture or point into it. More may be a scribble."""
_MOST_HARMLESS_POINTS = 24
"""A rounded rectangle has fewer. More may be letters, a bar code or a signature."""
_WHITE = 0.99


class Layering:
    def __init__(self, artwork: PageArtwork) -> None:
        self._artwork, self._order = artwork, artwork.order
        self._painted = ExtentIndex(artwork.painted)
        self._solid = ExtentIndex([it for it in artwork.painted if _may_hide_all(it)])
        self._to_user = artwork.to_frame.inverse()
        self._blank: set[GraphicsObject] = set()

    def is_hidden(self, piece: Piece) -> bool:
        """Whether one opaque object lies over all of it."""
        last = self._order[piece.objects[-1]]
        for over in self._solid.near(piece):
            cover = over.objects[0]
            if self._order[cover] > last and over.encloses(piece, 0.01) and cover.is_opaque:
                left, top, right, bottom = box = self._to_user.rectangle(piece.edges)
                spots = [*corners(box), ((left + right) / 2, (top + bottom) / 2)]
                if cover.is_rectangle or all(cover.holds(*it) for it in spots):
                    return True
        return False

    def hides_detail(self, piece: Piece) -> bool:
        """Whether something opaque lies over some of a long path, which a shape would keep."""
        paths = piece.shape.paths if piece.shape else ()
        points = [point for path in paths for it in path for point in it.points]
        if len(points) <= _MOST_HARMLESS_POINTS:
            return False
        last = self._order[piece.objects[-1]]
        for over in self._solid.near(piece):
            cover, inner = over.objects[0], grown(over.edges, -_RIM, -_RIM)
            if self._order[cover] > last and cover.is_opaque:
                inside = (it for it in points if contains(inner, (*it, *it)))
                if any(cover.holds(*self._to_user.point(*it)) for it in inside):
                    return True
        return False

    def is_white_on_paper(self, piece: Piece) -> bool:
        """Ask in the order of painting, as white on such white does not show either."""
        paints = [it.colour for it in piece.objects]
        if all(it and min(it) >= _WHITE for it in paints) and not self.under(piece):
            self.note_blank(piece)
            return True
        return False

    def note_blank(self, piece: Piece) -> None:
        self._blank.update(piece.objects)

    def under(self, piece: Piece) -> list[GraphicsObject]:
        last, own = self._order[piece.objects[-1]], set(piece.objects)
        near = (it.objects[0] for it in self._painted.near(piece, -0.01))
        return [
            it for it in near if self._order[it] < last and not (it in own or it in self._blank)
        ]

    def covers(self, piece: Piece) -> list[GraphicsObject]:
        """What is painted later, and may hide a part of it."""
        first, own = self._order[piece.objects[0]], set(piece.objects)
        inner = Extent(
            *grown(piece.edges, -min(_RIM, piece.width / 4), -min(_RIM, piece.height / 4))
        )
        later = [
            painted
            for it in self._painted.near(inner)
            if self._order[painted := it.objects[0]] > first and painted not in own
            if not is_blended(painted)
        ]
        steps = sum(len(it.built) for it in later if isinstance(it, PathObject))
        is_broad = any(it.is_broader_than(THINNEST_COVER) for it in later)
        return later if is_broad or steps > _MOST_HARMLESS_STEPS else []

    def over_text(self, pieces: list[Piece]) -> set[Piece]:
        """Those that are painted over words, or over such pieces, and have no words on them."""
        found, lower = set(), list[Piece]()
        for piece in reversed(pieces):
            if self._lies_over_words(piece) and not any(it.is_near(piece, -_RIM) for it in lower):
                found.add(piece)
            elif self._runs_on(piece):
                lower.append(piece)
        raised: list[Piece] = []
        for piece in pieces if found else ():
            if piece in found or (
                piece not in lower and any(it.is_near(piece, 0) for it in raised)
            ):
                raised.append(piece)
        return set(raised)

    def _lies_over_words(self, piece: Piece) -> bool:
        first = piece.objects[0]
        is_widget = first.annotation is not None and subtype_of(first.annotation) == "/Widget"
        is_frame = piece.shape and not piece.shape.fill and first.annotation is None
        if is_widget or is_frame or not first.runs_before or any(map(is_blended, piece.objects)):
            return False
        runs = self._runs_on(piece)
        return bool(runs) and max(runs) < first.runs_before

    def _runs_on(self, piece: Piece) -> list[int]:
        """When each word on it is drawn. The words of a scan have no place in that order."""
        box = Extent(*self._to_layout.rectangle(piece.edges))
        lines = self._lines.near(box)
        words = (word for line in lines for word in line.words if box.holds(word))
        return [it.text_run.order for it in words if not it.text_run.is_invisible]

    @cached_property
    def _to_layout(self) -> Matrix:
        return self._artwork.from_layout.inverse()

    @cached_property
    def _lines(self) -> ExtentIndex[Line]:
        page = self._artwork.page
        aside = {line for it in page.asides for part in it.paragraphs for line in part.lines}
        return ExtentIndex([it for it in page.lines() if not (it in aside or it in page.turned)])


def _may_hide_all(piece: Piece) -> bool:
    painted = piece.objects[0]
    is_cut_out = isinstance(painted, ImageObject) and has_gaps(painted)
    return not is_cut_out and painted.is_broader_than(THINNEST_COVER)
