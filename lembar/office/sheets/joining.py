"""Joins the parts of tables that run over pages.

The page model links a part that opens its page. A statement's may also stand under the letterhead,
have a heading that OCR misread, or lack both the heading and a column that is empty on that page.
"""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from lembar.office.sheets import labels
from lembar.office.sheets.headings import Heading, have_same_kinds, likeness
from lembar.office.spreadsheets import RowOrigin, WorksheetCell, WorksheetTable, rows_of_table
from lembar.office.values.printed import folded
from lembar.pdf.reading.accounting import missing_lines, parts_begun_in
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.page_numbers import is_page_number

_FEWEST_COLUMNS = 3
"""Without a heading, fewer are too like any list of labels and values."""
_FULL_PAGE = 0.7
"""Of its height. A table that ends lower may have been cut off, whatever small print follows."""
_LEAST_LIKENESS = 0.85
"""Of a letterhead's line on two scanned pages."""
_PAGE_NUMBER = re.compile(
    r"\b(?:page|seite|halaman|hal|pagina|blad|blatt|sheet)\W*(\d+)(?: ?(?:/|[a-z]{2,4}) ?\d+)?"
)
_DIGITS = re.compile(r"\d+")


class PlacedText(NamedTuple):
    middle: float
    """Of its height on the page."""
    text: str


class PlacedWord(NamedTuple):
    row: int
    column: int
    centre: float
    text: str
    """With the space or the line break before it."""


@dataclass
class PagePart:
    table: WorksheetTable
    """Without the rows that only repeat a heading."""
    xs: list[float]
    top: float
    bottom: float
    is_continuation: bool
    words: list[PlacedWord] = field(default_factory=list)
    """Only if it may have to be set in another part's columns."""


@dataclass
class PageTables:
    """It is plain data, so it can go to another process."""

    index: int
    number: int | None
    height: float
    is_scanned: bool
    parts: list[PagePart]
    texts: list[PlacedText]
    """All its lines, but those of its tallest table."""
    has_restored_text: bool = False

    @classmethod
    def of(cls, page: PageLayout, file_id: str) -> "PageTables":
        tables = page.tables()
        tallest = max(tables, key=lambda it: it.height, default=None)
        blocks = (*page.header, *page.blocks, *page.footnotes, *page.footer) if tables else ()
        texts = [
            PlacedText(line.centre_y, line.text)
            for block in blocks
            if block is not tallest
            for line in block.lines
        ]
        own = cls(page.index, page.number, page.frame.page.height, page.is_recognised, [], texts)
        own.parts = [own._part_of(it, page, file_id) for it in tables]
        return own

    def _part_of(self, table: Table, page: PageLayout, file_id: str) -> PagePart:
        rows = rows_of_table(table, page.vocabulary)[table.repeated_rows :]
        ys, matrix = table.ys[table.repeated_rows :], page.frame.to_viewport
        origins = {
            y: RowOrigin(file_id, page.index, table.xs, ys[y], ys[y + 1], matrix, self.is_scanned)
            for y in range(len(rows))
        }
        missing = missing_lines(parts_begun_in(table), (it.text for row in rows for it in row))
        rows += [
            [WorksheetCell(it.text)] + [WorksheetCell()] * (len(table.xs) - 2) for it in missing
        ]
        self.has_restored_text |= bool(missing)
        header_rows = table.header_rows - table.repeated_rows
        grid = WorksheetTable(str(page.index + 1), rows, header_rows, origins=origins)
        part = PagePart(grid, table.xs, table.top, table.bottom, table.is_continuation)
        if page.index and not (table.is_continuation or missing or Heading.of(grid).names):
            part.words = [
                PlacedWord(
                    cell.rows.start,
                    cell.columns.start,
                    word.centre_x,
                    (" " * word.follows_space if at else "\n") + word.plain,
                )
                for cell in table.cells
                for line in cell.lines
                for at, word in enumerate(line.words)
            ]
        return part


class TablePartRows(NamedTuple):
    """Where one page's part of a table went."""

    grid: int
    rows: range


