from typing import Annotated

import msgspec

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.document.page_tree import Page
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import PdfiumDocument, open_pdfium
from lembar.pdf.operations.recognition.earlier_text import has_invisible_text, remove_invisible_text
from lembar.pdf.operations.recognition.languages import LANGUAGE_LABELS, Language
from lembar.pdf.operations.recognition.recognising import recognise_pages
from lembar.pdf.operations.recognition.text_layer import Recognised, TextLayer
from lembar.pdf.reading.words import PageText, page_text
from lembar.pdf.syntax.objects import Rectangle, put

_STAMP_SHARE = 0.06
"""Text over less of a scan than this is a stamp, a heading or a notice, and not its content."""


class Options(ToolOptions):
    languages: Annotated[
        list[Language],
        Option(
            _("Languages"),
            "The languages of the text, as Tesseract's codes. Each one more makes it slower.",
            hint=_("Choose only those in the document. Each is downloaded when first used."),
            choices=LANGUAGE_LABELS,
            minimum=1,
        ),
    ] = msgspec.field(default_factory=lambda: ["eng"])
    pages: Pages = ALL_PAGES
    turn_upright: Annotated[
        bool,
        Option(
            _("Turn sideways pages upright"),
            "Rotate pages that were scanned sideways or upside down. They are read either way.",
        ),
    ] = False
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
    with open_pdfium(document_bytes(document) if is_stripped else file) as pdf:
        scans = _scans_among(chosen, pdf, document, options.redo)
        given_text = await _add_text(document, pdf, scans, options, job) if scans else set()
    unread = {index for index, own_text in scans.items() if not own_text} - given_text
    if len(unread) == len(chosen):
        message = _("No words were recognised. Check the languages, or use a sharper scan.")
        raise Refusal("no_text", message)
    _tell(job, skipped=set(chosen) - given_text - unread, unread=unread)
    return document if given_text or is_stripped or document.was_encrypted else Output(file.read())


def _scans_among(
    indices: list[int], pdf: PdfiumDocument, document: Document, redo: bool
) -> dict[int, list[Rectangle]]:
    """The pages to read, each with the places of what little text it has."""
    scans = {}
    for index in indices:
        with page_text(pdf, index) as text:
            if redo or not text.letter_count or _is_unread_scan(document.pages[index], text):
                scans[index] = [word.rectangle for line in text.lines() for word in line]
    return scans


def _is_unread_scan(page: Page, text: PageText) -> bool:
    if not is_scan(page) or has_invisible_text(page):
        return False
    words = (Box.from_edges(word.rectangle) for line in text.lines() for word in line)
    sheet = Box.from_edges(PageView(page).visible)
    return sum(it.width * it.height for it in words) < _STAMP_SHARE * sheet.width * sheet.height


async def _add_text(
    document: Document,
    pdf: PdfiumDocument,
    scans: dict[int, list[Rectangle]],
    options: Options,
    job: Job,
) -> set[int]:
    layer = TextLayer(document)
    has_words: dict[int, bool] = {}

    def take(index: int, recognised: Recognised) -> None:
        page = document.pages[index]
        has_words[index] = layer.add(page, recognised, scans[index])
        if options.turn_upright and has_words[index] and recognised.quarter_turns:
            put(page, {"/Rotate": (PageView(page).rotation + 90 * recognised.quarter_turns) % 360})
        job.progress(len(has_words), len(scans))

    job.progress(0, len(scans))
    await recognise_pages(pdf, list(scans), list(dict.fromkeys(options.languages)), take)
    if any(has_words.values()):
        layer.embed_font()
    return {index for index, found in has_words.items() if found}


def _tell(job: Job, *, skipped: set[int], unread: set[int]) -> None:
    if skipped:
        message = ngettext(
            "Page {pages} already has text, and was left as it is. OCR can be told to read it too.",
            "Pages {pages} already have text, and were left as they are. "
            "OCR can be told to read them too.",
            len(skipped),
            pages=describe_pages(skipped),
        )
        job.notify(Notice("pages_skipped", message))
    if unread:
        message = ngettext(
            "No words were recognised on page {pages}.",
            "No words were recognised on pages {pages}.",
            len(unread),
            pages=describe_pages(unread),
        )
        job.notify(Notice("no_words_found", message))
