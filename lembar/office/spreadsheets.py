"""Tables as spreadsheets. A document's text stays text in them, whatever it looks like."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from lembar.base.errors import Notice, TooLarge
from lembar.base.messages import Message, _
from lembar.office.cell_values import Ambiguity, ParsedCell, ValueConventions, values_of
from lembar.office.package import hex_colour
from lembar.office.values.amounts import amount_in
from lembar.office.values.printed import FormattedValue
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.blocks import Cell, Table
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.spans import text_of_cell

_LIKE_A_FORMULA = re.compile(r"\s*(?:[=@]|[+-].*[^\d\s.,%()+\-–/])", re.DOTALL)
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\']")
_NARROWEST_TEXT, _WIDEST_COLUMN, _COLUMN_PADDING = 4, 60, 2
_LONGEST_UNWRAPPED = 52
"""In characters."""
_CHARACTER_WIDTH = 1.1
"""In the widths of a digit, which are a column's unit."""
_LONGEST_TEXT, _LONGEST_SHEET_NAME = 32767, 31
"""Excel's own limits."""
_TOO_LONG_FOR_TEXT_FORMAT = 255
"""Excel may show a longer cell whose format is `@` as a row of hashes."""
_MOST_FROZEN_ROWS = 3
_MOST_NAMED = 10
_MARK_COLOURS = ("9C0006", "FFC7CE")
"""Those of Excel's own style "Bad"."""

Place = tuple[int, int]
"""A cell's row and column, from 0."""


class WorksheetCell(NamedTuple):
    text: str = ""
    row_span: int = 1
    column_span: int = 1
    is_bold: bool = False
    colours: tuple[str, str] | None = None
    """Of the text and of the shading behind it."""
    is_text: bool = False
    """Whether it stays text even if it is a number."""


class RowOrigin(NamedTuple):
    """Where a row is printed. Places are in its page's frame."""

    file_id: str
    page: int
    xs: list[float]
    top: float
    bottom: float
    to_viewport: Matrix
    is_scanned: bool

    def edges_of(self, column: int) -> tuple[float, float, float, float]:
        return self.xs[column], self.top, self.xs[column + 1], self.bottom


@dataclass
class WorksheetTable:
    """A table with all its continuations. Places that a merged cell covers are empty."""

    name: str
    rows: list[list[WorksheetCell]] = field(default_factory=list)
    header_rows: int = 0
    values: list[list[ParsedCell]] | None = None
    """Of its cells, once they are settled."""
    origins: dict[int, RowOrigin] = field(default_factory=dict)
    marked: set[Place] = field(default_factory=set)
    """The cells that do not add up."""

    def take(self, other: "WorksheetTable", rows: range | None = None) -> range:
        """Adds those rows of the other, or all, and gives their new numbers."""
        rows = range(len(other.rows)) if rows is None else rows
        shift = len(self.rows) - rows.start
        self.rows += other.rows[rows.start : rows.stop]
        if self.values is not None and other.values is not None:
            self.values += other.values[rows.start : rows.stop]
        self.origins |= {y + shift: other.origins[y] for y in rows if y in other.origins}
        self.marked |= {(y + shift, x) for y, x in other.marked if y in rows}
        return range(rows.start + shift, rows.stop + shift)


def rows_of_table(table: Table, vocabulary: Vocabulary) -> list[list[WorksheetCell]]:
    rows = [[WorksheetCell()] * (len(table.xs) - 1) for _top in table.ys[1:]]
    for cell in table.cells:
        rows[cell.rows.start][cell.columns.start] = _entry(cell, vocabulary)
    return rows


def stacked(grids: Sequence[WorksheetTable]) -> WorksheetTable:
    """One under another, with an empty row between. Their values are settled."""
    whole = WorksheetTable(grids[0].name, [], grids[0].header_rows if len(grids) == 1 else 0, [])
    for grid in grids:
        if whole.rows:
            whole.take(WorksheetTable("", [[]], values=[[]]))
        whole.take(grid)
    return whole


def texts_in(grids: Iterable[WorksheetTable]) -> Iterator[str]:
    return (entry.text for grid in grids for row in grid.rows for entry in row if entry.text)


def as_csv(grid: WorksheetTable) -> bytes:
    """Values as they are printed. An apostrophe keeps one from being run as a formula."""
    file, width = io.StringIO(), max(map(len, grid.rows))
    csv.writer(file).writerows(
        [f"'{it.text}" if _may_run(it.text) else it.text for it in row] + [""] * (width - len(row))
        for row in grid.rows
    )
    return file.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(grids: Sequence[WorksheetTable], convention: ValueConventions) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        style = cache(lambda *settings: workbook.add_format(dict(settings)))
        for grid in grids:
            sheet = workbook.add_worksheet(_NOT_IN_A_NAME.sub(" ", grid.name)[:_LONGEST_SHEET_NAME])
            _fill(sheet, grid, convention, style)
    return file.getvalue()


def ambiguity_notices(
    grids: Sequence[WorksheetTable], convention: ValueConventions
) -> Iterator[Notice]:
    """About the numbers and dates that `as_xlsx` leaves as text."""
    places: dict[Ambiguity, list[str]] = {}
    for grid in grids:
        for y, row in enumerate(values_in(grid, convention)):
            for x, value in enumerate(row):
                if isinstance(value, Ambiguity):
                    places.setdefault(value, []).append(_address(grid, (y, x)))
    messages = {
        Ambiguity.DATE: _(
            "Dates such as 03/04/2026 stay text: nothing in the tables tells whether the day or "
            "the month comes first."
        ),
        Ambiguity.NUMBER: _(
            "Some numbers stay text, as nothing in the document settles their value: 1.250 may be "
            "over a thousand or under two, and CR may be a plus or a minus. Check those cells."
        ),
    }
    for doubt, cells in places.items():
        yield Notice(doubt.value, messages[doubt], _listed(cells))


