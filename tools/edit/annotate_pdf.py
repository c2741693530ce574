from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.options import Option
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.text.glyph_outlines import TextOutline
from lembar.pdf.operations.annotating.marks import Quadrilateral, StoredMark
from lembar.pdf.operations.annotating.patches import PreviewPatch
from lembar.pdf.operations.annotating.placing import place_marks
from lembar.pdf.operations.annotating.stored import (
    StoredAnnotation,
    stored_annotations,
    stored_patch,
)
from lembar.pdf.operations.annotating.word_quads import word_areas
from lembar.pdf.operations.editing.edits import page_at
from lembar.pdf.operations.editing.pages import EditablePages

from .mark_options import (
    EditorPageOptions,
    Marks,
    PatchOptions,
    PictureOptions,
    TextOutlineOptions,
    marks_for,
    text_outline,
)


class Options(PictureOptions):
    marks: Marks = msgspec.field(default_factory=dict)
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
    summary=_("Add text, notes, highlights, shapes and pictures, or change those there."),
    action=_("Save annotations"),
    how_to=(
        _("Choose a PDF."),
        _("Pick a tool, then click or drag on the page."),
        _("Press Save annotations, and download the result."),
    ),
    keywords=_(
        "add text, type, write, draw, highlight, comment, note, arrow, mark up, insert image"
    ),
    icon="highlighter",
    suffix=_("annotated"),
    appends=Append("comments", unless="burn_in"),
    rank=15,
    asks=Ask("input_needed", _("Place your marks on the pages, and press Save annotations.")),
    panel="annotate",
)
async def annotate_pdf(document: Document, options: Options) -> Document:
    """Let the person add text, notes, pictures, highlights, shapes and pen strokes by hand, and
    change or delete existing annotations. It covers nothing securely: use redact_pdf for that."""
    marks = marks_for(document, options.marks)
    if not marks:
        raise InvalidInput(_("Nothing is placed in this file yet. Put something on a page."))
    await place_marks(document, marks, options.pictures, burn=options.burn_in)
    return document


@query
def letters(_file: InputFile, options: TextOutlineOptions) -> TextOutline:
    return text_outline(options)


@query
def page_words(document: Document, options: EditorPageOptions) -> list[list[Quadrilateral]]:
    return word_areas(page_at(EditablePages.of(document), options.page).layout)


@query
def page_annotations(document: Document, options: EditorPageOptions) -> list[StoredAnnotation]:
    return [it for page in document.pages[options.page :][:1] for it in stored_annotations(page)]


class ChangeOptions(PatchOptions):
    changes: Annotated[list[StoredMark], Option(_("Changes"), widget="panel")] = msgspec.field(
        default_factory=list
    )


@query
def changed_annotations(document: Document, options: ChangeOptions) -> PreviewPatch | None:
    return stored_patch(document, options.changes, options.scale) if options.changes else None
