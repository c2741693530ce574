from collections.abc import Sequence
from typing import Annotated

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Division, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.text_formats import EXTENSIONS, TextFormat, TextPiece, joined, piece_of


class Options(ConversionOptions):
    format: Annotated[
        TextFormat,
        Option(
            _("Format"),
            "markdown marks headings, lists, tables, code, emphasis, links and footnotes. json "
            "gives each page's blocks with their roles and boxes.",
            choices={"txt": _("Plain text"), "markdown": _("Markdown"), "json": _("JSON")},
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
    divides=Division(),
)
def pdf_to_text(file: InputFile, options: Options, job: Job) -> Output:
    """Save a PDF's text, in reading order, as a file for the person to download. The text is
    never returned to you. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)

    def written(run: Sequence[int]) -> TextPiece:
        return piece_of(DocumentModel(Reader(document), indices, job.track, run), options.format)

    text, warnings = joined(job.gather(indices, written), options.format)
    tell_of_gaps(warnings, options, job)
    return Output(text.encode(), extension=EXTENSIONS[options.format])
