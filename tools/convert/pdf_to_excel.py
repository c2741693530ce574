import math
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Division, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.office.spreadsheets import ambiguity_notices, as_csv, as_xlsx, stacked
from lembar.office.table_extraction import RunTables, TableExtraction
from lembar.office.table_review import PageReview, TableReview
from lembar.pdf.document.document import Document
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tables.areas import TableArea
from lembar.pdf.reading.tables.corrections import Marked, areas_to_read, mended_parts


class MendedPage(msgspec.Struct):
    """Its tables as the person wants them, in the place of those that are found. Their dividers
    hold on other pages too, and of two such pages the later in the list wins.
    """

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
    # What the person marked on one page holds on others, which are found in a first reading.
    divides=Division(lambda options: not any(options.areas.values())),
)
async def pdf_to_excel(file: InputFile, options: Options, job: Job) -> AsyncIterator[Output]:
    """Save a PDF's tables, ruled or not, as an Excel or CSV file for the person to download. A
    table that runs over pages is one. The cells are never returned to you. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    reading = _extraction(Reader(document), indices, _marked(options.areas.get(file.id, [])), job)
    grids = reading.grids
    tell_of_gaps(reading.gaps, options, job)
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
    for notice in ambiguity_notices(grids, reading.convention):
        job.notify(notice)
    yield Output(as_xlsx(grids, reading.convention), extension="xlsx")


def _extraction(reader: Reader, indices: list[int], marked: Marked, job: Job) -> TableExtraction:
    def tables_in(run: Sequence[int]) -> RunTables:
        return TableExtraction.of_run(reader, DocumentModel(reader, indices, job.track, run))

    if not marked:
        return TableExtraction.joining(reader, job.gather(indices, tables_in))
    found = TableExtraction(reader, job.track(indices))
    found.read()
    areas = areas_to_read(mended_parts(reader, found.shapes, marked), marked)
    mended = TableExtraction(reader, job.track(indices), areas)
    mended.read()
    return mended


class TablePageOptions(Options):
    page: Annotated[int, Option(_("Page"))] = 0


@query
def tables_on_page(document: Document, options: TablePageOptions) -> PageReview:
    assert document.file
    indices = tuple(options.pages.distinct(len(document.pages)))
    mended = msgspec.json.encode(options.areas.get(document.file.id, []))
    try:
        return _review(document, indices, mended).page(
            options.page, is_typed=options.format == "xlsx", is_stacked=options.sheets == "one"
        )
    except BaseException:
        # A reading that was broken off would pass for one that has come to its end.
        _review.cache_clear()
        _survey.cache_clear()
        raise


@lru_cache(maxsize=1)
def _review(document: Document, indices: tuple[int, ...], mended: bytes) -> TableReview:
    marked = _marked(msgspec.json.decode(mended, type=list[MendedPage]))
    return TableReview(_survey(document, indices), indices, marked)


@lru_cache(maxsize=1)
def _survey(document: Document, indices: tuple[int, ...]) -> TableExtraction:
    return TableExtraction(Reader(document), indices)


def _marked(pages: list[MendedPage]) -> Marked:
    for area in (area for page in pages for area in page.tables):
        if not (
            all(map(math.isfinite, area.box.edges)) and area.box.width > 0 and area.box.height > 0
        ):
            raise InvalidInput(_("An area is not on any page. Delete it and draw it again."))
    return {it.page: it.tables for it in pages}
