"""Decides, region by region, what flows on a page: in one column, in several, or side by side."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from lembar.office.word.plan import Band, Graphic, Item, ParagraphPlan, move
from lembar.office.word.planning.decoration import Decoration
from lembar.office.word.planning.graphics import PageGraphics
from lembar.office.word.planning.paragraphs import ABOVE_BASELINE, ParagraphPlanner
from lembar.office.word.planning.squeezing import squeeze
from lembar.office.word.planning.tables import TablePlanner, side_by_side
from lembar.office.word.stacking import bottom_of
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import around
from lembar.pdf.reading.margins import is_in_margin

_SAME_ROW = 0.45
"""In ems. Blocks that share more of their height stand beside each other."""
_MOST_WIDTH_RATIO, _TALL_COLUMN = 1.25, 0.3
"""Between the columns of one flow of text, and as a share of the paper's height."""
_OVERSHOOT = 2.5
"""In points: how far a line's box may end below its letters."""
_BLEED = 12.0
"""In points. A figure that comes nearer to the paper's edge lies outside any margin."""
_FOOT, _MASTHEAD, _MOST_PUSH = 40.0, 30.0, 5.0
"""In points."""
_APART = 1.2
"""In ems: between the text and a line in the margin that is not of its flow."""


class BandPlanner:
    """For one page."""

    def __init__(
        self,
        page: PageLayout,
        paragraphs: ParagraphPlanner,
        tables: TablePlanner,
        graphics: PageGraphics,
        decoration: Decoration,
    ) -> None:
        self._page, self._paragraphs, self._tables = page, paragraphs, tables
        self._graphics, self._decoration = graphics, decoration
        self.boxed: list[list[Item]] = []
        """What has no place in the flow."""

    def bands(self, footnotes: Sequence[Paragraph]) -> list[Band]:
        """The `footnotes` are those that stay at the foot of their columns, as paragraphs."""
        zones = [[list(column.blocks) for column in zone] for zone in self._page.zones]
        _return_to_columns(footnotes, zones)
        self._box_outer_lines(zones)
        bands: list[Band] = []
        waiting: list[Block | list[list[Block]]] = []
        for zone in zones:
            columns = [it for it in zone if any(map(_is_text, it))]
            if len(columns) > 1 and _are_one_flow(columns, self._page):
                bands += [[self._stack(waiting)], [self._stack(it) for it in columns]]
                waiting = []
            elif len(columns) > 1:
                waiting.append(columns)
            else:
                waiting += columns[0] if columns else (it for column in zone for it in column)
        filled = ([it for it in band if it] for band in (*bands, [self._stack(waiting)]))
        return list(filter(None, filled))

    def _box_outer_lines(self, zones: list[list[list[Block]]]) -> None:
        """A line in the margin, such as a page's number, must not stand in the way of a paragraph
        that runs over the page. At the paper's very foot, the least thing would push it off.
        """
        paper = self._page.frame.page
        paragraphs = [it for it in self._page.blocks if isinstance(it, Paragraph)]
        outer = [it for it in paragraphs if len(it.lines) == 1 and is_in_margin(it, paper)]
        outer = [it for it in outer if not (it.is_continuation or it.next_part)]
        inner = [it for it in self._page.blocks if _is_text(it) and it not in outer]
        if not (outer and inner):
            return
        body, first = around(inner), min(inner, key=lambda it: it.top)
        is_continued = isinstance(first, Paragraph) and first.is_continuation
        goes_on = any(it.next_part and it.next_part not in paragraphs for it in paragraphs)
        for line in (it for it in outer if body.shared_height(it) < -_APART * it.size):
            is_at_foot = line.bottom > paper.bottom - _FOOT
            if is_continued if line.top < body.top else goes_on or is_at_foot:
                for column in (it for zone in zones for it in zone if line in it):
                    column.remove(line)
                self.boxed.append([*self._paragraphs.stack([line], paper, "TextBox")])

    def _stack(self, given: Sequence[Block | list[list[Block]]]) -> list[Item]:
        """A list among them holds columns that stand side by side."""
        items: list[Item] = []
        for is_beside, group in groupby(given, lambda it: isinstance(it, list)):
            parts = list(group)
            if is_beside:
                items += (item for it in parts if isinstance(it, list) for item in self._beside(it))
            else:
                items += self._one_under_another([it for it in parts if not isinstance(it, list)])
        return items

    def _beside(self, columns: list[list[Block]]) -> list[Item]:
        was_in_cell, self._paragraphs.is_in_cell = self._paragraphs.is_in_cell, True
        stacks = [stack for it in columns if (stack := self._one_under_another(it))]
        self._paragraphs.is_in_cell = was_in_cell
        return [side_by_side(stacks)] if stacks[1:] else [it for stack in stacks for it in stack]

    def _one_under_another(self, blocks: list[Block]) -> list[Item]:
        flowing = [it for it in blocks if self._flows(it, blocks)]
        items: list[Item] = []
        for is_alone, rows in groupby(_rows(flowing), lambda it: len(it) == 1):
            if is_alone:
                items += self._planned([row[0] for row in rows])
            else:
                items += (it for row in rows for it in self._row(row))
        items = self._without_mastheads(items)
        top, bottom = items[0].top if items else 0, self._bottom_of(flowing)
        if items and bottom_of(items, top) > bottom + _OVERSHOOT:
            lacking = squeeze(items, top, bottom)
            for item in items if lacking else ():
                move(item, 0, lacking)
        return items

    def _without_mastheads(self, items: list[Item]) -> list[Item]:
        """A line of large type takes more height than its letters, and would push the rest down."""
        tall = [
            it
            for it, following in pairwise(items)
            if isinstance(it, ParagraphPlan) and it.line_count == 1 and it.leading > _MASTHEAD
            if it.bottom - following.top > _MOST_PUSH or it.top < -_MOST_PUSH
        ]
        self.boxed += ([it] for it in tall)
        return [it for it in items if it not in tall]

    def _bottom_of(self, blocks: list[Block]) -> float:
        """Where their flow should end. Wide line spacing reaches below the last line too."""
        leadings = (it.leading or 0 for it in blocks[-1:] if isinstance(it, Paragraph))
        below = max((1 - ABOVE_BASELINE) * max(leadings, default=0), _OVERSHOOT)
        return max((self._graphics.of_block.get(it, it).bottom for it in blocks), default=0) + below

    def _row(self, blocks: list[Block]) -> list[Item]:
        """Of blocks that share heights. If no gap parts them, the largest flows."""
        columns = _columns(blocks)
        if len(columns) > 1:
            return self._beside(columns)
        smallest = min(blocks, key=lambda it: sum(len(line.text) for line in it.lines))
        if smallest not in self._graphics.of_block:
            self.boxed.append(list(self._planned([smallest])))
        return self._one_under_another([it for it in blocks if it is not smallest])

    def _planned(self, blocks: list[Block]) -> Iterator[Item]:
        def is_plain(block: Block) -> bool:
            return isinstance(block, Paragraph) and block not in self._graphics.of_block

        for are_paragraphs, group in groupby(blocks, is_plain):
            some = list(group)
            if are_paragraphs:
                yield from self._framed([it for it in some if isinstance(it, Paragraph)])
            for block in () if are_paragraphs else some:
                yield self._tables.plan(block) if isinstance(block, Table) else self._in_line(block)

    def _framed(self, paragraphs: list[Paragraph]) -> list[ParagraphPlan]:
        plans = self._paragraphs.stack(paragraphs, self._page.frame.page)
        headings = (it for it in paragraphs if it.role == "heading")
        for heading, plan in zip(
            headings, (it for it in plans if it.style.startswith("Heading")), strict=True
        ):
            self._decoration.frame(heading, plan)
        return plans

    def _in_line(self, block: Block) -> Graphic:
        graphic = self._graphics.of_block[block]
        self._graphics.all.remove(graphic)
        return graphic

    def _flows(self, block: Block, others: list[Block]) -> bool:
        """A figure does only if it has its height to itself, and lies within the margins."""
        graphic, paper = self._graphics.of_block.get(block), self._page.frame.page
        if graphic is None:
            return _is_text(block)
        if self._page.is_vertical or not paper.encloses(graphic, -_BLEED):
            return False
        if _is_text(block):
            return True  # A formula.
        is_alone = not any(it is not block and it.shared_height(graphic) > 1 for it in others)
        return is_alone and not (graphic.is_behind_text or is_in_margin(graphic, paper))


