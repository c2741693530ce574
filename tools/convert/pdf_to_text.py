from typing import Annotated, Literal

from lembar.base.errors import Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.reading.gaps import Gaps
from lembar.pdf.reading.markdown import as_markdown
from lembar.pdf.reading.plain_text import as_plain_text
from lembar.pdf.reading.reader import Reader


class Options(ToolOptions):
    format: Annotated[
        Literal["txt", "markdown"],
        Option(
            _("Format"),
            "markdown marks headings, lists, tables, emphasis, links and footnotes.",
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
    document = job.open(file)
    reader, gaps = Reader(document), Gaps()
    pages = gaps.watching(reader.pages(job.track(options.pages.distinct(len(document.pages)))))
    if options.format == "markdown":
        text = as_markdown(pages, reader.vocabulary)
    else:
        text = "\n\n\f".join(as_plain_text(page, reader.vocabulary) for page in pages) + "\n"
    if not gaps.has_text:
        message = _("These pages hold no text. If they are a scan, run OCR on them first.")
        raise Refusal("no_text", message)
    for notice in gaps.notices():
        job.notify(notice)
    return Output(text.encode(), extension="md" if options.format == "markdown" else "txt")
