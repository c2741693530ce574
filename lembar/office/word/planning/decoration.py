"""The rules and fills that become part of the text, and so move with it. The rest stays drawn."""

from collections.abc import Iterator

from lembar.office.artwork.replaced import underlines
from lembar.office.package import hex_colour
from lembar.office.word.plan import Border, ParagraphPlan
from lembar.office.word.planning.tables import with_carried_row
from lembar.pdf.reading.accounting import paragraphs_in
from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Figure, PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.grounds import STAND_IN
from lembar.pdf.reading.words import Line

_WIDEST_PADDING = 31
"""In points: Word's limit between a paragraph and its border."""
_SAME_EDGE = 2.5
"""In points."""
_TALLEST_BAR, _TALLEST_HIGHLIGHT, _HIGHLIGHT_OVERHANG = 3.0, 1.45, 0.5
"""In ems."""
_LARGEST_UNDERLINED = 24
"""In points."""
_RIM = 0.25
"""In points: a border in a bar's own colour, which only carries its padding."""


class Decoration:
    """It takes their grounds from the words whose grounds stay drawn."""

    def __init__(self, page: PageLayout) -> None:
        self._page, self._fills = page, ExtentIndex(page.artwork.fills)
        self._bars: dict[Paragraph, Painted] = {}
        self._rules: dict[Paragraph, Painted] = {}
        level = [*page.header, *page.blocks, *page.footnotes, *page.footer]
        lines = [it for block in level for it in block.lines if it not in page.turned]
        self.replaced: list[Extent] = [
            *map(with_carried_row, page.tables()),
            *_plain_underlines(page, lines),
        ]
        if page.artwork.fills or page.artwork.shapes or page.artwork.pictures:
            self._settle_grounds([it for it in level if isinstance(it, Paragraph)])
        self._find_frames(ExtentIndex(lines))

    def frame(self, paragraph: Paragraph, plan: ParagraphPlan) -> None:
        """Gives the plan the bar that its paragraph stands on, or the rule under it."""
        if bar := self._bars.get(paragraph):
            colour, side = hex_colour(bar.colour), _padding(paragraph.left - bar.left)
            side = 0 if plan.justification == "center" else side
            above, below = _padding(plan.top - bar.top), _padding(bar.bottom - plan.bottom)
            plan.shading = colour
            plan.borders = (
                Border(colour, _RIM, side),
                Border(colour, _RIM, above),
                Border(colour, _RIM, 0),
                Border(colour, _RIM, below),
            )
            plan.top, plan.bottom = plan.top - above - _RIM, plan.bottom + below + _RIM
            _span(plan, bar.left + side, bar.right)
        elif rule := self._rules.get(paragraph):
            space = _padding(rule.top - plan.bottom)
            plan.borders = (None, None, None, Border(hex_colour(rule.colour), rule.height, space))
            plan.bottom += space + rule.height
            _span(plan, rule.left, rule.right)

    def _settle_grounds(self, paragraphs: list[Paragraph]) -> None:
        for line in (line for it in paragraphs for line in it.lines):
            grounded = [it for it in line.words if it.ground]
            highlights = list(self._highlights(line)) if grounded else []
            self.replaced += highlights
            for word in grounded:
                word.ground = word.ground if any(it.holds(word) for it in highlights) else None
        for figure in (it for it in self._page.blocks if isinstance(it, Figure)):
            for word in (word for line in figure.lines for word in line.words):
                word.ground = None
        for table in self._page.tables():
            for cell in table.cells:
                cell.shading = None if cell.shading == STAND_IN else cell.shading
            for word in (
                word for it in paragraphs_in([table]) for line in it.lines for word in line.words
            ):
                word.ground = None if word.ground == STAND_IN else word.ground

    def _highlights(self, line: Line) -> Iterator[Painted]:
        for fill in self._fills.near(line):
            words = [it for it in line.words if it.ground == fill.colour and fill.holds(it)]
            is_low = words and fill.height < _TALLEST_HIGHLIGHT * line.size
            if is_low and fill.width < around(words).width + 2 * _HIGHLIGHT_OVERHANG * line.size:
                yield fill

    def _find_frames(self, lines: ExtentIndex[Line]) -> None:
        """Word makes one frame of two that are alike and follow each other."""
        page, earlier = self._page, None
        for block in page.blocks:
            is_heading = isinstance(block, Paragraph) and block.role == "heading"
            if (
                not (isinstance(block, Paragraph) and is_heading and len(block.lines) == 1)
                or earlier
                or block.is_right_to_left
                or page.is_recognised
            ):
                earlier = None
            elif earlier := self._bar_of(block, lines):
                self._bars[block] = earlier
            elif (rule := block.rule_below) and _lines_up(block, rule, _SAME_EDGE):
                self._rules[block] = earlier = rule
        self.replaced += [*self._bars.values(), *self._rules.values()]

    def _bar_of(self, heading: Paragraph, lines: ExtentIndex[Line]) -> Painted | None:
        """A rectangle under it alone, with nothing else drawn on it."""
        artwork = self._page.artwork
        under = [it for it in self._fills.near(heading) if it.encloses(heading, 1)]
        if not (heading.shading and under and (bar := under[-1]).colour == heading.shading):
            return None
        drawn = (*artwork.fills, *artwork.rules, *artwork.shapes, *artwork.pictures)
        is_bare = not any(it.order > bar.order and it.is_near(bar, -0.1) for it in drawn)
        is_alone = is_bare and lines.held_by(bar) == heading.lines
        is_low = bar.height < _TALLEST_BAR * heading.size and bar.source.is_opaque
        return bar if is_alone and is_low and _lines_up(heading, bar, _WIDEST_PADDING) else None


def _plain_underlines(page: PageLayout, lines: list[Line]) -> Iterator[Painted]:
    """Under display type, a rule has a weight and a place of its own, so it stays drawn."""
    for line in (it for it in lines if it.size > _LARGEST_UNDERLINED):
        for word in line.words:
            word.is_underlined = False
    return underlines(page, lines)


def _lines_up(heading: Paragraph, frame: Extent, reach: float) -> bool:
    if frame.right < heading.right + heading.size:
        return False
    if heading.alignment == "center":
        return abs(heading.centre_x - frame.centre_x) < _SAME_EDGE
    return heading.alignment == "left" and -1 < heading.left - frame.left < reach


def _padding(distance: float) -> int:
    return min(max(round(distance), 0), _WIDEST_PADDING)


def _span(plan: ParagraphPlan, left: float, right: float) -> None:
    plan.left, plan.right = left, max(right - _SAME_EDGE / 2, left + plan.width)
    plan.widest = plan.width + _SAME_EDGE
