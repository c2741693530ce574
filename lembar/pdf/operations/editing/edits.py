"""What a person changes on a page, in viewport space."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.images import EmbeddedImage, embed_image
from lembar.pdf.operations.editing.block_edit import BlockEdit
from lembar.pdf.operations.editing.editor import editing
from lembar.pdf.operations.editing.pages import EditablePage, EditablePages
from lembar.pdf.operations.editing.pictures import PictureChange
from lembar.pdf.operations.editing.splices import splices_between

LONGEST_PASSAGE = 10_000


class _Edit(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    page: int
    index: int
    """Among the page's passages, or its pictures. Both count from 0."""
    box: Box | None = None
    """None leaves it where it is."""


class TextEdit(_Edit, frozen=True, tag="text"):
    text: Annotated[str, msgspec.Meta(max_length=LONGEST_PASSAGE)]


class PictureEdit(_Edit, frozen=True, tag="picture"):
    is_deleted: bool = False
    picture: str | None = None
    """The key of the picture that takes its place."""


Edit = TextEdit | PictureEdit


async def apply_edits(
    document: Document, edits: Sequence[Edit], pictures: Mapping[str, bytes]
) -> None:
    on_page = defaultdict(list)
    for edit in edits:
        on_page[edit.page].append(edit)
    pages, images = EditablePages(document), await embed_pictures(document, edits, pictures)
    with editing(document) as editor:
        for index, some in sorted(on_page.items()):
            page = page_at(pages, index)
            editor.edit(
                page, list(revisions_for(page, some).values()), changes_for(page, some, images)
            )


def page_at(pages: EditablePages, index: int) -> EditablePage:
    _require(0 <= index < len(pages.document.pages))
    return pages.page(index)


async def embed_pictures(
    document: Document, edits: Sequence[Edit], pictures: Mapping[str, bytes]
) -> dict[str, EmbeddedImage]:
    keys = {
        it.picture
        for it in edits
        if isinstance(it, PictureEdit) and it.picture and not it.is_deleted
    }
    if not keys <= pictures.keys():
        raise InvalidInput(_("A picture is missing. Remove it, and choose it again."))
    return {key: (await embed_image(document, pictures[key]))[0] for key in sorted(keys)}


def revisions_for(page: EditablePage, edits: Sequence[Edit]) -> dict[int, BlockEdit]:
    revisions = {}
    for edit in edits:
        if isinstance(edit, TextEdit):
            _require(0 <= edit.index < len(page.passages) and _is_on(page, edit.box))
            passage = page.passages[edit.index]
            splices = [
                it._replace(text=unicodedata.normalize("NFC", it.text))
                for it in splices_between(passage.text, "\n".join(edit.text.splitlines()))
            ]
            revisions[edit.index] = BlockEdit(page, passage, splices, edit.box)
    return revisions


def changes_for(
    page: EditablePage, edits: Sequence[Edit], images: Mapping[str, EmbeddedImage]
) -> list[PictureChange]:
    changes = []
    for edit in edits:
        if isinstance(edit, PictureEdit):
            _require(0 <= edit.index < len(page.pictures) and _is_on(page, edit.box))
            picture = page.pictures[edit.index]
            box = None if edit.is_deleted else edit.box or page.view.viewport_box(picture.shown)
            changes.append(PictureChange(picture, box, images.get(edit.picture or "")))
    return changes


def _is_on(page: EditablePage, box: Box | None) -> bool:
    return box is None or page.view.box.overlap(box) is not None


def _require(is_there: bool) -> None:
    if not is_there:
        raise InvalidInput(_("A change is about something that is not on the page. Undo it."))
