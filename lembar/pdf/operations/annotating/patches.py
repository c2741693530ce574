"""The part of a page that unsaved changes touch, as pixels for an editor to lay over the page."""

from collections.abc import Sequence

import msgspec

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView, union
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax.objects import put

_MOST_PIXELS = 6_000_000


class PreviewPatch(msgspec.Struct):
    box: Box
    width: int
    height: int
    pixels: bytes
    """In RGBA."""


def patch_of(
    copy: Page, source: Document, scratch: Document, areas: Sequence[Box], scale: float
) -> PreviewPatch:
    """The copy of one of the source's pages becomes the scratch document's only page."""
    from lembar.pdf.graphics.rendering import open_pdfium, render_to_size

    view = PageView(copy)
    around = Box.from_edges(union(it.edges for it in areas or [Box(0, 0, 1, 1)])).inset(-1)
    box = view.box.overlap(around) or view.box
    scale = min(scale, (_MOST_PIXELS / (box.width * box.height)) ** 0.5)
    size = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
    put(copy, {"/CropBox": view.user_rectangle(box), "/Parent": None})
    put(scratch.catalog, {"/OCProperties": source.catalog.get("/OCProperties")})
    scratch.add(copy)
    scratch.set_pages([copy])
    with open_pdfium(document_bytes(scratch)) as pdf:
        return PreviewPatch(box, *size, bytes(render_to_size(pdf, 0, size).pixels))
