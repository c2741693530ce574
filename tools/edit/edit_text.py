from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.options import Option
from lembar.pdf.document.document import Document
from lembar.pdf.operations.editing import preview
from lembar.pdf.operations.editing.edits import Edit, apply_edits, page_at
from lembar.pdf.operations.editing.pages import EditablePages

from .mark_options import EditorPageOptions, PatchOptions, PictureOptions


class Options(PictureOptions):
    edits: Annotated[
        dict[str, list[Edit]],
        Option(_("Changes"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id."""


@tool(
    title=_("Edit text"),
    summary=_("Fix a typo or rewrite a paragraph, and move or replace pictures."),
    action=_("Save changes"),
    how_to=(
        _("Choose a PDF."),
        _("Click a paragraph and type. Click a picture to move, resize or replace it."),
        _("Press Save changes, and download the result."),
    ),
    keywords=_("edit, change text, correct, typo, rewrite, modify, move image, delete image"),
    icon="text-cursor-input",
    suffix=_("edited"),
    rank=3,
    popular=True,
    asks=Ask("input_needed", _("Make your changes on the pages, and press Save changes.")),
    panel="edit_text",
)
async def edit_text(document: Document, options: Options) -> Document:
    """Let the person retype paragraphs that a PDF already has, and move, resize, replace or delete
    its pictures, by hand in the page. For changes that you can name, use replace_text."""
    assert document.file
    if not (edits := options.edits.get(document.file.id)):
        raise InvalidInput(_("Nothing is changed in this file yet. Click a paragraph and type."))
    await apply_edits(document, edits, options.pictures)
    return document


class PreviewOptions(PatchOptions):
    edits: Annotated[list[Edit], Option(_("Changes"), widget="panel")] = msgspec.field(
        default_factory=list
    )


@query
def page_parts(document: Document, options: EditorPageOptions) -> preview.PageParts:
    return preview.parts_of(page_at(EditablePages.of(document), options.page))


@query
async def edited_page(document: Document, options: PreviewOptions) -> preview.EditedPage:
    page = page_at(EditablePages.of(document), options.page)
    return await preview.edited_page(page, options.edits, options.pictures, options.scale)
