"""The tables of a document's pages, for its workbook and for the review of it."""

import math
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from lembar.base.measures import PAPERS
from lembar.base.ocr_languages import OcrLanguage
from lembar.office.cell_values import ValueConventions
from lembar.office.sheets.checking import TableCheck, checked
from lembar.office.sheets.joining import PageTables, TableJoiner, TablePartRows
from lembar.office.spreadsheets import texts_in
from lembar.pdf.document.geometry import PageView
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tables.corrections import Marked
from lembar.pdf.reading.tables.matching import TableShape, shapes_on
from lembar.pdf.syntax.objects import as_text

_MOST_PROSE = 5000
"""In lines. They tell the language, and how numbers are written."""


class Typing(NamedTuple):
    """What the person said of how cells become values."""

    decimal_mark: str | None = None
    languages: tuple[OcrLanguage, ...] = ()
    """In which scanned cells are read again. None are without any."""


class RunTables(NamedTuple):
    """What a run of pages adds. It is plain data, so it can go to another process."""

    pages: list[PageTables]
    prose: list[str]
    gaps: ExtractionWarnings


class TableExtraction:
    """It can stop after some pages, and go on later."""

    def __init__(self, reader: Reader, indices: Iterable[int], areas: Marked | None = None) -> None:
        self.reader, self.gaps = reader, ExtractionWarnings()
        self._joiner = TableJoiner()
        self.grids = self._joiner.grids
        self.shapes: dict[int, list[TableShape]] = {}
        """Of each page that has been read."""
        self.placed: dict[TableShape, TablePartRows] = {}
        self._prose: list[str] = []
        self._pages = self.gaps.watching(reader.pages(indices, areas))
        self._checks: tuple[Typing, list[TableCheck]] | None = None

    @classmethod
    def of_run(cls, reader: Reader, model: DocumentModel) -> RunTables:
        own = cls(reader, ())
        own.gaps = model.warnings
        return RunTables(list(map(own._tables_on, model.pages())), own._prose, model.warnings)

    @classmethod
    def joining(cls, reader: Reader, runs: Iterable[RunTables]) -> "TableExtraction":
        """It has no `shapes`, and so cannot be reviewed."""
        whole = cls(reader, ())
        for pages, prose, gaps in runs:
            for page in pages:
                whole._joiner.add(page)
            whole._prose += prose
            whole.gaps.extend(gaps)
        return whole

    def read(self, seconds: float = math.inf) -> bool:
        """Whether it came to the end in that time."""
        deadline = time.monotonic() + seconds
        for page in self._pages:
            shapes = self.shapes[page.index] = shapes_on(page)
            self.placed |= zip(shapes, self._joiner.add(self._tables_on(page)), strict=True)
            if time.monotonic() > deadline:
                return False
        return True

    async def checked(self, typing: Typing) -> list[TableCheck]:
        """Once all is read. It gives the grids their values and their marks."""
        if not self._checks or self._checks[0] != typing:
            convention = replace(self._convention, chosen_mark=typing.decimal_mark)
            document = self.reader.document
            self._checks = typing, await checked(self.grids, convention, document, typing.languages)
        return self._checks[1]

    @cached_property
    def _convention(self) -> ValueConventions:
        document = self.reader.document
        view = PageView(document.pages[0])
        is_on_us_paper = round(min(view.width, view.height)) == PAPERS["letter"][0]
        tag = as_text(document.catalog.get("/Lang"))
        prose = self._prose[:_MOST_PROSE]
        return ValueConventions.of(texts_in(self.grids), prose, tag, is_on_us_paper)

    def _tables_on(self, page: PageLayout) -> PageTables:
        if len(self._prose) < _MOST_PROSE:
            blocks = (it for it in page.in_order() if not isinstance(it, Table))
            self._prose += [line.text for block in blocks for line in block.lines]
        self.gaps.note_tables_only(page)
        file = self.reader.document.file
        tables = PageTables.of(page, file.id if file else "")
        if tables.has_restored_text:
            self.gaps.with_restored_text.append(page.index)
        return tables
