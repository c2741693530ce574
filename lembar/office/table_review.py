"""One page's tables as the person looks them over, with the cells that the workbook will hold."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Literal

import msgspec

from lembar.base.page_ranges import describe_pages
from lembar.office.cell_values import Ambiguity, ParsedCell
from lembar.office.spreadsheets import WorksheetCell, rows_of_table
from lembar.office.table_extraction import TableExtraction, Typing
from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tables.areas import TableArea, area_of, tilt_of
from lembar.pdf.reading.tables.corrections import (
    Marked,
    TablePart,
    areas_to_read,
    at_area,
    mended_parts,
)
from lembar.pdf.reading.tables.matching import TableShape, shapes_on

_SECONDS_FOR_NEW_PAGES = 0.8
"""Then the panel is answered, and asks again."""
_MOST_MISMATCHES = 100

Sheets = Literal["per_table", "one", "combined"]


class ShownCell(msgspec.Struct):
    text: str
    kind: Literal["text", "number", "date", "doubt"] = "text"
    """A doubt is a number or a date that stays text."""
    row_span: int = 1
    column_span: int = 1
    mismatch: int | None = None
    """Its place among the review's `mismatches`."""


class ShownMismatch(msgspec.Struct):
    """A cell that does not add up."""

    page: int
    table: int
    """Among that page's."""
    text: str
    """As it is printed."""
    place: Box
    """In shares of its table's width and height."""


class ShownRow(msgspec.Struct):
    number: int | None
    """In its sheet, from 1. It is not known until all the pages are read, nor among other files."""
    cells: list[ShownCell | None]
    """None where a merged cell covers the place."""
    is_heading: bool


class ShownTable(msgspec.Struct, kw_only=True):
    area: TableArea
    is_mended: bool
    """Whether its column lines are the person's, from this page or another."""
    mends: list[tuple[int, int]]
    widened_on: list[int]
    """Both are as in `TablePart`."""
    pages: str
    """Those that share its column lines, as people write them."""
    page_count: int
    tilt: float = 0
    row_edges: list[float] = []
    """As shares of its height."""
    rows: list[ShownRow] = []
    """The heading of the whole table, and the rows from this page."""
    row_count: int = 0
    """Of the whole table."""


class PageReview(msgspec.Struct):
    page: int
    tables: list[ShownTable]
    is_chosen: bool = True
    share_read: float = 1
    """While it is under 1 the panel asks again, and the cells are only as they are printed."""
    mismatches: list[ShownMismatch] = []
    """Of the whole file."""


