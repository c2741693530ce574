"""What the tools share that turn a PDF's text into another kind of file."""

from lembar.base.errors import Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.job import Job
from lembar.framework.options import Pages
from lembar.framework.scans import ScanOptions, no_text, tell_of_ocr
from lembar.pdf.document.document import Document
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings


class ConversionOptions(ScanOptions, kw_only=True):
    pages: Pages = ALL_PAGES


class IllustratedOptions(ConversionOptions):
    """For a format that shows pictures."""

    keeps_illustrations = True


def open_for_conversion(
    file: InputFile, options: ConversionOptions, job: Job
) -> tuple[Document, list[int]]:
    """With the chosen pages."""
    document = job.open(file)
    scans = document.recognised_text
    tell_of_ocr([index for index in scans if not scans[index].replaces_own_layer], job)
    return document, options.pages.distinct(len(document.pages))


def tell_of_gaps(gaps: ExtractionWarnings, options: ConversionOptions, job: Job) -> None:
    if not gaps.has_text and gaps.with_covered_text:
        message = _("All the words on these pages are painted over or hidden, so none was taken.")
        raise Refusal("no_text", message)
    if not gaps.has_text:
        raise no_text(options)
    for notice in gaps.notices():
        job.notify(notice)
