from typing import Annotated

import msgspec

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.ocr_options import languages_option
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.rendering import open_pdfium
from lembar.pdf.operations.ocr.invisible_text import remove_invisible_text
from lembar.pdf.operations.ocr.scans import (
    add_recognised_text,
    no_words_notice,
    scans_among,
)


class Options(ToolOptions):
    languages: Annotated[list[OcrLanguage], languages_option()] = msgspec.field(
        default_factory=lambda: ["eng"]
    )
    pages: Pages = ALL_PAGES
    turn_upright: Annotated[
        bool,
        Option(
            _("Turn sideways pages upright"),
            "Rotate pages that were scanned sideways or upside down. They are read either way.",
        ),
    ] = False
    deskew: Annotated[
        bool,
        Option(
            _("Level tilted scans"),
            "Show tilted scans level, as many viewers cannot search sloping lines. "
            "They are read level either way.",
        ),
    ] = True
    redo: Annotated[
        bool,
        Option(
            _("Read pages that already have text"),
            "Read every chosen page. Earlier recognised text is replaced, and real text stays.",
            hint=_("Earlier recognised text is replaced. Real text stays as it is."),
        ),
    ] = False


@tool(
    title=_("OCR"),
    summary=_("Make a scan searchable, with text that you can select and copy."),
    action=_("Recognise text"),
    how_to=(
        _("Add a scanned PDF."),
        _("Tick the languages that it is written in."),
        _("Press Recognise text. The pages look the same, and can now be searched."),
    ),
    keywords=_("scan, searchable, recognise, recognize, text recognition, selectable, tesseract"),
    icon="scan-text",
    suffix=_("ocr"),
    keeps=("PDF/A",),
    rank=50,
)
async def ocr_pdf(file: InputFile, options: Options, job: Job) -> Document | Output:
    """Recognise the words of scanned pages and lay them invisibly over the untouched scan, so that
    it can be searched, copied, redacted or given to pdf_to_text. Pages that have text are
    skipped, unless redo is set. Takes several seconds a page.
    """
    document = job.open(file)
    chosen = options.pages.distinct(len(document.pages))
    pages = [document.pages[index] for index in chosen]
    is_stripped = options.redo and remove_invisible_text(document, pages)
    scans = scans_among(document, chosen, all_of_them=options.redo)
    with open_pdfium(document_bytes(document) if is_stripped else file) as pdf:
        given_text = await add_recognised_text(
            document,
            pdf,
            scans,
            options.languages,
            job.progress,
            turn_upright=options.turn_upright,
            deskew=options.deskew,
        )
    unread = {index for index, own_text in scans.items() if not own_text} - given_text
    if len(unread) == len(chosen):
        message = _("No words were recognised. Check the languages, or use a sharper scan.")
        raise Refusal("no_text", message)
    _notify_of_pages(job, skipped=set(chosen) - given_text - unread, unread=unread)
    return document if given_text or is_stripped else Output(file.read())


def _notify_of_pages(job: Job, *, skipped: set[int], unread: set[int]) -> None:
    if skipped:
        message = ngettext(
            "Page {pages} already has text, and was left as it is. OCR can be told to read it too.",
            "Pages {pages} already have text, and were left as they are. "
            "OCR can be told to read them too.",
            len(skipped),
            pages=describe_pages(skipped),
        )
        job.notify(Notice("pages_skipped", message, tone="info"))
    if unread:
        job.notify(no_words_notice(unread))
