"""Section breaks: finds the stretches of pages that can share headers and footers, so that every
page shows its own.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.page_numbers import NumberFormat, Numeral, around_numerals

Wording = tuple[tuple[str, ...], ...]
"""The text of each paragraph, in pieces between which the page's number stands."""


class SectionPosition(NamedTuple):
    """A page's place among the stretches."""

    number: int
    number_format: NumberFormat
    begins_section: bool
    is_renumbered: bool


def with_section_positions(
    pages: Iterable[PageLayout],
) -> Iterator[tuple[PageLayout, SectionPosition]]:
    """A paragraph that runs on into another stretch is cut there."""
    stretch, held = _SectionTracker(), deque[tuple[PageLayout, SectionPosition]]()
    for page in pages:
        place = stretch.place(page)
        if place.begins_section:
            _cut_before(page, [it for it, _place in held])
        held.append((page, place))
        while held and _ends_within(held[0][0], [it for it, _place in held]):
            yield held.popleft()
    yield from held


def page_fields(page: PageLayout) -> list[Numeral]:
    """The page's number, where Word can print it as the page does."""
    return [it for it in page.numbers if it.format and it.format == page.numbers[0].format]


def wording_of(paragraphs: Iterable[Paragraph], page: PageLayout) -> Wording:
    return tuple(around_numerals(it.lines, page_fields(page)) for it in paragraphs)


class _SectionTracker:
    """A section has running text for its first page, for its odd pages and for its even ones."""

    def __init__(self) -> None:
        self._number = 0
        self._format: NumberFormat = "decimal"
        self._sides: dict[int, tuple[Wording, Wording]] = {}
        self._recent: list[tuple[Wording, Wording]] = []
        """That of the last two pages, the later first."""

    def place(self, page: PageLayout) -> SectionPosition:
        field = next(iter(page_fields(page)), None)
        number = field.value if field else self._number + 1
        number_format = (field and field.format) or self._format
        is_renumbered = (number, number_format) != (self._number + 1, self._format)
        wording = wording_of(page.header, page), wording_of(page.footer, page)
        begins = is_renumbered or not self._takes(page, wording, number % 2)
        self._sides = {} if begins else {**self._sides, number % 2: wording}
        self._number, self._format = number, number_format
        self._recent = [wording, *self._recent[:1]]
        return SectionPosition(number, number_format, begins, is_renumbered)

    def _takes(self, page: PageLayout, wording: tuple[Wording, Wording], side: int) -> bool:
        if not self._recent or side in self._sides:
            return self._sides.get(side) == wording
        if wording == self._recent[0]:
            return True
        # Text that takes more or less room in Word would stand under another page's header.
        if page.starts_afresh or page.counters:
            return False
        is_after_title_page = not self._sides and all(
            set(earlier) <= set(own) for earlier, own in zip(self._recent[0], wording, strict=True)
        )
        return is_after_title_page or wording in self._recent


def _paragraphs(page: PageLayout) -> list[Paragraph]:
    return [it for it in page.blocks if isinstance(it, Paragraph)]


def _cut_before(page: PageLayout, earlier: list[PageLayout]) -> None:
    for paragraph in (paragraph for before in earlier for paragraph in _paragraphs(before)):
        if (rest := paragraph.next_part) and rest in page.blocks:
            paragraph.next_part, rest.is_continuation = None, False


def _ends_within(page: PageLayout, pages: list[PageLayout]) -> bool:
    """Whether every paragraph that begins on the page does."""
    begun = (it for it in _paragraphs(page) if it.next_part and not it.is_continuation)
    return all(any(part in each.blocks for each in pages) for it in begun for part in it.parts())
