"""Sets the pages' items in one flow, and says how each page and each column comes to begin.

A page begins with a section, with a page break, or, where the one before is full, by itself.
"""

import math
from dataclasses import dataclass, field

from lembar.office.word.pagination.joining import joined
from lembar.office.word.pagination.margins import gutter_of
from lembar.office.word.pagination.page_edges import footnote_room, is_rest, note_tables_that_go_on
from lembar.office.word.pagination.sections import Paper, Section, columns_of
from lembar.office.word.pagination.stretches import stretches_of
from lembar.office.word.plan import (
    LEAST_LINE,
    Band,
    Gap,
    Item,
    PagePlan,
    ParagraphPlan,
    TablePlan,
    extent_of,
    paragraphs_in_flow,
)
from lembar.office.word.stacking import Placement, stacked
from lembar.pdf.reading.extent import Extent, around

_AT_TOP = 2.0
"""In points. Readers differ on whether more space before a page's first paragraph is kept."""
_SURELY_ON_PAGE = 30.0
"""In points from the top: a paragraph that stays on its page if a line or two move back."""
_BALANCED = 24.0
"""In points. Columns whose ends differ by less are what Word makes by balancing them."""


@dataclass(eq=False)
class PlacedPage:
    plan: PagePlan
    number: int
    paper: Paper
    placements: list[Placement] = field(default_factory=list)


class Flow:
    def __init__(self, plans: list[PagePlan]) -> None:
        note_tables_that_go_on(plans)
        stretches = stretches_of(plans)
        gutter = gutter_of(stretches)
        self.has_mirrored_margins = bool(gutter)
        self.papers = [Paper(it, gutter) for it in stretches]
        self.pages: list[PlacedPage] = []
        self.last_section = Section(self.papers[0], [])
        self._placements: list[Placement] = []
        """Of the page that has the latest."""
        self._spare = 0.0
        for paper in self.papers:
            for number, plan in paper.stretch.numbered():
                self.pages.append(PlacedPage(plan, number, paper))
                self._place(self.pages[-1])
        self._close()

    def _place(self, page: PlacedPage) -> None:
        plan, room = page.plan, page.paper.room_on(page.number)
        top = max(room.top, around(plan.header).bottom if plan.header else 0)
        footer_top = (
            around(plan.footer).top + page.paper.running.footer_drop if plan.footer else room.bottom
        )
        bottom = min(room.bottom, footer_top) - footnote_room(plan)
        bands = plan.bands or [[[Gap.at(top)]]]
        first, is_broken = self._begin_page(page, bands[0], room, top)
        self._placements, reached = page.placements, top
        for band in bands:
            if band is not bands[0]:
                first = self._begin_section(page.paper, band, room, reached, is_continuous=True)
            reached = self._add_band(
                band, first, room, reached, bottom if band is bands[-1] else None
            )
        self._spare = bottom - page.placements[-1].bottom
        if plan.floats:
            _anchor(page, -math.inf if is_broken else top + _SURELY_ON_PAGE)

    def _begin_page(
        self, page: PlacedPage, band: Band, room: Extent, top: float
    ) -> tuple[list[Placement], bool]:
        """Gives its first column, and whether a break comes before that."""
        section, items, plan = self.last_section, band[0], page.plan
        is_same = section.paper is page.paper and section.has(columns_of(band, room))
        has_host = not plan.floats or any(not isinstance(it, TablePlan) for it in plan.items[1:])
        # The text of columns may end before it has filled the first.
        is_in_column = (
            section.paper is page.paper
            and len(section.columns) > 1
            and len(plan.items) == len(items)
            and section.rooms(room)[0].encloses(extent_of(items), _BALANCED)
        )
        if (is_same or is_in_column) and has_host:
            own, tail = section.rooms(room)[0], self._placements[-1]
            if rest := joined(tail, items[0], own, top, self._spare, may_shift=not plan.floats):
                return stacked(items[1:], own, rest.bottom, after=rest), False
            if is_same and len(band) == 1 and _begins_by_itself(items[0], top, self._spare):
                return stacked(items, own, top), False
        if not is_same or len(band) > 1:
            first = self._begin_section(page.paper, band, room, top, is_continuous=False)
            if plan.floats and isinstance(first[0].item, TablePlan):
                first = stacked([Gap.at(top), *items], first[0].room, top)
            return first, True
        if not _can_start_page(items[0]) or items[0].top - top > _AT_TOP:
            items = [Gap.at(top), *items]
        first = stacked(items, room, top)
        first[0].starts_page = True
        return first, True

    def _begin_section(
        self, paper: Paper, band: Band, room: Extent, top: float, *, is_continuous: bool
    ) -> list[Placement]:
        """Gives its first column."""
        begins_stretch = not self._placements or self.last_section.paper is not paper
        if self._placements:
            top += self._close() * is_continuous
            self._placements[-1].ends_section = self.last_section
        self.last_section = Section(paper, columns_of(band, room), is_continuous, begins_stretch)
        # LibreOffice would put the space before the first paragraph over all the columns.
        opening = [Gap.at(top)] if len(band) > 1 and band[0][0].top - top > _AT_TOP else []
        return stacked([*opening, *band[0]], self.last_section.rooms(room)[0], top)

    def _add_band(
        self, band: Band, first: list[Placement], room: Extent, top: float, bottom: float | None
    ) -> float:
        """Gives how far down it reaches. Only a page's last is told its `bottom`."""
        columns = [first]
        is_short = bottom is None or bottom - first[-1].bottom > _BALANCED
        is_to_balance = is_short and _is_balanced(band) and any(is_rest(it[0]) for it in band[1:])
        for items, own in zip(band[1:], self.last_section.rooms(room)[1:], strict=False):
            tail = columns[-1][-1]
            spare = math.inf if bottom is None else bottom - tail.bottom
            if rest := joined(tail, items[0], own, top, 0 if is_to_balance else spare):
                columns.append(stacked(items[1:], own, rest.bottom, after=rest))
            elif not is_to_balance and _begins_by_itself(items[0], top, spare):
                columns.append(stacked(items, own, top))
            else:
                column_break = Gap(0, top, 0, top + LEAST_LINE, is_column_break=True)
                columns.append(stacked([column_break, *items], own, top))
        for column in columns:
            column[-1].stands_free = True
            self._placements += column
        reached = max(it[-1].bottom for it in columns)
        if is_to_balance and bottom is not None:
            paper, gap = self.last_section.paper, Gap.at(reached)
            self._placements += self._begin_section(
                paper, [[gap]], room, reached, is_continuous=True
            )
        return reached

    def _close(self) -> float:
        """Gives the height that it took.

        LibreOffice drops an empty paragraph that ends a section, and then leaves the table before
        it out of the columns.
        """
        tail = self._placements[-1]
        if not isinstance(tail.item, TablePlan):
            return 0
        gaps = [Gap.at(tail.bottom)] * min(len(self.last_section.columns), 2)
        self._placements += stacked(gaps, tail.room, tail.bottom)
        return LEAST_LINE


