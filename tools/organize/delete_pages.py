from lembar.base.errors import Refusal
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.options import Pages, ToolOptions
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document


class Options(ToolOptions):
    pages: Pages


@tool(
    title=_("Delete pages"),
    summary=_("Remove pages for good, and keep the rest as it was."),
    action=_("Delete pages"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Click the pages to delete, or type their numbers."),
        _("Press Delete pages, then download the result."),
    ),
    keywords=_("remove, drop, erase, discard, take out, get rid of"),
    icon="trash-2",
    suffix=_("trimmed"),
    keeps=EVERY_STANDARD,
    rank=40,
    panel="page_grid",
    chosen_pages="removed",
)
def delete_pages(document: Document, options: Options) -> Document:
    """Remove the given pages. Their content is gone from the file, with the bookmarks and links
    that led to them."""
    unwanted = set(options.pages.distinct(len(document.pages)))
    kept = [page for index, page in enumerate(document.pages) if index not in unwanted]
    if not kept:
        raise Refusal("no_pages_left", _("No page would be left. Keep at least one."))
    return assemble(kept)