class TableReview:
    """Of one set of mends. It reads as the job does, a few pages to a question."""

    def __init__(
        self,
        survey: TableExtraction,
        indices: Sequence[int],
        marked: Marked,
        elsewhere: Sequence[TableArea],
    ) -> None:
        self._elsewhere = elsewhere
        self._survey, self._indices, self._marked = survey, indices, marked
        self._reader: Reader = survey.reader
        self._reading = survey
        self._parts: dict[int, list[TablePart]] | None = None
        self._areas = marked
        self._shown: PageLayout | None = None
        self._mismatches: dict[tuple[int, int, int], ShownMismatch] = {}
        """By the grid, the row and the column."""

    async def page(self, index: int, typing: Typing, is_typed: bool, sheets: Sheets) -> PageReview:
        if index not in self._indices:
            return PageReview(index, [], False, 1, list(self._mismatches.values()))
        is_whole = self._read_on()
        share = 1 if is_whole else len(self._reading.shapes) / (len(self._indices) + 1)
        if is_whole:
            await self._reading.checked(typing)
            self._mismatches = dict(islice(self._find_mismatches(), _MOST_MISMATCHES))
        if self._parts is None and (self._marked or self._elsewhere) and index not in self._marked:
            return PageReview(index, [], share_read=share)  # A mend may yet prove to cover it.
        if not self._shown or self._shown.index != index:
            self._shown = self._reader.page(index, self._areas.get(index))
        shapes = shapes_on(self._shown)
        shown = []
        for part in self._parts_on(index, shapes):
            table = ShownTable(
                area=part.area,
                is_mended=part.area.dividers is not None,
                mends=part.mends,
                widened_on=part.widened_on,
                pages=describe_pages(part.pages).text,
                page_count=len(part.pages),
            )
            if shape := at_area(part.area, shapes):
                at = shapes.index(shape)
                self._add_lines(table, self._shown, at)
                if is_whole:
                    self._add_cells(table, self._reading.shapes[index][at], is_typed, sheets)
            shown.append(table)
        return PageReview(index, shown, True, share, list(self._mismatches.values()))

    def _find_mismatches(self) -> Iterator[tuple[tuple[int, int, int], ShownMismatch]]:
        assert self._parts is not None
        for index, shapes in self._reading.shapes.items():
            for number, part in enumerate(self._parts[index]):
                if not (shape := at_area(part.area, shapes)):
                    continue
                (at, rows), whole = self._reading.placed[shape], shape.extent
                grid = self._reading.grids[at]
                for y, x in sorted(grid.marked):
                    if y in rows and grid.origins[y].page == index:
                        left, top, right, bottom = grid.origins[y].edges_of(x)
                        place = Box(
                            (left - whole.left) / whole.width,
                            (top - whole.top) / whole.height,
                            (right - left) / whole.width,
                            (bottom - top) / whole.height,
                        )
                        yield (at, y, x), ShownMismatch(index, number, grid.rows[y][x].text, place)

    def _read_on(self) -> bool:
        if self._parts is None:
            if not self._survey.read(_SECONDS_FOR_NEW_PAGES):
                return False
            self._parts = mended_parts(
                self._reader, self._survey.shapes, self._marked, self._elsewhere
            )
            self._areas, self._shown = areas_to_read(self._parts, self._marked), None
            if self._areas:
                self._reading = TableExtraction(self._reader, self._indices, self._areas)
        return self._reading.read(_SECONDS_FOR_NEW_PAGES)

    def _parts_on(self, index: int, shapes: list[TableShape]) -> list[TablePart]:
        if self._parts is not None:
            return self._parts[index]
        found = [area_of(it.extent, None, it.frame) for it in shapes]
        return [TablePart(area, [index]) for area in self._marked.get(index, found)]

    def _add_lines(self, shown: ShownTable, page: PageLayout, at: int) -> None:
        table = page.tables()[at]
        area = area_of(table, table.xs[1:-1], page.frame)
        area.layout = shown.area.layout
        shown.area, shown.tilt = area, tilt_of(page.frame)
        shown.row_edges = [(y - table.top) / table.height for y in table.ys[1:-1]]
        rows = rows_of_table(table, page.vocabulary)
        shown.rows = [
            ShownRow(None, cells, y < table.header_rows) for y, cells in enumerate(_cells(rows))
        ]

    def _add_cells(
        self, shown: ShownTable, shape: TableShape, is_typed: bool, sheets: Sheets
    ) -> None:
        at, own = self._reading.placed[shape]
        grids = self._reading.grids
        grid = grids[at]
        ys = sorted({*range(grid.header_rows), *own})
        values = [grid.values[y] for y in ys] if is_typed and grid.values else None
        rows_above = sum(len(earlier.rows) + 1 for earlier in grids[:at]) if sheets == "one" else 0
        first = rows_above + 1
        shown.row_count = len(grid.rows)
        shown.rows = [
            ShownRow(None if sheets == "combined" else first + y, cells, y < grid.header_rows)
            for y, cells in zip(ys, _cells([grid.rows[y] for y in ys], values), strict=True)
        ]
        for number, (grid_at, y, x) in enumerate(self._mismatches):
            if grid_at == at and y in own and (cell := shown.rows[ys.index(y)].cells[x]):
                cell.mismatch = number


def _cells(
    rows: list[list[WorksheetCell]], values: list[list[ParsedCell]] | None = None
) -> list[list[ShownCell | None]]:
    covered = {
        (y + down, x + along)
        for y, row in enumerate(rows)
        for x, entry in enumerate(row)
        for down in range(entry.row_span)
        for along in range(entry.column_span)
        if down or along
    }
    return [
        [
            None if (y, x) in covered else _cell(entry, values[y][x] if values else None)
            for x, entry in enumerate(row)
        ]
        for y, row in enumerate(rows)
    ]


def _cell(entry: WorksheetCell, value: ParsedCell) -> ShownCell:
    from lembar.office.number_formats import format_date_or_time, format_number

    cell = ShownCell(entry.text, "text", entry.row_span, entry.column_span)
    if isinstance(value, Ambiguity):
        cell.kind = "doubt"
    elif value and isinstance(value.value, datetime):
        cell.kind, cell.text = (
            "date",
            format_date_or_time(value.value, value.number_format) or entry.text,
        )
    elif value and not isinstance(value.value, datetime):
        cell.kind, cell.text = "number", format_number(float(value.value), value.number_format)
    return cell
