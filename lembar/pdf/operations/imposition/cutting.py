"""Cuts a page into parts."""

from collections.abc import Sequence

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.operations.imposition.page_boxes import confine_printers_boxes
from lembar.pdf.syntax.objects import as_dict, put, shallow_copy

_STAYS_WITH_FIRST_HALF = {"/Parent", "/Annots", "/B", "/StructParents"}


def cut_in_two(document: Document, page: Page, halves: Sequence[Box]) -> list[PageMove]:
    """Both halves share the page's content so far, and each shows its own part."""
    view = PageView(page)
    second = document.new_page(view.width, view.height)
    put(second, {key: value for key, value in page.items() if key not in _STAYS_WITH_FIRST_HALF})
    # With lists of its own, each half can stop listing what only the other draws.
    resources = as_dict(page.get("/Resources")).items()
    put(second, {"/Resources": {key: _own(listed) for key, listed in resources}})
    moves = []
    for target, half in zip((page, second), halves, strict=True):
        region = view.user_rectangle(half)
        put(target, {"/MediaBox": region, "/CropBox": None})
        confine_printers_boxes(target, region)
        moves.append(PageMove(page, view, region, target, Matrix()))
    return moves


def _own(listed: object) -> object:
    return shallow_copy(as_dict(listed)) or listed
