from typing import Annotated

from lembar.base.errors import InvalidInput, Refusal
from lembar.base.limits import MAX_PAGES
from lembar.base.messages import UserText, _, ngettext
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.outline.tree import read_outline_rows
from lembar.pdf.graphics.text import require_glyphs
from lembar.pdf.operations.contents_page import ContentsPages


class Options(ToolOptions):
    title: Annotated[
        str,
        Option(
            _("Title"),
            'The heading. Default: "Contents", in the page\'s language.',
            hint=_("If it is left empty, it is “Contents”."),
            maximum=100,
        ),
    ] = ""
    depth: Annotated[
        int,
        Option(
            _("Bookmark level"),
            "The deepest level of bookmarks to list. 1 is the top.",
            hint=_("1 lists the chapters, 2 their sections too."),
            minimum=1,
            maximum=20,
        ),
    ] = 3
    after_page: Annotated[
        int,
        Option(
            _("After page"),
            "0 puts it first, and 1 after a cover.",
            hint=_("0 puts it first, and 1 after a cover."),
            minimum=0,
            maximum=MAX_PAGES,
        ),
    ] = 0

    def __post_init__(self) -> None:
        require_glyphs(UserText(self.title))


@tool(
    title=_("Add a contents page"),
    summary=_("Make a linked table of contents from the bookmarks."),
    action=_("Add contents"),
    how_to=(
        _("Choose a PDF that has bookmarks. Edit bookmarks can make them from its headings."),
        _("Say how deep the list goes, and where it stands."),
        _("Press Add contents, and download the result."),
    ),
    keywords=_("table of contents, TOC, index page, list of chapters, overview, bundle"),
    icon="table-of-contents",
    suffix=_("with-contents"),
    rank=72,
    panel="live_preview",
)
def add_contents_page(document: Document, options: Options, job: Job) -> Document:
    """Insert a printed table of contents: a linked line for each bookmark, with its page number.
    A file without bookmarks needs edit_bookmarks first."""
    if options.after_page > len(document.pages):
        message = _("Choose a page from 0 to {last}.", last=len(document.pages))
        raise InvalidInput(message, option="after_page")
    rows = [row for row in read_outline_rows(document) if row[0].level < options.depth]
    if all(bookmark.page is None for bookmark, _item in rows):
        message = _(
            "This PDF has no bookmarks to list. Make some with Edit bookmarks and its option "
            "from_headings, “Make them from the headings”."
        )
        raise Refusal("no_bookmarks", message)
    title = options.title.strip() or _("Contents").translated()
    count = ContentsPages(document, options.after_page).insert(title, rows)
    job.summaries.append(ngettext("{count} page was added.", "{count} pages were added.", count))
    return document
