"""The tables of a document's pages, for its workbook and for the review of it."""

import math
import time
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from lembar.base.measures import PAPERS
from lembar.office.cell_values import ValueConventions
from lembar.office.spreadsheets import WorksheetCell, WorksheetTable, rows_of_table, texts_in
from lembar.pdf.document.geometry import PageView
from lembar.pdf.reading.accounting import missing_lines, parts_begun_in
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tables.corrections import Marked
from lembar.pdf.reading.tables.matching import TableShape, shapes_on
from lembar.pdf.reading.words import Line
from lembar.pdf.syntax.objects import as_text

_MOST_PROSE = 5000
"""In lines. They tell the language, and how numbers are written."""


class TablePartRows(NamedTuple):
    """Where one page's part of a table went."""

    grid: int
    rows: range


class RunTables(NamedTuple):
    """What a run of pages adds. It is plain data, so it can go to another process."""

    grids: list[WorksheetTable]
    starts_in_a_table: bool
    """Whether its first table goes on from the pages before."""
    prose: list[str]
    gaps: ExtractionWarnings


class TableExtraction:
    """It can stop after some pages, and go on later."""

    def __init__(self, reader: Reader, indices: Iterable[int], areas: Marked | None = None) -> None:
        self.reader, self.gaps = reader, ExtractionWarnings()
        self.grids: list[WorksheetTable] = []
        self.shapes: dict[int, list[TableShape]] = {}
        """Of each page that has been read."""
        self.placed: dict[TableShape, TablePartRows] = {}
        self._prose: list[str] = []
        self._pages = self.gaps.watching(reader.pages(indices, areas))

    @classmethod
    def of_run(cls, reader: Reader, model: DocumentModel) -> RunTables:
        own, starts_in_a_table = cls(reader, ()), False
        own.gaps = model.warnings
        for page in model.pages():
            if not own.grids:
                starts_in_a_table = any(it.is_continuation for it in list(page.tables())[:1])
            own._add(page)
        return RunTables(own.grids, starts_in_a_table, own._prose, model.warnings)

    @classmethod
    def joining(cls, reader: Reader, runs: Iterable[RunTables]) -> "TableExtraction":
        """It has no `shapes`, and so cannot be reviewed."""
        whole = cls(reader, ())
        for grids, starts_in_a_table, prose, gaps in runs:
            if goes_on := starts_in_a_table and bool(whole.grids):
                whole.grids[-1].rows += grids[0].rows
            whole.grids += grids[goes_on:]
            whole._prose += prose
            whole.gaps.extend(gaps)
        return whole

    def read(self, seconds: float = math.inf) -> bool:
        """Whether it came to the end in that time."""
        deadline = time.monotonic() + seconds
        for page in self._pages:
            self._add(page)
            if time.monotonic() > deadline:
                return False
        return True

    @cached_property
    def convention(self) -> ValueConventions:
        """Once all is read."""
        document = self.reader.document
        view = PageView(document.pages[0])
        is_on_us_paper = round(min(view.width, view.height)) == PAPERS["letter"][0]
        tag = as_text(document.catalog.get("/Lang"))
        prose = self._prose[:_MOST_PROSE]
        return ValueConventions.of(texts_in(self.grids), prose, tag, is_on_us_paper)

    def _add(self, page: PageLayout) -> None:
        if len(self._prose) < _MOST_PROSE:
            blocks = (it for it in page.in_order() if not isinstance(it, Table))
            self._prose += [line.text for block in blocks for line in block.lines]
        self.gaps.note_tables_only(page)
        self.shapes[page.index] = shapes_on(page)
        for table, shape in zip(page.tables(), self.shapes[page.index], strict=True):
            if not (table.is_continuation and self.grids):
                self.grids.append(
                    WorksheetTable(str(page.index + 1), header_rows=table.header_rows)
                )
            rows = self.grids[-1].rows
            start = len(rows)
            rows += rows_of_table(table, page.vocabulary)[table.repeated_rows :]
            if missing := _missing_from(rows[start:], table):
                rows += [
                    [WorksheetCell(line.text)] + [WorksheetCell()] * (len(table.xs) - 2)
                    for line in missing
                ]
                self.gaps.with_restored_text.append(page.index)
            self.placed[shape] = TablePartRows(len(self.grids) - 1, range(start, len(rows)))


def _missing_from(rows: list[list[WorksheetCell]], table: Table) -> list[Line]:
    return missing_lines(parts_begun_in(table), (cell.text for row in rows for cell in row))