def has_columns(page: PageLayout) -> bool:
    zones = ([it.blocks for it in zone if any(map(_is_text, it.blocks))] for zone in page.zones)
    return any(len(it) > 1 and _are_one_flow(it, page) for it in zones)


def _is_text(block: Block) -> bool:
    return not isinstance(block, Figure)


def _are_one_flow(columns: list[list[Block]], page: PageLayout) -> bool:
    """As a newspaper's are. Otherwise they only stand side by side."""
    widths = [around(it for it in some if _is_text(it)).width for some in columns]
    paragraphs = [[it for it in some if isinstance(it, Paragraph)] for some in columns]
    prose = [sum(len(it.lines) > 1 for it in some) for some in paragraphs]
    is_linked = any(it.is_continuation for some in paragraphs[1:] for it in some)
    is_tall = max(around(it).height for it in columns) > _TALL_COLUMN * page.frame.page.height
    is_prose = min(prose) > (0 if is_tall else 1)
    return max(widths) < _MOST_WIDTH_RATIO * min(widths) and (is_linked or is_prose)


def _rows(blocks: list[Block]) -> list[list[Block]]:
    def slack(block: Block) -> float:
        return _SAME_ROW * block.size if isinstance(block, Paragraph) else _SAME_ROW * _BLEED

    return _parted(blocks, lambda it: (it.top + slack(it) / 2, it.bottom - slack(it) / 2))


def _columns(blocks: list[Block]) -> list[list[Block]]:
    return _parted(blocks, lambda it: (it.left, it.right))


def _parted(
    blocks: list[Block], span_of: Callable[[Block], tuple[float, float]]
) -> list[list[Block]]:
    """Wherever none of their spans crosses."""
    groups: list[list[Block]] = []
    reached = float("-inf")
    for block in sorted(blocks, key=span_of):
        start, end = span_of(block)
        if start >= reached:
            groups.append([])
        groups[-1].append(block)
        reached = max(reached, end)
    return groups


def _return_to_columns(footnotes: Sequence[Paragraph], zones: list[list[list[Block]]]) -> None:
    """Each goes under the last column that it shares some width with."""
    columns = [(around(it), it) for zone in zones for it in zone if it]
    for note in footnotes:
        above = [it for box, it in columns if box.shared_width(note) > 0 and box.top < note.top]
        if above:
            above[-1].append(note)
        else:
            zones.append([[note]])
