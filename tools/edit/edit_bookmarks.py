from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Notice
from lembar.base.files import InputFile
from lembar.base.host import Track
from lembar.base.messages import _, ngettext
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.framework.scans import ScanOptions
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.document.outline.bookmark import LONGEST_OUTLINE, Bookmark, interleaved
from lembar.pdf.document.outline.indented_text import match_origins, read_outline, write_outline
from lembar.pdf.document.outline.tree import read_outline_rows, write_outline_rows

_LONGEST_DICTATION = 100_000
_REPLACED = Notice(
    "bookmarks_replaced",
    _(
        "The file’s earlier bookmarks were replaced. To have both, undo, and turn on the option "
        "keep_present, “Keep the present bookmarks too”."
    ),
)


class Options(ScanOptions):
    outline: Annotated[
        str,
        Option(
            _("New bookmarks, as a list"),
            'A line for each, ending in its page. Indent to nest: "Results 6\\n  Table 7".',
            hint=_("One on each line, with its page at the end. Indent a line to nest it."),
            widget="multiline",
            maximum=_LONGEST_DICTATION,
            about_file=True,
            advanced=True,
            suffices=True,
        ),
    ] = ""
    from_headings: Annotated[
        bool,
        Option(
            _("Make them from the headings"),
            "Make a bookmark of each heading, three levels deep.",
            about_file=True,
            suffices=True,
        ),
    ] = False
    keep_present: Annotated[
        bool,
        Option(
            _("Keep the present bookmarks too"),
            "Add the new bookmarks to those that are there, instead of replacing them.",
            advanced=True,
        ),
    ] = False
    bookmarks: Annotated[
        dict[str, list[Bookmark]],
        Option(_("Bookmarks"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """The whole new outline, by file id."""
    texts: Annotated[
        dict[str, str | None], Option(_("Text"), access="person", widget="panel", about_file=True)
    ] = msgspec.field(default_factory=dict)
    """The outline as indented text, by file id. It is a later edit than `bookmarks`."""

    @property
    def reads_scans(self) -> bool:
        return self.ocr and self.from_headings

    def __post_init__(self) -> None:
        if self.outline.strip() and self.from_headings:
            message = _("Give a list of bookmarks, or make them from the headings, but not both.")
            raise InvalidInput(message, option="outline")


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
    keywords=_("outline, table of contents, TOC, chapters, navigation, index, headings"),
    icon="bookmark",
    suffix=_("bookmarked"),
    keeps=EVERY_STANDARD,
    rank=70,
    asks=Ask("input_needed", _("Edit the bookmarks, and press Save bookmarks.")),
    panel="bookmarks",
)
def edit_bookmarks(document: Document, options: Options, job: Job) -> Document:
    """Set the bookmarks that viewers list beside the pages: from an outline that you give, or
    from_headings. With neither, the person edits them in the page. You never see their titles."""
    assert document.file
    present = read_outline_rows(document)
    bookmarks = options.bookmarks.get(document.file.id)
    if (text := options.texts.get(document.file.id)) is not None:
        bookmarks = _read_text(document, text, bookmarks or [row for row, _item in present])
    if options.outline.strip() or options.from_headings:
        earlier = [row for row, _item in present] if bookmarks is None else bookmarks
        bookmarks = _made(document, options, earlier, job.track)
        job.summaries.append(
            ngettext("It has {count} bookmark.", "It has {count} bookmarks.", len(bookmarks))
        )
        if earlier and not options.keep_present:
            job.notify(_REPLACED)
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
def made_outline(document: Document, options: Options, job: Job) -> list[Bookmark]:
    assert document.file
    present = [row for row, _item in read_outline_rows(document)]
    earlier = options.bookmarks.get(document.file.id, present)
    return _made(document, options, earlier, job.track)


@query
def as_text(_file: InputFile, options: TextOptions) -> str:
    return write_outline(options.rows)


@query
def from_text(document: Document, options: TextOptions) -> list[Bookmark]:
    return _read_text(document, options.text, options.rows)


@query
def decoded(_file: InputFile, options: TextFileOptions) -> str:
    from lembar.office.text_files import text_of

    return text_of(options.data)


def _made(
    document: Document, options: Options, earlier: list[Bookmark], track: Track
) -> list[Bookmark]:
    if options.from_headings:
        from lembar.pdf.operations.headings import bookmarks_from_headings
        from lembar.pdf.reading.reader import Reader

        reader = Reader(document, annotations=False)
        made = bookmarks_from_headings(reader, track(range(len(document.pages))))
    else:
        try:
            made = _read_text(document, options.outline, [])
        except InvalidInput as problem:
            problem.option = "outline"
            raise
    return interleaved(earlier, made) if options.keep_present else made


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
