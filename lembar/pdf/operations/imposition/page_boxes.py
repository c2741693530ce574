"""A page's boxes other than the one that is seen."""

from lembar.pdf.document.document import Page
from lembar.pdf.document.geometry import Matrix, intersection, read_rectangle
from lembar.pdf.syntax.objects import Rectangle, put

_PRINTERS_BOXES = ("/BleedBox", "/TrimBox", "/ArtBox")


def confine_printers_boxes(page: Page, limit: Rectangle, matrix: Matrix | None = None) -> None:
    """They may not reach beyond what is left of the page."""
    for key in page.keys() & _PRINTERS_BOXES:
        box = read_rectangle(page.get(key))
        put(page, {key: box and intersection((matrix or Matrix()).rectangle(box), limit)})
