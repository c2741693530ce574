"""Pages as one text without page breaks: what stands once, in what order, and what joins what."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lembar.pdf.reading.accounting import notes_called_in, uncalled_notes
from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph, Table
from lembar.pdf.reading.page_numbers import around_numerals, is_page_number

Wording = tuple[str, ...]
"""Running text, in the pieces between which the page's number stands."""


class Entry(NamedTuple):
    block: Block
    depth: int = 0
    """Of a list item, from 1. It is at most one more than that of the item before."""
    joins: bool = False
    """It is a further item of the list just before it, further rows of the table, or a new line."""


@dataclass(eq=False)
class ContinuousPage:
    layout: PageLayout
    entries: list[Entry]
    """What begins on it. Running text is there if it is new, and the page's number never."""
    notes: dict[Paragraph, str]
    """The footnotes that the entries call, with labels that no other page has."""


class _Margins(NamedTuple):
    """What the following pages need to know of a page's running text."""

    wordings: set[Wording]
    numbers: set[int]


def continuous_pages(pages: Iterable[PageLayout]) -> Iterator[ContinuousPage]:
    earlier: list[_Margins] = []
    ending: Entry | None = None
    for page in pages:
        blocks = _blocks_begun_on(page, earlier)
        notes = notes_called_in(blocks)
        yield ContinuousPage(page, _entries(blocks, ending), _labels(notes, page))
        earlier = [_margins_of(page), *earlier[:1]]
        # Worked out from this page alone, so that the next depends on no page before it.
        ending = _entries(blocks, None)[-1] if blocks and not notes else None


def _blocks_begun_on(page: PageLayout, earlier: Sequence[_Margins]) -> list[Block]:
    new = _new_running_text(page, earlier)
    blocks = [
        *(it for it in new if it in page.header),
        *page.blocks,
        *uncalled_notes(page),
        *(it for it in new if it not in page.header),
    ]
    return [it for it in blocks if not (isinstance(it, Paragraph) and it.is_continuation)]


def _entries(blocks: Sequence[Block], before: Entry | None) -> list[Entry]:
    entries: list[Entry] = []
    for block in blocks:
        if isinstance(block, Table):
            follows_table = before is not None and isinstance(before.block, Table)
            entry = Entry(block, joins=block.is_continuation and follows_table)
        elif isinstance(block, Paragraph) and block.role == "item" and block.marker:
            depth = before.depth if before else 0
            entry = Entry(block, max(min(block.level, depth + 1), 1), joins=depth > 0)
        elif isinstance(block, Paragraph) and entries and _follows_line_break(block, entries[-1]):
            entry = Entry(block, entries[-1].depth, joins=True)
        else:
            entry = Entry(block)
        entries.append(before := entry)
    return entries


def _follows_line_break(paragraph: Paragraph, before: Entry) -> bool:
    is_after_text = isinstance(before.block, Paragraph) and before.block.role in ("body", "item")
    return paragraph.follows_line_break and paragraph.role == "body" and is_after_text


def _labels(notes: Sequence[Paragraph], page: PageLayout) -> dict[Paragraph, str]:
    """The page's number, and the note's own where it has one."""
    marks = [it.marker.text if it.marker else "" for it in notes]
    if len(set(filter(str.isdecimal, marks))) < len(notes):
        marks = [str(number) for number in range(1, len(notes) + 1)]
    return {note: f"{page.index + 1}-{mark}" for note, mark in zip(notes, marks, strict=True)}


def _new_running_text(page: PageLayout, earlier: Sequence[_Margins]) -> list[Paragraph]:
    """`earlier` begins with the page before. Facing pages repeat the one before that."""
    may_face = bool(earlier) and page.number is not None and page.number - 1 in earlier[0].numbers
    compared = [] if page.starts_afresh else earlier[: 2 if may_face else 1]
    known = {wording for it in compared for wording in it.wordings}
    wordings = {it: around_numerals(it.lines, page.numbers) for it in _running_text(page)}
    return [
        it
        for it, wording in wordings.items()
        if wording not in known and not (len(wording) > 1 and is_page_number(it.text))
    ]


def _margins_of(page: PageLayout) -> _Margins:
    """A counter may prove to be the page's number only later, so it is taken in both ways."""
    rising = [*page.numbers, *page.counters]
    choices = [page.numbers, rising] if page.counters else [page.numbers]
    wordings = {around_numerals(it.lines, some) for it in _running_text(page) for some in choices}
    return _Margins(wordings, {it.value for it in rising})


def _running_text(page: PageLayout) -> list[Paragraph]:
    return [*page.header, *page.footer, *(it for aside in page.asides for it in aside.paragraphs)]
