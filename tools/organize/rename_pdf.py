import gc
from typing import Annotated

from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import Public, _
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.naming import stem_of
from lembar.framework.options import Option
from lembar.office.records.names import NamePattern
from lembar.office.records.reading import Record
from lembar.office.records.sheet import Row
from lembar.pdf.document.document import EVERY_STANDARD, Document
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

_LONGEST_PATTERN = 200
_NAME_KEPT = Notice("name_kept", _("A file that lacks a value keeps its name."))


class Options(ValueOptions):
    pattern: Annotated[
        str,
        Option(
            _("New name"),
            "The new name. {number}, {date} and {total} are an invoice's, {name} is the old name, "
            "and any other {label} is the value after that label.",
            hint=_(
                "{number}, {date}, {total} and the old {name} are filled in. So is any printed "
                "label that you put in braces.",
                **{it: Public(f"{{{it}}}") for it in ("number", "date", "total", "name")},
            ),
            maximum=_LONGEST_PATTERN,
            searches=True,
        ),
    ] = "{date} {number}"

    def __post_init__(self) -> None:
        NamePattern(self.pattern)

    @property
    def reads_scans(self) -> bool:
        return self.ocr and bool(NamePattern(self.pattern).labels)


@tool(
    title=_("Rename PDFs"),
    summary=_("Name each file by what it says, such as an invoice’s date and number."),
    action=_("Rename"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Type a pattern, and check the new names."),
        _("Press Rename, then download the files."),
    ),
    keywords=_("rename by content, file names, batch rename, filing, invoice number, date"),
    icon="file-pen-line",
    suffix=_("renamed"),
    rank=90,
    keeps=EVERY_STANDARD,
    keeps_bytes=True,
    knows_portfolios=True,
    panel="values",
    preloads=("numpy",),
    asks=Ask("confirm", _("Check the new names on the page, then press Rename.")),
)
def rename_pdf(file: InputFile, options: Options, job: Job) -> Output:
    """Name each PDF by values printed in it, such as an invoice's date and number. The bytes stay
    as they are. A call only proposes: the person checks the new names and presses the button. You
    are never told the values or the new names. Scans are read by OCR."""
    gc.collect(0)  # The document before was full of cycles.
    document, pattern = job.open(file), NamePattern(options.pattern)
    record = Record(Reader(document), range(len(document.pages)))
    values = [record.value(label, options.mends) for label in pattern.labels]
    tell_of_doubts(pattern.labels, [Row(file.name, None, values, record.is_recognised)], job)
    document.notices.clear()  # What was mended in order to read it is not in the result.
    name = pattern.filled(values, stem_of(file.name))
    if name is None:
        job.notify(_NAME_KEPT)
    return Output(file.read(), _("renamed").translated(), own_name=_unused(name or file.name, job))


def _unused(name: str, job: Job) -> str:
    """A name that comes again in the batch is numbered."""
    count = job.carried[name.casefold()] = job.carried.get(name.casefold(), 0) + 1
    return name if count == 1 else _unused(f"{stem_of(name)} ({count}).pdf", job)


class ReviewOptions(Options):
    page: Annotated[int, Option(_("Page"), minimum=0)] = 0
    label: Annotated[str, Option(_("Labels"))] = ""


@query
def records(document: Document, options: ReviewOptions) -> ShownRecords:
    assert document.file
    pattern, own = NamePattern(options.pattern), document.file.name
    record = Record(Reader(document), range(len(document.pages)))
    values = [record.value(label, options.mends) for label in pattern.labels]
    name = pattern.filled(values, stem_of(own)) or own
    return ShownRecords([ShownRecord(None, shown(pattern.labels, values), name)])


@query
def choices(document: Document, options: ReviewOptions) -> ValueChoices:
    record = Record(Reader(document), range(len(document.pages)))
    return choices_on(record, options.page, options.label)