class TableJoiner:
    """It is shown the pages in their order."""

    def __init__(self) -> None:
        self.grids: list[WorksheetTable] = []
        self._before: PageTables | None = None
        self._placed: list[TablePartRows] = []

    def add(self, page: PageTables) -> list[TablePartRows]:
        before = self._before if self._before and self._before.index + 1 == page.index else None
        earlier = list(zip(before.parts, self._placed, strict=True)) if before else []
        placed: dict[int, TablePartRows] = {}
        for at, part in enumerate(page.parts if before else ()):
            assert before
            for last, (grid, _rows) in reversed(earlier):
                if (start := self._first_new_row(part, page, last, before, grid)) is not None:
                    rows = range(start, len(part.table.rows))
                    placed[at] = TablePartRows(grid, self.grids[grid].take(part.table, rows))
                    break
            if placed:
                placed |= _letterhead_tables(page.parts[:at], earlier)
                break
        for at, part in enumerate(page.parts):
            if at not in placed:
                grid_rows = WorksheetTable(part.table.name, header_rows=part.table.header_rows)
                self.grids.append(grid_rows)
                placed[at] = TablePartRows(len(self.grids) - 1, grid_rows.take(part.table))
        self._before, self._placed = page, [placed[at] for at in range(len(page.parts))]
        return self._placed

    def _first_new_row(
        self, part: PagePart, page: PageTables, last: PagePart, before: PageTables, at: int
    ) -> int | None:
        """None unless the part goes on from `last`, which is in the grid with that number."""
        if not part.is_continuation and not _only_stationery_between(last, before, part, page):
            return None
        grid = self.grids[at]
        heading, own = Heading.of(grid), Heading.of(part.table)
        if own.matches(heading):
            has_title = any(
                it.text and not _is_repeated(it.text, _titles_of(grid, heading), page)
                for row in part.table.rows[: own.rows.start]
                for it in row
            )
            return (0 if part.is_continuation else None) if has_title else own.rows.stop
        if part.is_continuation:
            return 0
        if not (part.words and len(heading.names) >= _FEWEST_COLUMNS):
            return None
        rows = _in_columns(part, last.xs)
        if not rows or not have_same_kinds(grid.rows[heading.rows.stop :], rows):
            return None
        part.table.rows, part.xs = rows, last.xs
        part.table.origins = {y: it._replace(xs=last.xs) for y, it in part.table.origins.items()}
        return 0


def _titles_of(grid: WorksheetTable, heading: Heading) -> list[str]:
    return [_bare(it.text) for row in grid.rows[: heading.rows.start] for it in row]


def _letterhead_tables(
    above: list[PagePart], earlier: list[tuple[PagePart, TablePartRows]]
) -> dict[int, TablePartRows]:
    """One that the page before had too is given once."""
    return {
        at: place
        for at, part in enumerate(above)
        for other, place in earlier
        if other.table.rows == part.table.rows
    }


def _only_stationery_between(
    last: PagePart, before: PageTables, part: PagePart, page: PageTables
) -> bool:
    """The next invoice has another number or name in its letterhead, and a new table a title."""
    numbers = {number for it in page.texts for number in _PAGE_NUMBER.findall(folded(it.text))}
    if numbers == {"1"} or (page.number is not None and page.number <= (before.number or 1)):
        return False
    if any(
        it.top >= last.bottom and it.bottom - it.top > last.bottom - last.top for it in before.parts
    ):
        return False
    if any(it is not part and it.top < part.bottom and it.bottom > part.top for it in page.parts):
        return False
    if any(it.bottom <= part.top and it.bottom - it.top > page.height / 3 for it in page.parts):
        return False
    printed = [_bare(it.text) for it in before.texts if not last.top < it.middle < last.bottom]
    if not all(_is_repeated(it.text, printed, page) for it in page.texts if it.middle < part.top):
        return False
    if last.bottom > _FULL_PAGE * before.height:
        return True
    printed = [_bare(it.text) for it in page.texts]
    below = (it.text for it in before.texts if it.middle > last.bottom)
    return all(_is_repeated(it, printed, page) for it in below)


def _is_repeated(text: str, printed: list[str], page: PageTables) -> bool:
    """Or only says which page this is, or that the table goes on."""
    bare = _bare(text)
    if not any(map(str.isalnum, bare)) or bare in printed:
        return True
    # A later page's letterhead may be shorter, but one word is more likely a title.
    if " " in bare and any(f" {bare} " in f" {it} " for it in printed):
        return True
    digits = _DIGITS.findall(bare)
    if is_page_number(text) and digits and digits[0] in (str(page.index), str(page.index + 1)):
        return True
    if labels.CONTINUED.search(bare) or labels.CARRIED.search(bare):
        return True
    return page.is_scanned and any(
        _DIGITS.findall(it) == digits and likeness(bare, it) >= _LEAST_LIKENESS for it in printed
    )


def _bare(text: str) -> str:
    return " ".join(_PAGE_NUMBER.sub(" ", folded(text)).split())


def _in_columns(part: PagePart, xs: list[float]) -> list[list[WorksheetCell]] | None:
    """None if that would run two of its own cells together, or leave most columns empty."""
    cells: dict[tuple[int, int], list[PlacedWord]] = {}
    for word in part.words:
        cells.setdefault((word.row, bisect_right(xs[1:-1], word.centre)), []).append(word)
    if any(it.column != words[0].column for words in cells.values() for it in words):
        return None
    if len({x for _y, x in cells}) < max(_FEWEST_COLUMNS, len(xs) / 2):
        return None
    rows = [[WorksheetCell()] * (len(xs) - 1) for _row in part.table.rows]
    pieces = Counter((y, words[0].column) for (y, _x), words in cells.items())
    for (y, x), words in cells.items():
        cell = part.table.rows[y][words[0].column]
        is_whole = pieces[y, words[0].column] == 1
        text = cell.text if is_whole else "".join(it.text for it in words).strip()
        rows[y][x] = cell._replace(text=text, column_span=1)
    return rows
