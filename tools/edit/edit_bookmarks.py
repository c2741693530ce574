from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.document.outline.bookmark import LONGEST_OUTLINE, Bookmark
from lembar.pdf.document.outline.indented_text import (
    decode_text,
    match_origins,
    read_outline,
    write_outline,
)
from lembar.pdf.document.outline.tree import read_outline_rows, write_outline_rows


class Options(ToolOptions):
    bookmarks: Annotated[
        dict[str, list[Bookmark]],
        Option(_("Bookmarks"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """The whole new outline, by file id."""
    texts: Annotated[
        dict[str, str | None], Option(_("Text"), access="person", widget="panel", about_file=True)
    ] = msgspec.field(default_factory=dict)
    """The outline as indented text, by file id. It is a later edit than `bookmarks`."""


class TextOptions(ToolOptions):
    rows: Annotated[list[Bookmark], Option(_("Bookmarks"), widget="panel")] = msgspec.field(
        default_factory=list
    )
    """As they stand in the editor."""
    text: Annotated[str, Option(_("Text"), maximum=LONGEST_OUTLINE)] = ""


class TextFileOptions(ToolOptions):
    data: Annotated[bytes, Option(_("Text"), widget="panel")]


@tool(
    title=_("Edit bookmarks"),
    summary=_("Add, rename and arrange the bookmarks that viewers list beside the pages."),
    action=_("Save bookmarks"),
    how_to=(
        _("Choose a PDF."),
        _("Add, rename, nest and reorder bookmarks, or import them from indented text."),
        _("Press Save bookmarks."),
    ),
    keywords=_("outline, table of contents, TOC, chapters, navigation, index"),
    icon="bookmark",
    suffix=_("bookmarked"),
    keeps=EVERY_STANDARD,
    rank=70,
    asks=Ask("input_needed", _("Edit the bookmarks, and press Save bookmarks.")),
    panel="bookmarks",
)
def edit_bookmarks(document: Document, options: Options) -> Document:
    """Add, rename, nest, reorder or remove bookmarks (the outline). The person edits them in the
    page, or imports indented text: you never see their titles."""
    assert document.file
    present = read_outline_rows(document)
    bookmarks = options.bookmarks.get(document.file.id)
    if (text := options.texts.get(document.file.id)) is not None:
        bookmarks = _read_text(document, text, bookmarks or [row for row, _item in present])
    if bookmarks is None:
        raise InvalidInput(_("The bookmarks of this file have not been changed. Edit them first."))
    for number, bookmark in enumerate(bookmarks, 1):
        _check(number, bookmark, len(document.pages), len(present))
    write_outline_rows(document, bookmarks, present)
    return document


@query
def outline(document: Document, _options: ToolOptions) -> list[Bookmark]:
    return [bookmark for bookmark, _item in read_outline_rows(document)]


@query
def as_text(_file: InputFile, options: TextOptions) -> str:
    return write_outline(options.rows)


@query
def from_text(document: Document, options: TextOptions) -> list[Bookmark]:
    return _read_text(document, options.text, options.rows)


@query
def decoded(_file: InputFile, options: TextFileOptions) -> str:
    return decode_text(options.data)


def _read_text(document: Document, text: str, earlier: list[Bookmark]) -> list[Bookmark]:
    read = read_outline(text, len(document.pages))
    if not read:
        raise InvalidInput(_("The text holds no bookmarks. Write one on each line."))
    return match_origins(read, earlier)


def _check(number: int, bookmark: Bookmark, page_count: int, present_count: int) -> None:
    if bookmark.origin is None and not bookmark.title.strip():
        raise InvalidInput(
            _("A bookmark has no title. Give it one, or remove it."),
            _("It is number {number} in the list.", number=number),
        )
    if bookmark.page is not None and not 0 <= bookmark.page < page_count:
        raise InvalidInput(
            _("A bookmark leads to no page. Choose a page from 1 to {last}.", last=page_count),
            _("It is “{title}”.", title=bookmark.title),
        )
    if bookmark.origin is not None and not 0 <= bookmark.origin < present_count:
        raise InvalidInput(_("These bookmarks belong to another file. Edit them again."))
