"""A live preview shows one page of a result, so the others are neither made nor saved."""

from lembar.base.page_ranges import PageRanges
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.page_tree import is_wanted
from lembar.pdf.syntax.objects import put

_NEEDED_TO_DRAW = {"/Type", "/AcroForm", "/OCProperties", "/OutputIntents"}
_PLACEHOLDER_SIDE = 72


def wanted_pages(document: Document, ranges: PageRanges, preview_page: int | None) -> list[Page]:
    """The chosen pages that anyone will see, for a tool that keeps each page in its place."""
    count = len(document.pages)
    return [document.pages[i] for i in ranges.distinct(count) if is_wanted(preview_page, i, count)]


def strip_to_preview(document: Document, preview_page: int) -> None:
    """Blanks take the place of the other pages, so that the count and the numbers stay right."""
    count = len(document.pages)
    document.set_pages(
        page
        if is_wanted(preview_page, index, count)
        else document.new_page(_PLACEHOLDER_SIDE, _PLACEHOLDER_SIDE)
        for index, page in enumerate(document.pages)
    )
    put(document.catalog, dict.fromkeys(document.catalog.keys() - _NEEDED_TO_DRAW))
