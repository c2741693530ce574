"""What the tools share that turn a PDF's text into another kind of file."""

from typing import Annotated

import msgspec

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.job import Job
from lembar.framework.ocr_options import languages_option
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.operations.recognition.languages import Language
from lembar.pdf.reading.gaps import Gaps


class ConversionOptions(ToolOptions):
    pages: Pages = ALL_PAGES
    ocr: Annotated[
        bool,
        Option(
            _("Read scanned pages with OCR"),
            "Recognise the words of scanned pages first. It takes several seconds a page.",
            hint=_("It takes several seconds for each scanned page."),
        ),
    ] = False
    languages: Annotated[list[Language], languages_option({"ocr": (True,)})] = msgspec.field(
        default_factory=lambda: ["eng"]
    )


async def open_for_conversion(
    file: InputFile, options: ConversionOptions, job: Job
) -> tuple[Document, list[int]]:
    """With the chosen pages, whose scans have been read if that was asked for."""
    document = job.open(file)
    indices = options.pages.distinct(len(document.pages))
    if options.ocr:
        from lembar.pdf.graphics.rendering import open_pdfium
        from lembar.pdf.operations.recognition.scans import add_recognised_text, scans_among

        with open_pdfium(file) as pdf:
            scans = scans_among(document, indices)
            read = await add_recognised_text(document, pdf, scans, options.languages, job.progress)
        if read:
            message = ngettext(
                "Page {pages} was read by OCR, which makes mistakes. Check its words and numbers.",
                "Pages {pages} were read by OCR, which makes mistakes. Check their words and "
                "numbers.",
                len(read),
                pages=describe_pages(read),
            )
            job.notify(Notice("ocr_used", message))
    return document, indices


def tell_of_gaps(gaps: Gaps, options: ConversionOptions, job: Job) -> None:
    if not gaps.has_text:
        raise Refusal(
            "no_text",
            _("No words were recognised. Check the languages, or use a sharper scan.")
            if options.ocr
            else _(
                "These pages hold no text. If they are a scan, turn on the option ocr, “Read "
                "scanned pages with OCR”."
            ),
        )
    for notice in gaps.notices():
        job.notify(notice)
