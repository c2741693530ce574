"""Finds the stretches of pages that can share their paper, margins, headers and footers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median_low

from lembar.office.word.pagination.page_edges import depth_of, goes_on, is_continued, top_of
from lembar.office.word.plan import PagePlan, RunningText, Wording
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.page_numbers import NumberFormat

_SIZE_TOLERANCE = 0.02
"""As a share of the width, since the scans of one paper differ a little."""
_BEYOND_MARGINS = 10.0
"""In points. A page whose text reaches farther past its neighbours' needs margins of its own, or
their paragraphs would not break where they did.
"""


@dataclass(eq=False)
class Stretch:
    first_number: int
    number_format: NumberFormat
    is_renumbered: bool
    pages: list[PagePlan] = field(default_factory=list)

    def numbered(self) -> Iterator[tuple[int, PagePlan]]:
        return enumerate(self.pages, self.first_number)


def stretches_of(pages: Sequence[PagePlan]) -> list[Stretch]:
    stretches: list[Stretch] = []
    wordings, number = _Wordings(), 0
    number_format: NumberFormat = "decimal"
    for alike in _with_same_margins(pages):
        for page in alike:
            running, expected = page.running_text, (number + 1, number_format)
            number = number + 1 if running.number is None else running.number
            number_format = running.number_format or number_format
            is_renumbered = (number, number_format) != expected
            begins = page is alike[0] or is_renumbered or not wordings.takes(running, number % 2)
            wordings.note(running, number % 2, begins)
            if begins:
                stretches.append(Stretch(number, number_format, is_renumbered))
            stretches[-1].pages.append(page)
    return stretches


class _Wordings:
    """A section has running text for its first page, for its odd pages and for its even ones."""

    def __init__(self) -> None:
        self._sides: dict[int, tuple[Wording, Wording]] = {}
        self._recent: list[tuple[Wording, Wording]] = []
        """That of the last two pages, the later first."""

    def note(self, running: RunningText, side: int, is_first: bool) -> None:
        self._sides = {} if is_first else {**self._sides, side: running.wording}
        self._recent = [running.wording, *self._recent[:1]]

    def takes(self, running: RunningText, side: int) -> bool:
        wording = running.wording
        if side in self._sides:
            return self._sides[side] == wording
        if wording == self._recent[0]:
            return True
        # Once text is added in Word, it would stand under another page's header.
        if running.is_page_bound:
            return False
        is_after_title_page = not self._sides and all(
            set(earlier) <= set(own) for earlier, own in zip(self._recent[0], wording, strict=True)
        )
        return is_after_title_page or wording in self._recent


def _with_same_margins(pages: Sequence[PagePlan]) -> Iterator[list[PagePlan]]:
    for alike in _on_same_paper(pages):
        tops = [top_of(it) for it in alike if is_continued(it)]
        depths = sorted(depth_of(it) for it in alike if goes_on(it))
        if not (tops and depths):
            yield alike
            continue
        top, bottom = median_low(tops), depths[3 * len(depths) // 4]
        beyond = [
            bool(it.bands) and max(top - top_of(it), depth_of(it) - bottom) > _BEYOND_MARGINS
            for it in alike
        ]
        for _is_beyond, group in groupby(zip(beyond, alike, strict=True), lambda it: it[0]):
            yield [page for _is_beyond, page in group]


def _on_same_paper(pages: Sequence[PagePlan]) -> list[list[PagePlan]]:
    groups: list[list[PagePlan]] = []
    for page in pages:
        first = groups[-1][0] if groups else None
        if not (
            first and is_same_size(first.size, page.size) and first.is_vertical == page.is_vertical
        ):
            groups.append([])
        groups[-1].append(page)
    return groups


def is_same_size(one: Extent, other: Extent) -> bool:
    difference = abs(one.width - other.width) + abs(one.height - other.height)
    return difference < _SIZE_TOLERANCE * one.width
