from collections.abc import Sequence
from typing import Annotated

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import Public, _
from lembar.framework.conversion import ConversionOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Division, tool
from lembar.framework.job import Job, Output
from lembar.framework.naming import name_for_person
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
    images: Annotated[
        bool,
        Option(
            _("Save figures and formulas as pictures"),
            "For markdown: also save each figure and formula as a picture file that it links to.",
            hint=_("Keep them in one folder with the Markdown file."),
            shown_when={"format": ("markdown",)},
        ),
    ] = False


@tool(
    title=_("PDF to text"),
    summary=_("Get the words out, in reading order, as plain text, Markdown or JSON."),
    action=_("Extract text"),
    how_to=(
        _("Add a PDF. Scanned pages are read by OCR."),
        _("Choose plain text, Markdown or JSON, and the pages."),
        _("Press Extract text and download the result."),
    ),
    keywords=_("txt, markdown, md, json, copy, words, extract text, plain, read"),
    icon="file-text",
    suffix=_("text"),
    rank=40,
    exports=True,
    divides=Division(lambda options: not options.images),
)
async def pdf_to_text(file: InputFile, options: Options, job: Job) -> list[Output]:
    """Save a PDF's text, in reading order, as a file for the person to download. The text is
    never returned to you. Scans are read by OCR.
    """
    if options.images and options.format != "markdown":
        message = _("Only Markdown links to pictures. Choose that format, or turn pictures off.")
        raise InvalidInput(message, option="images")
    document, indices = open_for_conversion(file, options, job)

    def written(run: Sequence[int]) -> TextPiece:
        model = DocumentModel(Reader(document, decorated=False), indices, job.track, run)
        return piece_of(model, options.format)

    if options.images:
        model = DocumentModel(Reader(document), indices, job.track)
        pieces, pictures = await _with_pictures(model, file)
    else:
        pieces, pictures = job.gather(indices, written), []
    text, warnings = joined(pieces, options.format)
    tell_of_gaps(warnings, options, job)
    return [Output(text.encode(), extension=EXTENSIONS[options.format]), *pictures]


async def _with_pictures(
    model: DocumentModel, file: InputFile
) -> tuple[list[TextPiece], list[Output]]:
    from lembar.office.markdown_pictures import illustrated_markdown
    from lembar.pdf.graphics.rendering import open_pdfium

    pictures: list[Output] = []

    def save(label: str, data: bytes, extension: str) -> str:
        suffix = _("figure-{number}", number=Public(label)).translated()
        pictures.append(Output(data, suffix, extension))
        return name_for_person(file, pictures[-1], suffix)

    with open_pdfium(file) as pdf:
        return [await illustrated_markdown(model, pdf, save)], pictures
