import math
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Refusal
from lembar.base.files import InputFile
from lembar.base.measures import PAPERS
from lembar.base.messages import _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.office.cell_values import Convention
from lembar.office.sheets import (
    as_csv,
    as_xlsx,
    grids_of,
    notices_of_doubts,
    rows_of_table,
    stacked,
    texts_in,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.gaps import Gaps
from lembar.pdf.reading.layout import TableArea
from lembar.pdf.reading.reader import Reader
from lembar.pdf.syntax.objects import as_text

_SHOWN_ROWS = 200
_MOST_PROSE = 5000
"""In lines. They tell the language, and how numbers are written."""


class MendedPage(msgspec.Struct):
    """Its tables as the person wants them, in the place of those that are found."""

    page: Annotated[int, msgspec.Meta(ge=0)]
    tables: list[TableArea]


class Options(ConversionOptions):
    format: Annotated[
        Literal["xlsx", "csv"],
        Option(
            _("Format"),
            "xlsx has typed numbers and dates. csv has the values as they are printed.",
            choices={"xlsx": _("Excel"), "csv": _("CSV")},
        ),
    ] = "xlsx"
    sheets: Annotated[
        Literal["per_table", "one"],
        Option(
            _("Sheets"),
            "A sheet, or a CSV file, for each table; or all tables under one another.",
            choices={"per_table": _("One for each table"), "one": _("All tables on one")},
        ),
    ] = "per_table"
    areas: Annotated[
        dict[str, list[MendedPage]],
        Option(_("Tables that you marked"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)


@tool(
    title=_("PDF to Excel"),
    summary=_("Get the tables out, with numbers and dates that you can calculate with."),
    action=_("Convert to Excel"),
    how_to=(
        _("Add a PDF."),
        _("Look over the tables that were found. Draw any that is missing, and move column lines."),
        _("Press Convert to Excel and download the result."),
    ),
    keywords=_("xlsx, xls, csv, spreadsheet, table, tables, bank statement, data, convert"),
    icon="sheet",
    suffix=_("tables"),
    rank=2,
    exports=True,
    panel="tables",
)
async def pdf_to_excel(file: InputFile, options: Options, job: Job) -> AsyncIterator[Output]:
    """Save a PDF's tables, ruled or not, as an Excel or CSV file for the person to download. A
    table that runs over pages is one. The cells are never returned to you. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    reader, gaps = Reader(document), Gaps()
    mended = {it.page: _checked(it.tables) for it in options.areas.get(file.id, ())}
    pages, prose = gaps.watching(reader.pages(job.track(indices), mended)), list[str]()
    grids = grids_of(_noting_prose(pages, prose), reader.vocabulary)
    tell_of_gaps(gaps, options, job)
    if not grids:
        raise Refusal(
            "no_tables", _("No table was found. If there is one, draw a box around it on the page.")
        )
    grids = [stacked(grids)] if options.sheets == "one" else grids
    if options.format == "csv":
        for number, grid in enumerate(grids, 1):
            suffix = _("table-{number}", number=number).translated() if len(grids) > 1 else None
            yield Output(as_csv(grid), suffix, "csv")
        return
    for number, grid in enumerate(grids, 1):
        grid.name = _(
            "Table {number}, page {page}", number=number, page=int(grid.name)
        ).translated()
    tag = as_text(document.catalog.get("/Lang"))
    convention = Convention.of(texts_in(grids), prose, tag, _is_on_us_paper(document))
    for notice in notices_of_doubts(grids, convention):
        job.notify(notice)
    yield Output(as_xlsx(grids, convention), extension="xlsx")


def _noting_prose(pages: Iterable[PageLayout], prose: list[str]) -> Iterator[PageLayout]:
    for page in pages:
        if len(prose) < _MOST_PROSE:
            blocks = (it for it in page.in_order() if not isinstance(it, Table))
            prose += [line.text for block in blocks for line in block.lines]
        yield page


def _is_on_us_paper(document: Document) -> bool:
    view = PageView(document.pages[0])
    return round(min(view.width, view.height)) == PAPERS["letter"][0]


class PageQuestion(ToolOptions):
    page: Annotated[int, Option(_("Page"))]
    tables: Annotated[list[TableArea] | None, Option(_("Tables that you marked"))] = None


class ShownTable(msgspec.Struct):
    area: TableArea
    row_edges: list[float]
    """As shares of its height."""
    rows: list[list[str]]
    row_count: int


@query
def tables_on_page(document: Document, options: PageQuestion) -> list[ShownTable]:
    reader = Reader.of(document)
    page = reader.page(options.page, None if options.tables is None else _checked(options.tables))
    shown = []
    for table in page.tables():
        box = Box.from_edges(page.frame.to_viewport.rectangle(table.edges))
        area = TableArea(
            box,
            [(x - table.left) / table.width for x in table.xs[1:-1]],
            round(page.frame.degrees / 90) % 4,
        )
        rows = [[entry.text for entry in row] for row in rows_of_table(table, reader.vocabulary)]
        edges = [(y - table.top) / table.height for y in table.ys[1:-1]]
        shown.append(ShownTable(area, edges, rows[:_SHOWN_ROWS], len(rows)))
    return shown


def _checked(areas: list[TableArea]) -> list[TableArea]:
    for area in areas:
        if not (
            all(map(math.isfinite, area.box.edges)) and area.box.width > 0 and area.box.height > 0
        ):
            raise InvalidInput(_("An area is not on any page. Delete it and draw it again."))
    return areas
