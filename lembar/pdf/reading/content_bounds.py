"""Where the ink is on a page. Importing this downloads PDFium in the browser."""

from collections import Counter
from collections.abc import Iterator, Mapping

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.rendering import open_pdfium, render_to_size

_PIXELS_ON_LONG_SIDE = 1000
_WHITE = 255
# How far a grey must be from the paper's to be ink. Scanned paper is never even.
_CONTRAST_ON_WHITE = 8
_CONTRAST_ON_SCANS = 40


def content_bounds(document: Document, views: Mapping[int, PageView]) -> Iterator[Box | None]:
    """For each of these pages, by index, the seen box round its ink, or None if it is blank."""
    # PDFium may count the pages of a damaged file differently.
    is_as_read = document.file is not None and not document.store.repairs
    with open_pdfium(
        document.file if document.file and is_as_read else document_bytes(document)
    ) as pdf:
        for index, view in views.items():
            scale = _PIXELS_ON_LONG_SIDE / max(view.width, view.height)
            size = max(round(view.width * scale), 1), max(round(view.height * scale), 1)
            ink = _ink_box(render_to_size(pdf, index, size, grey=True))
            yield ink and Matrix.between(Box(0, 0, *size), view.box).box(ink.inset(-1))


def _ink_box(bitmap: Bitmap) -> Box | None:
    paper = _paper_grey(bitmap)
    contrast = _CONTRAST_ON_WHITE if paper == _WHITE else _CONTRAST_ON_SCANS
    inked = bitmap.pixels.translate(bytes(abs(grey - paper) > contrast for grey in range(256)))
    if 1 not in inked:
        return None
    width = bitmap.width
    top, bottom = inked.index(1) // width, inked.rindex(1) // width
    rows = [inked[row * width : (row + 1) * width] for row in range(top, bottom + 1)]
    left = min(row.index(1) for row in rows if 1 in row)
    right = max(row.rfind(1) for row in rows)
    return Box.from_edges((left, top, right + 1, bottom + 1))


def _paper_grey(bitmap: Bitmap) -> int:
    """The commonest grey along the page's edges."""
    pixels, width = bitmap.pixels, bitmap.width
    edges = pixels[:width] + pixels[-width:] + pixels[::width] + pixels[width - 1 :: width]
    return Counter(edges).most_common(1)[0][0]
