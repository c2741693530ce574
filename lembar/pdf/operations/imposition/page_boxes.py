"""Bleed, trim and art boxes, and text outside the crop box: ISO 32000, 14.11.2."""

from collections.abc import Iterable

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Matrix, PageView, intersection, read_rectangle
from lembar.pdf.syntax.objects import Rectangle, put

_PRINTERS_BOXES = ("/BleedBox", "/TrimBox", "/ArtBox")


def remove_text_cropped_away(document: Document, pages: Iterable[Page]) -> None:
    """For pages that go on other paper. A clip keeps such text from sight, but not from search."""
    cropped = {id(page) for page in pages if (view := PageView(page)).visible != view.media}
    if cropped:
        from lembar.pdf.operations.redaction.cropping.removing import remove_cropped_text

        indices = [index for index, page in enumerate(document.pages) if id(page) in cropped]
        remove_cropped_text(document, indices)


def confine_printers_boxes(page: Page, limit: Rectangle, matrix: Matrix | None = None) -> None:
    """They may not reach beyond what is left of the page."""
    for key in page.keys() & _PRINTERS_BOXES:
        box = read_rectangle(page.get(key))
        put(page, {key: box and intersection((matrix or Matrix()).rectangle(box), limit)})
