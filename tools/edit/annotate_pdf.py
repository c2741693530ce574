from typing import Annotated

from tools.core.declaration import Ask, query, tool
from tools.core.document import Document
from tools.core.files import InputFile
from tools.core.messages import _
from tools.core.options import Option
from tools.core.outcomes import InvalidInput
from tools.edit.annotations.marks import LettersOptions, MarkOptions, outline_letters
from tools.edit.annotations.outlines import Outline
from tools.edit.annotations.placing import marks_for, place_marks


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
