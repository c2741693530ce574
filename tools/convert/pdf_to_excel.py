import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Combination, Division, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.office.cell_values import ValueConventions
from lembar.office.sheets.combining import SourceTable, combined
from lembar.office.spreadsheets import (
    WorksheetTable,
    ambiguity_notices,
    as_csv,
    as_xlsx,
    mismatch_notices,
    stacked,
)
from lembar.office.table_extraction import RunTables, TableExtraction, Typing
from lembar.office.table_review import PageReview, Sheets, TableReview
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
        Sheets,
        Option(
            _("Sheets"),
            "A sheet or CSV file for each table; all under one another; or combined: one file of "
            "all the PDFs, in which tables with the same columns are one.",
            choices={
                "per_table": _("One for each table"),
                "one": _("All tables on one"),
                "combined": _("Combine all files"),
            },
        ),
    ] = "per_table"
    number_format: Annotated[
        Literal["auto", "decimal_point", "decimal_comma"],
        Option(
            _("Number format"),
            "How to read a number such as 1.250, where its column does not settle that.",
            hint=_("For a number such as 1.250, where its column does not settle it."),
            choices={
                "auto": _("Automatic"),
                "decimal_point": _("Decimal point: 1,234.56"),
                "decimal_comma": _("Decimal comma: 1.234,56"),
            },
            advanced=True,
        ),
    ] = "auto"
    areas: Annotated[
        dict[str, list[MendedPage]],
        Option(_("Tables that you marked"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)

    @property
    def typing(self) -> Typing:
        mark = {"decimal_point": ".", "decimal_comma": ","}.get(self.number_format)
        return Typing(mark, tuple(self.languages) if self.ocr else ())


def _one_of_all(options: Options, job: Job) -> Output:
    grids = combined([table for tables in job.collected.values() for table in tables])
    grids = [stacked(grids)] if options.format == "csv" else grids
    for number, grid in enumerate(grids, 1):
        grid.name = _("Table {number}", number=number).translated()
    job.late_notices += _notices(grids, options, next(iter(job.collected)))
    content = as_csv(grids[0]) if options.format == "csv" else as_xlsx(grids, ValueConventions())
    return Output(content, _("combined").translated(), options.format)


def _notices(
    grids: list[WorksheetTable], options: Options, first_id: str
) -> Iterator[tuple[str, Notice]]:
    """Each with the id of the file that it is about. The grids have their values."""
    yield from mismatch_notices(grids).items()
    if options.format == "xlsx":
        yield from ((first_id, it) for it in ambiguity_notices(grids, ValueConventions()))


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
    combines=Combination(lambda options: options.sheets == "combined", _one_of_all),
)
async def pdf_to_excel(file: InputFile, options: Options, job: Job) -> list[Output]:
    """Save a PDF's tables, ruled or not, as an Excel or CSV file for the person to download. A
    table that runs over pages is one. Balances and totals are checked. The cells are never returned
    to you. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    reading = _extraction(Reader(document), indices, *_mends(options.areas, file.id), job)
    tell_of_gaps(reading.gaps, options, job)
    if not reading.grids:
        raise Refusal(
            "no_tables", _("No table was found. If there is one, draw a box around it on the page.")
        )
    checks = await reading.checked(options.typing)
    if options.sheets == "combined":
        job.collected[file.id] = [SourceTable.of(file.name, it) for it in checks]
        return []
    grids = [stacked(reading.grids)] if options.sheets == "one" else reading.grids
    for number, grid in enumerate(grids, 1):
        grid.name = _(
            "Table {number}, page {page}", number=number, page=int(grid.name)
        ).translated()
    for _file_id, notice in _notices(grids, options, file.id):
        job.notify(notice)
    if options.format == "xlsx":
        return [Output(as_xlsx(grids, ValueConventions()), extension="xlsx")]
    suffixes = (_("table-{number}", number=at + 1).translated() for at in range(len(grids)))
    return [
        Output(as_csv(grid), suffix if len(grids) > 1 else None, "csv")
        for grid, suffix in zip(grids, suffixes, strict=True)
    ]


def _extraction(
    reader: Reader, indices: list[int], marked: Marked, elsewhere: list[TableArea], job: Job
) -> TableExtraction:
    def tables_in(run: Sequence[int]) -> RunTables:
        return TableExtraction.of_run(reader, DocumentModel(reader, indices, job.track, run))

    if not (marked or elsewhere):
        return TableExtraction.joining(reader, job.gather(indices, tables_in))
    found = TableExtraction(reader, job.track(indices))
    found.read()
    if not (areas := areas_to_read(mended_parts(reader, found.shapes, marked, elsewhere), marked)):
        return found
    mended = TableExtraction(reader, job.track(indices), areas)
    mended.read()
    return mended


class TablePageOptions(Options):
    page: Annotated[int, Option(_("Page"))] = 0


@query
async def tables_on_page(document: Document, options: TablePageOptions) -> PageReview:
    indices = tuple(options.pages.distinct(len(document.pages)))
    try:
        review = _review(document, indices, msgspec.json.encode(options.areas))
        return await review.page(
            options.page, options.typing, options.format == "xlsx", options.sheets
        )
    except BaseException:
        # A reading that was broken off would pass for one that has come to its end.
        _review.cache_clear()
        _survey.cache_clear()
        raise


@lru_cache(maxsize=1)
def _review(document: Document, indices: tuple[int, ...], areas: bytes) -> TableReview:
    assert document.file
    mends = _mends(msgspec.json.decode(areas, type=dict[str, list[MendedPage]]), document.file.id)
    return TableReview(_survey(document, indices), indices, *mends)


@lru_cache(maxsize=1)
def _survey(document: Document, indices: tuple[int, ...]) -> TableExtraction:
    return TableExtraction(Reader(document), indices)


def _mends(areas: dict[str, list[MendedPage]], file_id: str) -> tuple[Marked, list[TableArea]]:
    """The file's own, and the tables of other files whose column lines were mended."""
    marked = {id: _marked(pages) for id, pages in areas.items()}
    own = marked.pop(file_id, {})
    others = (area for pages in marked.values() for tables in pages.values() for area in tables)
    return own, [it for it in others if it.layout and it.dividers is not None]


def _marked(pages: list[MendedPage]) -> Marked:
    for area in (area for page in pages for area in page.tables):
        if not (
            all(map(math.isfinite, area.box.edges)) and area.box.width > 0 and area.box.height > 0
        ):
            raise InvalidInput(_("An area is not on any page. Delete it and draw it again."))
    return {it.page: it.tables for it in pages}