def mismatch_notices(grids: Sequence[WorksheetTable]) -> dict[str, Notice]:
    """About the marked cells, by the id of the file that they are from."""
    places: dict[str, list[str]] = {}
    for grid in grids:
        for y, x in sorted(grid.marked):
            places.setdefault(grid.origins[y].file_id, []).append(_address(grid, (y, x)))
    message = _(
        "A balance or a total does not agree with its rows. No figure was changed: check these "
        "cells against the page."
    )
    return {id: Notice("balance_mismatch", message, _listed(it)) for id, it in places.items()}


def _address(grid: WorksheetTable, place: Place) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return f"{grid.name}: {xl_rowcol_to_cell(*place)}"


def _listed(cells: list[str]) -> Message:
    named = [*cells[:_MOST_NAMED], "…"] if len(cells) > _MOST_NAMED else cells
    return _("Cells: {cells}", cells="; ".join(named))


def _may_run(text: str) -> bool:
    return bool(_LIKE_A_FORMULA.match(text)) and not amount_in(text)


def values_in(grid: WorksheetTable, convention: ValueConventions) -> list[list[ParsedCell]]:
    """Tables that are stacked on one sheet are each weighed by themselves."""
    if grid.values is not None:
        return grid.values
    values: list[list[ParsedCell]] = []
    for _is_table, group in groupby(grid.rows, bool):
        rows = list(group)
        texts = [[it.text for it in row] for row in rows]
        for x, entry in enumerate(rows[0]):
            texts[0][x : x + entry.column_span] = [texts[0][x]] * entry.column_span
        for row, found in zip(rows, values_of(texts, convention), strict=True):
            pairs = zip(row, found, strict=False)
            values.append([value if it.text and not it.is_text else None for it, value in pairs])
    return values


def _entry(cell: Cell, vocabulary: Vocabulary) -> WorksheetCell:
    colours = None
    if ground := (cell.lines and cell.lines[0].words[0].ground) or cell.shading:
        ink = cell.lines[0].words[0].text_run.colour if cell.lines else (0, 0, 0)
        colours = hex_colour(ink), hex_colour(ground)
    is_bold = bool(cell.lines) and all(line.is_bold for line in cell.lines)
    return WorksheetCell(
        text_of_cell(cell, vocabulary), len(cell.rows), len(cell.columns), is_bold, colours
    )


def _fill(sheet: Any, grid: WorksheetTable, convention: ValueConventions, style: Any) -> None:
    widths: dict[int, int] = {}
    for y, (row, values) in enumerate(zip(grid.rows, values_in(grid, convention), strict=True)):
        for x, (entry, value) in enumerate(zip(row, values, strict=True)):
            typed = value if isinstance(value, FormattedValue) else None
            shown = entry._replace(colours=_MARK_COLOURS) if (y, x) in grid.marked else entry
            cell_format = style(*_format_properties(shown, typed))
            if entry.row_span * entry.column_span > 1:
                sheet.merge_range(
                    y, x, y + entry.row_span - 1, x + entry.column_span - 1, "", cell_format
                )
            _write(sheet, y, x, shown, typed, cell_format)
            if entry.column_span == 1:
                widths[x] = max(
                    [widths.get(x, _NARROWEST_TEXT), *map(len, entry.text.splitlines())]
                )
    for y, x in sorted(grid.marked):
        sheet.write_comment(
            y, x, _("This does not add up. Check it against the page.").translated()
        )
    for x, width in widths.items():
        sheet.set_column(x, x, min(width * _CHARACTER_WIDTH + _COLUMN_PADDING, _WIDEST_COLUMN))
    if 0 < grid.header_rows <= _MOST_FROZEN_ROWS:
        sheet.freeze_panes(grid.header_rows, 0)


def _write(
    sheet: Any, y: int, x: int, entry: WorksheetCell, typed: FormattedValue | None, cell_format: Any
) -> None:
    if typed and isinstance(typed.value, datetime):
        sheet.write_datetime(y, x, typed.value, cell_format)
    elif typed:
        sheet.write_number(y, x, typed.value, cell_format)
    elif len(entry.text) > _LONGEST_TEXT:
        raise TooLarge(
            _(
                "A cell holds over {count} characters, which is more than Excel takes. Choose CSV.",
                count=_LONGEST_TEXT,
            )
        )
    elif entry.text:
        # XlsxWriter takes a string in these tags for markup of its own.
        text = f"{entry.text} " if entry.text.startswith("<r>") else entry.text
        sheet.write_string(y, x, text[:_LONGEST_TEXT], cell_format)
    elif entry.colours:
        sheet.write_blank(y, x, None, cell_format)


def _format_properties(
    entry: WorksheetCell, typed: FormattedValue | None
) -> Iterator[tuple[str, object]]:
    text_format = "@" if len(entry.text) < _TOO_LONG_FOR_TEXT_FORMAT else "General"
    yield "num_format", typed.number_format if typed else text_format
    yield "valign", "top"
    if entry.is_bold:
        yield "bold", True
    if "\n" in entry.text or len(entry.text) > _LONGEST_UNWRAPPED:
        yield "text_wrap", True
    if entry.colours:
        yield from zip(("font_color", "bg_color"), (f"#{it}" for it in entry.colours), strict=True)
