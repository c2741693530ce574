from typing import Annotated

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.options import Option
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.text.outlines import Outline
from lembar.pdf.operations.marking.placing import place_marks

from .mark_options import LettersOptions, MarkOptions, marks_for, outline_letters


class Options(MarkOptions):
    burn_in: Annotated[
        bool,
        Option(
            _("Make them part of the page"),
            "Draw the marks into the page, instead of adding annotations that viewers can edit.",
            hint=_("Otherwise they stay annotations, which a PDF viewer can move or delete."),
        ),
    ] = False


@tool(
    title=_("Annotate PDF"),
    summary=_("Add text, pictures, highlights, lines, boxes and pen strokes."),
    action=_("Save annotations"),
    how_to=(
        _("Choose a PDF."),
        _("Pick a tool, then click or drag on the page."),
        _("Press Save annotations, and download the result."),
    ),
    keywords=_("edit, add text, type, write, draw, highlight, comment, mark up, insert image"),
    icon="highlighter",
    suffix=_("annotated"),
    appends=Append("comments", unless="burn_in"),
    rank=15,
    asks=Ask("input_needed", _("Place your marks on the pages, and press Save annotations.")),
    panel="annotate",
)
async def annotate_pdf(document: Document, options: Options) -> Document:
    """Add text, pictures, highlights, lines, boxes and pen strokes, which the person places in
    the page. It covers nothing securely: use redact_pdf to remove content."""
    marks = marks_for(document, options)
    if not marks:
        raise InvalidInput(_("Nothing is placed in this file yet. Put something on a page."))
    await place_marks(document, marks, options.pictures, burn=options.burn_in)
    return document


@query
def letters(_file: InputFile, options: LettersOptions) -> Outline:
    return outline_letters(options)