def _can_start_page(item: Item) -> bool:
    has_frame = isinstance(item, ParagraphPlan) and item.drop_capital
    return not (has_frame or isinstance(item, TablePlan))


def _begins_by_itself(item: Item, top: float, spare: float) -> bool:
    """A page break after a full page would leave a page nearly empty, once a line is added."""
    return (
        isinstance(item, ParagraphPlan)
        and item.top - top < _AT_TOP
        and spare < item.leading - _AT_TOP
    )


def _is_balanced(band: Band) -> bool:
    bottoms = [column[-1].bottom for column in band]
    return max(bottoms) - min(bottoms) < _BALANCED * (len(band) - 1)


def _anchor(page: PlacedPage, sure: float) -> None:
    """A paragraph that begins below `sure` will be on the page.

    LibreOffice keeps a footnote below the drawings of all paragraphs up to its call.
    """
    placements, notes = page.placements, page.plan.footnotes
    hosts = list(filter(_can_host, placements))
    if notes and any(
        it.bottom > notes.top - footnote_room(page.plan) / 2 for it in page.plan.floats
    ):
        last = max((at for at, it in enumerate(placements) if _calls_a_note(it.item)), default=-1)
        if not (hosts := list(filter(_can_host, placements[last + 1 :]))):
            tail = placements[-1]
            hosts = [Placement(Gap.at(tail.bottom), tail.room, tail.bottom)]
            placements += hosts
    next((it for it in hosts if it.top > sure), hosts[-1]).anchored = page.plan.floats


def _calls_a_note(item: Item) -> bool:
    return any(run.footnote for it in paragraphs_in_flow([item]) for run in it.runs)


def _can_host(placement: Placement) -> bool:
    """A drawing that is anchored in a cell is kept within that cell."""
    item = placement.item
    is_column_break = isinstance(item, Gap) and item.is_column_break
    return not (placement.begun_in or isinstance(item, TablePlan) or is_column_break)
