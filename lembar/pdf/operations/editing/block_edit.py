"""One passage with its new text: which lines go, which come, and where its words have moved."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.pdf.document.geometry import Box
from lembar.pdf.operations.editing.glyph_selection import GlyphSelector
from lembar.pdf.operations.editing.measure import Measure
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.pieces import DocumentGlyph, PlacedGlyph, TextCluster, TextLine
from lembar.pdf.operations.editing.reflow import Reflow
from lembar.pdf.operations.editing.splices import Splice
from lembar.pdf.operations.editing.text_blocks import TextBlock
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.scripts import is_unspaced

_SQUEEZES = (1, 0.85, 0.7)
"""How far spaces shrink, in turn, so that the text does not run into something else."""
_TOUCH = 0.15
_REACH = 1.2
"""In ems: how far a link or an underline may stand out from the text that it belongs to."""
_HIGHEST_DECORATION, _LOWEST_DECORATION = 1.25, 0.5
"""In ems, over and under the baseline. A box that reaches further is a background."""
_NARROWEST_DECORATION = 0.2
"""In ems: about the narrowest letter."""
_DECORATION_OVERHANG = 0.36
"""In ems: an underline may take in the space beside its words, and no more."""
_THICKEST_RULE = 0.3
_HIGHEST_RULE, _LOWEST_RULE = 0.92, 0.4
"""In ems, over and under the baseline: from an overline to an underline."""
_MID_X_HEIGHT = 0.3
"""In ems over the baseline."""


class BlockEdit:
    def __init__(
        self,
        page: EditablePage,
        passage: TextBlock,
        splices: Iterable[Splice],
        box: Box | None = None,
    ) -> None:
        """`box` is where the person has put it, in viewport space."""
        self.page, self.passage = page, passage
        retyper = GlyphSelector(passage, partial(page.pages.glyph_coverage.find, on_page=page.seen))
        self.pieces = retyper.pieces(splices)
        self.substituted = retyper.substituted
        former = page.measure(passage)
        self.measure = former
        if box:
            given = Extent(*passage.frame.from_viewport.rectangle(box.edges))
            was = extent_in(former, passage.lines)
            self.measure = former.shifted(
                given.left - was.left, given.right - was.right, given.top - was.top
            )
        reflow = Reflow(passage, self.pieces, former)
        lines = self._best_lines(reflow)
        has_begun_to_wrap = len(passage.rows) == 1 and len(lines) > 1
        if has_begun_to_wrap and not box:
            lines = self._one_line_if_better(reflow, lines)
        self.lines = self._on_page(lines)
        self.old_lines = [row for row in passage.rows if row not in self.lines]
        self.new_lines = [line for line in self.lines if line not in passage.rows]

    @property
    def overflows(self) -> bool:
        return self._collides(self.lines)

    @property
    def extent(self) -> Extent:
        return extent_in(self.measure, [it.extent for it in self.lines] or self.passage.lines)

    def placed_glyphs(self) -> Iterator[tuple[TextCluster, PlacedGlyph]]:
        """Those of the new lines, in their places, each line from left to right."""
        for line in self.new_lines:
            last: PlacedGlyph | None = None
            for piece, x in sorted(line.places.items(), key=lambda place: place[1]):
                for placed_glyph in piece.placed_glyphs or self._space_after(last):
                    last = placed_glyph
                    yield piece, placed_glyph.moved(x, line.baseline)

    def covered_dots(self) -> Iterator[Letter]:
        """A leader gives way to a title that has grown."""
        own = {piece.letter for piece in self.passage.pieces}
        lines = [it.extent for it in self.new_lines]
        is_in_frame = self.passage.frame is self.page.text_page.frame
        for word in (word for phrase in self.page.text_page.phrases for word in phrase.words):
            for line in lines if word.is_leader and is_in_frame else ():
                if line.top < word.centre_y < line.bottom:
                    under = (
                        it
                        for it in word.letters
                        if it.left < line.right + 1 and line.left < it.right
                    )
                    yield from (it for it in under if it not in own)

    def follow(self, extent: Extent) -> list[Extent] | None:
        """Where something that lay on some words lies now. None if it has no reason to move."""
        if not self.passage.extent.encloses(extent, _REACH * self.passage.size):
            return None
        rows = {row: under for row in self.passage.rows if (under := _under(row, extent))}
        if not any(row in self.old_lines for row in rows):
            return None
        covered = {piece for under in rows.values() for piece in under}
        left = extent.left - min(it.left for it in covered)
        right = extent.right - max(it.left + it.width for it in covered)
        reach = self.passage.size / 2
        left, right = (max(min(it, reach), -reach) for it in (left, right))
        baselines = [row.baseline for row in rows]
        top, bottom = extent.top - baselines[0], extent.bottom - baselines[-1]
        moved = []
        for line in self.lines:
            edges = [
                edge
                for piece, x in line.places.items()
                if not piece.is_blank and covered.issuperset(piece.anchors or [piece])
                for edge in (x, x + piece.width)
            ]
            if edges:
                y = line.baseline
                moved.append(Extent(min(edges) + left, y + top, max(edges) + right, y + bottom))
        return moved

    def is_decoration(self, extent: Extent) -> bool:
        """Whether a painted box is as long as some words are: an underline, or a highlight."""
        size = self.passage.size
        for row in self.old_lines:
            is_level = (
                row.baseline - _HIGHEST_DECORATION * size < extent.top
                and extent.bottom < row.baseline + _LOWEST_DECORATION * size
            )
            is_wide_enough = extent.width > _NARROWEST_DECORATION * size
            if is_level and is_wide_enough and (under := _under(row, extent)):
                start, end = min(it.left for it in under), max(it.left + it.width for it in under)
                overhang = max(abs(extent.left - start), abs(extent.right - end))
                return overhang < _DECORATION_OVERHANG * size
        return False

    def _space_after(self, last: PlacedGlyph | None) -> list[PlacedGlyph]:
        """Where the page has glyphs for its spaces, those who read its tags rely on them."""
        if last is None or last.host.marking.replacement:
            return []
        space: DocumentGlyph | None = self.page.seen.find(last.host.run.font, " ")
        matrix = last.matrix._replace(e=0)
        return [last._replace(glyph=space, matrix=matrix)] if space else []

    def _best_lines(self, reflow: Reflow) -> list[TextLine]:
        tries = (reflow.lines(self.measure, squeeze) for squeeze in _SQUEEZES)
        fitting = (
            it for it in tries if len(it) <= len(self.passage.rows) or not self._collides(it)
        )
        return next(fitting, None) or reflow.lines(self.measure)

    def _one_line_if_better(self, reflow: Reflow, wrapped: list[TextLine]) -> list[TextLine]:
        """A label passes its margin rather than be cut inside a word, or run into the next line."""
        wide = self.measure.widened(self.passage.frame.page)
        straight = reflow.lines(wide)
        ends = "".join(next(reversed(line.places)).text for line in wrapped[:-1])
        cuts_a_word = any(it.isalnum() and not is_unspaced(it) for it in ends)
        is_better = cuts_a_word or (self._collides(wrapped) and not self._collides(straight))
        if not is_better or len(straight) >= len(wrapped):
            return wrapped
        ink = around(it.extent for it in straight)
        left, right = min(ink.left - self.measure.left, 0), max(ink.right - self.measure.right, 0)
        self.measure = self.measure.shifted(left, right, 0)
        return straight

    def _on_page(self, lines: list[TextLine]) -> list[TextLine]:
        foot = max(self.passage.frame.page.bottom, self.passage.extent.bottom)
        excess = lines[-1].extent.bottom - foot if lines else 0
        if excess <= 0:
            return lines
        if lines[0].extent.top < excess:
            raise InvalidInput(_("A paragraph is now taller than its page. Shorten it."))
        return [TextLine(it.places, it.baseline - excess, it.size) for it in lines]

    def _collides(self, lines: list[TextLine]) -> bool:
        depth = _TOUCH * self.passage.size
        extents = [it.extent for it in lines if it not in self.passage.rows]
        return any(it.is_near(other, -depth) for other in self._around for it in extents)

    @cached_property
    def _around(self) -> list[Extent]:
        """What it did not touch before."""
        page, passage = self.page, self.passage
        lines = [line for other in page.beside(passage) for line in other.lines]
        obstacles = [it for it in page.obstacles(passage.frame) if not passage.extent.holds(it, 2)]
        depth = _TOUCH * passage.size
        return [
            it
            for it in (*lines, *obstacles)
            if not any(line.is_near(it, -depth) for line in passage.lines)
        ]


def extent_in(measure: Measure, lines: Iterable[Extent]) -> Extent:
    """As wide as the lines may be, and as tall as they are."""
    inked = around(lines)
    return Extent(measure.left, inked.top, measure.right, inked.bottom)


def _under(row: TextLine, extent: Extent) -> list[TextCluster]:
    """A rule belongs to the line that it lies on or just under, and a box to each that it holds."""
    is_rule = (
        extent.height < _THICKEST_RULE * row.size
        and -_HIGHEST_RULE < (extent.centre_y - row.baseline) / row.size < _LOWEST_RULE
    )
    holds_row = extent.top <= row.baseline - _MID_X_HEIGHT * row.size <= extent.bottom
    if not (is_rule or holds_row):
        return []
    return [
        it
        for it in row.places
        if not it.is_blank and extent.left <= it.left + it.width / 2 <= extent.right
    ]
