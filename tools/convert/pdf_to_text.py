from typing import Annotated, Literal

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.markdown import as_markdown
from lembar.pdf.reading.plain_text import as_plain_text
from lembar.pdf.reading.reader import Reader


class Options(ConversionOptions):
    format: Annotated[
        Literal["txt", "markdown"],
        Option(
            _("Format"),
            "markdown marks headings, lists, tables, emphasis, links and footnotes.",
            choices={"txt": _("Plain text"), "markdown": _("Markdown")},
        ),
    ] = "txt"


@tool(
    title=_("PDF to text"),
    summary=_("Get the words out, in reading order, as plain text or Markdown."),
    action=_("Extract text"),
    how_to=(
        _("Add a PDF. Scanned pages are read by OCR."),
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
    never returned to you. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    reader, gaps = Reader(document), ExtractionWarnings()
    pages = gaps.watching(reader.pages(job.track(indices)))
    if options.format == "markdown":
        text = as_markdown(pages, reader.vocabulary)
    else:
        text = "\n\n\f".join(as_plain_text(page, reader.vocabulary) for page in pages) + "\n"
    tell_of_gaps(gaps, options, job)
    return Output(text.encode(), extension="md" if options.format == "markdown" else "txt")
