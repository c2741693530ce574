import gc
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.locks import PROTECTION_REMOVED
from lembar.framework.options import Option
from lembar.framework.scans import no_text
from lembar.office.cell_values import ValueConventions
from lembar.office.records.reading import INVOICE_LABELS, Record
from lembar.office.records.sheet import Row, label_meant, sheet_of
from lembar.office.spreadsheets import as_csv, as_xlsx
from lembar.pdf.document.document import Document
from lembar.pdf.reading.reader import Reader

from ..labelled_values import (
    ShownRecord,
    ShownRecords,
    ValueChoices,
    ValueOptions,
    choices_on,
    shown,
    tell_of_doubts,
)

_MOST_LABELS = 50
_PAGES_IN_A_QUESTION = 20


class Options(ValueOptions):
    labels: Annotated[
        list[str],
        Option(
            _("Labels"),
            'A column for each. "number", "date" and "total" are an invoice\'s, in any language. '
            'Others are as printed, such as "Customer ID".',
            hint=_(
                "One to a line. The words number, date and total find an invoice’s own. Type any "
                "other label as it is printed."
            ),
            maximum=_MOST_LABELS,
            searches=True,
        ),
    ] = msgspec.field(default_factory=lambda: list(INVOICE_LABELS))
    per: Annotated[
        Literal["file", "page"],
        Option(
            _("Rows"),
            "A row for each file, or for each page.",
            choices={"file": _("One for each file"), "page": _("One for each page")},
        ),
    ] = "file"
    format: Annotated[
        Literal["xlsx", "csv"],
        Option(
            _("Format"),
            "xlsx has typed numbers and dates. csv has them as 1250.50 and 2026-03-14.",
            choices={"xlsx": _("Excel"), "csv": _("CSV")},
        ),
    ] = "xlsx"

    def __post_init__(self) -> None:
        meant = (label_meant(it) for it in self.labels if it.strip(" :："))
        self.labels = list(dict.fromkeys(meant))
        if not self.labels:
            raise InvalidInput(_("Type at least one label."), option="labels")

    def pages_of_rows(self, count: int) -> list[range]:
        return [range(at, at + 1) for at in range(count)] if self.per == "page" else [range(count)]


@tool(
    title=_("Invoices to a spreadsheet"),
    summary=_("Collect each invoice’s number, date and total, or any labelled value, in a table."),
    action=_("Extract data"),
    how_to=(
        _("Choose the invoices, receipts or payslips."),
        _("Check the values, and point at the right one where one is wrong."),
        _("Press Extract data, and download the spreadsheet."),
    ),
    keywords=_("extract data, invoice, receipt, bill, expenses, bookkeeping, totals, factur-x"),
    icon="receipt-text",
    suffix=_("data"),
    rank=62,
    exports=True,
    panel="values",
    preloads=("numpy",),
    asks=Ask("confirm", _("Check what was found on the pages, then press the button.")),
)
def extract_data(files: list[InputFile], options: Options, job: Job) -> Output:
    """Save labelled values as one spreadsheet, a row for each file: by default each invoice's
    number, date and total. A call only proposes: the person checks the values and presses the
    button. The values are never returned to you. Scans are read by OCR. For tables, use
    pdf_to_excel; for form fields, extract_form_data."""
    rows: list[Row] = []
    has_text = False
    for job.files_done, file in enumerate(files):
        job.files_total = len(files)
        has_text |= _add_rows(rows, file, options, job)
        gc.collect(0)  # A document is full of cycles, and they would pile up over a long batch.
    if not has_text and not any(any(row.values) for row in rows):
        raise no_text(options)
    tell_of_doubts(options.labels, rows, job)
    sheet = sheet_of(options.labels, rows)
    content = as_csv(sheet) if options.format == "csv" else as_xlsx([sheet], ValueConventions())
    return Output(content, extension=options.format)


def _add_rows(rows: list[Row], file: InputFile, options: Options, job: Job) -> bool:
    """Gives whether the file has any text. Nothing of its document is kept."""
    document, has_text = job.open(file), False
    reader = Reader(document)
    for pages in job.track(options.pages_of_rows(len(document.pages))):
        record = Record(reader, pages)
        values = [record.value(label, options.mends) for label in options.labels]
        page = pages[0] if options.per == "page" else None
        rows.append(Row(file.name, page, values, record.is_recognised))
        has_text |= record.has_text
    if document.was_encrypted:
        job.notify(PROTECTION_REMOVED)
    job.opened.clear()
    job.recognised_text.pop(file.id, None)
    return has_text


class ReviewOptions(Options):
    page: Annotated[int, Option(_("Page"), minimum=0)] = 0
    label: Annotated[str, Option(_("Labels"))] = ""


@query
def records(document: Document, options: ReviewOptions) -> ShownRecords:
    """From `page` on."""
    reader, labels, found = Reader(document), options.labels, []
    rows = options.pages_of_rows(len(document.pages))
    end = options.page + _PAGES_IN_A_QUESTION
    for pages in rows[options.page : end]:
        record = Record(reader, pages)
        values = shown(labels, [record.value(label, options.mends) for label in labels])
        found.append(ShownRecord(pages[0] if options.per == "page" else None, values))
    return ShownRecords(found, end if end < len(rows) else None)


@query
def choices(document: Document, options: ReviewOptions) -> ValueChoices:
    pages = [options.page] if options.per == "page" else range(len(document.pages))
    return choices_on(Record(Reader(document), pages), options.page, options.label)
