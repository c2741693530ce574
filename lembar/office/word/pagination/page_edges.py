"""Where a planned page's flow begins and ends."""

from itertools import pairwise

from lembar.office.word.plan import LEAST_LINE, Item, PagePlan, ParagraphPlan, TablePlan
from lembar.office.word.stacking import bottom_of

FOOTNOTE_SEPARATOR = 6.0
"""In points: its height."""


def top_of(page: PagePlan) -> float:
    """Of a page with any flow."""
    return min(column[0].top for column in page.bands[0])


def depth_of(page: PagePlan) -> float:
    """How far down it reaches, with its footnotes."""
    reached = 0.0
    for band in page.bands:
        reached = max(bottom_of(column, reached) for column in band) + LEAST_LINE * (len(band) > 1)
    if notes := page.footnotes:
        return max(reached + footnote_room(page), notes.bottom)
    return reached


def footnote_room(page: PagePlan) -> float:
    return page.footnotes.height + 2 * FOOTNOTE_SEPARATOR if page.footnotes else 0


def is_continued(page: PagePlan) -> bool:
    """Whether it begins with the rest of a paragraph or a table."""
    return bool(page.bands) and is_rest(page.bands[0][0][0])


def is_rest(item: Item) -> bool:
    return isinstance(item, ParagraphPlan | TablePlan) and item.is_continuation


def goes_on(page: PagePlan) -> bool:
    """Whether it ends in what has a rest on the next page."""
    last = page.bands[-1][-1][-1] if page.bands else None
    if isinstance(last, TablePlan):
        return last.goes_on
    return isinstance(last, ParagraphPlan) and last.joint is not None


def note_tables_that_go_on(pages: list[PagePlan]) -> None:
    """A table knows only that it continues another."""
    for page, following in pairwise(pages):
        if page.bands and is_continued(following):
            last, first = page.bands[-1][-1][-1], following.bands[0][0][0]
            if isinstance(last, TablePlan) and isinstance(first, TablePlan):
                last.goes_on = True
