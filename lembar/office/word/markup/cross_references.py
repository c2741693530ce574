"""Bookmarks for the places that links lead to, and a contents page as a real table of contents."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from lembar.office.word.pagination.flow import PlacedPage
from lembar.office.word.plan import Destination, Gap, ParagraphPlan, paragraphs_on
from lembar.office.word.planning.runs import split_at
from lembar.office.word.stacking import Placement

_ENTRY = re.compile(r"(.*\S)\s*\t\s*(\d{1,4}|[ivxlc]{1,7})", re.DOTALL | re.IGNORECASE)
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FEWEST_ENTRIES = 3
_LEAST_FOUND_SHARE = 0.6
"""Of its entries must be headings, or updating the table in Word would empty it."""
_ABOVE_TARGET, _HEADING_REACH = 4.0, 40.0
"""In points: a link may lead to just under the top of a paragraph, or well over a heading."""
_SAME_INDENT = 3
_DEEPEST = 6


class CrossReferences:
    def __init__(self, pages: Sequence[PlacedPage]) -> None:
        """It gives the entries of a contents page their styles and links."""
        self._pages = {it.plan.index: it for it in pages}
        self._names: dict[Destination, str] = {}
        self.openings: dict[ParagraphPlan, str] = {}
        """The instruction of each table of contents, by its first entry."""
        self.closings: set[ParagraphPlan] = set()
        flow = [
            (page, it) for page in pages for it in page.placements if not isinstance(it.item, Gap)
        ]
        self._headings: dict[str, list[tuple[PlacedPage, Placement]]] = {}
        for page, it in flow:
            if isinstance(it.item, ParagraphPlan) and it.item.style.startswith("Heading"):
                self._headings.setdefault(_letters(it.item.text), []).append((page, it))
        for entries in _runs_of_entries([it for _page, it in flow]):
            self._make_contents(entries)
        runs = (run for page in pages for it in paragraphs_on(page.plan) for run in it.runs)
        for link in dict.fromkeys(it.link for it in runs if isinstance(it.link, Destination)):
            target = self._target_of(link)
            if not target.bookmarks:
                target.bookmarks.append(f"_Ref{len(self._names) + 1:09}")
            self._names[link] = target.bookmarks[0]

    def name_of(self, destination: Destination) -> str:
        return self._names[destination]

    def _target_of(self, destination: Destination) -> Placement:
        def distance(placement: Placement) -> tuple[bool, float]:
            item = placement.item
            is_heading = isinstance(item, ParagraphPlan) and item.style.startswith("Heading")
            is_below = item.bottom > destination.top + _ABOVE_TARGET and not isinstance(item, Gap)
            return not is_below, abs(item.top - destination.top) - _HEADING_REACH * is_heading

        return min(self._pages[destination.page].placements, key=distance)

    def _make_contents(self, entries: list[tuple[ParagraphPlan, re.Match[str]]]) -> None:
        found = [self._heading_of(plan, match) for plan, match in entries]
        if sum(map(bool, found)) < max(_LEAST_FOUND_SHARE * len(entries), _FEWEST_ENTRIES):
            return
        starts = sorted({_indent_of(plan) for plan, _match in entries})
        deepest = 1
        for (plan, match), heading in zip(entries, found, strict=True):
            plan.style = f"TOC{min(starts.index(_indent_of(plan)) + 1, _DEEPEST)}"
            if heading and isinstance(target := heading[1].item, ParagraphPlan):
                deepest = max(deepest, int(target.style[-1]))
                for run in split_at(plan.runs, *match.span(2))[:1]:
                    run.is_page_number = run.text == str(heading[0].number)
                for run in plan.runs:
                    run.link = Destination(heading[0].plan.index, target.top)
        self.openings[entries[0][0]] = f'TOC \\o "1-{deepest}" \\h \\z \\u'
        self.closings.add(entries[-1][0])

    def _heading_of(
        self, entry: ParagraphPlan, match: re.Match[str]
    ) -> tuple[PlacedPage, Placement] | None:
        """Of several with its words, the one on the page that it links to, or names."""
        alike = self._headings.get(_letters(match[1]), [])
        linked = {it.link.page for it in entry.runs if isinstance(it.link, Destination)}
        named = (it for it in alike if it[0].plan.index in linked or str(it[0].number) == match[2])
        others = (it for it in alike if it[1].item is not entry)
        return next(named, None) or next(others, None)


def _runs_of_entries(flow: list[Placement]) -> Iterator[list[tuple[ParagraphPlan, re.Match[str]]]]:
    def entry(placement: Placement) -> tuple[ParagraphPlan, re.Match[str]] | None:
        plan = placement.item
        is_plain = not (placement.begun_in or placement.rest or placement.ends_section)
        if isinstance(plan, ParagraphPlan) and plan.tabs and is_plain:
            return (plan, match) if (match := _ENTRY.fullmatch(plan.text)) else None
        return None

    for are_entries, entries in groupby(map(entry, flow), bool):
        if are_entries:
            yield list(filter(None, entries))


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _indent_of(entry: ParagraphPlan) -> int:
    start = -entry.right if entry.is_right_to_left else entry.left
    return round((start + entry.first_indent) / _SAME_INDENT)
