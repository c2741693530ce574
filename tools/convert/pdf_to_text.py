from itertools import chain
from typing import Annotated, Literal

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.graphics.rendering import PdfiumDocument, open_pdfium
from lembar.pdf.reading.markdown import as_markdown
from lembar.pdf.reading.order import blocks_in_order
from lembar.pdf.reading.paragraphs import Paragraph, compounds_in, paragraphs_of
from lembar.pdf.reading.words import page_text


class Options(ToolOptions):
    format: Annotated[
        Literal["txt", "markdown"],
        Option(
            _("Format"),
            "markdown marks headings, lists and paragraphs.",
            choices={"txt": _("Plain text"), "markdown": _("Markdown")},
        ),
    ] = "txt"
    pages: Pages = ALL_PAGES


@tool(
    title=_("PDF to text"),
    summary=_("Get the words out, in reading order, as plain text or Markdown."),
    action=_("Extract text"),
    how_to=(
        _("Add a PDF. If it is a scan, run OCR on it first."),
        _("Choose plain text or Markdown, and the pages."),
        _("Press Extract text and download the result."),
    ),
    keywords=_("txt, markdown, md, copy, words, extract text, plain, read"),
    icon="file-text",
    suffix=_("text"),
    rank=40,
    exports=True,
)
def pdf_to_text(file: InputFile, options: Options, job: Job) -> Output:
    """Save a PDF's text, in reading order, as a file for the person to download. The text is
    never returned to you. A scan has no text: run ocr_pdf on it first.
    """
    indices = options.pages.distinct(len(job.open(file).pages))
    with open_pdfium(file) as pdf:
        pages = {index: _paragraphs_on(pdf, index) for index in job.track(indices)}
    paragraphs = list(chain.from_iterable(pages.values()))
    if not paragraphs:
        message = _("These pages hold no text. If they are a scan, run OCR on them first.")
        raise Refusal("no_text", message)
    if empty := [index for index, found in pages.items() if not found]:
        job.notify(_without_text(empty))
    if options.format == "markdown":
        return Output(as_markdown(paragraphs).encode(), extension="md")
    compounds = compounds_in(paragraphs)
    texts = ("\n\n".join("\n".join(p.whole_lines(compounds)) for p in on) for on in pages.values())
    return Output(("\n\n\f".join(texts) + "\n").encode(), extension="txt")


def _paragraphs_on(pdf: PdfiumDocument, index: int) -> list[Paragraph]:
    with page_text(pdf, index) as text:
        return [paragraph for block in blocks_in_order(text) for paragraph in paragraphs_of(block)]


def _without_text(indices: list[int]) -> Notice:
    message = ngettext(
        "Page {pages} holds no text. If it is a scan, run OCR first.",
        "Pages {pages} hold no text. If they are scans, run OCR first.",
        len(indices),
        pages=describe_pages(indices),
    )
    return Notice("pages_without_text", message)
