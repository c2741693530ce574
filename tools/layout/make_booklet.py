import math
from collections.abc import Iterator
from typing import Annotated, Literal

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.geometry import Box
from tools.core.job import Job
from tools.core.measures import PAPERS, Length, oriented
from tools.core.messages import _
from tools.core.objects import ensure_dict, put
from tools.core.options import Option, ToolOptions
from tools.layout.moving.sheets import Paper, impose, require_room

_NO_MARGIN = Length("0mm")
_PAGES_ON_A_SHEET = 4


class Options(ToolOptions):
    paper: Paper = "a4"
    binding: Annotated[
        Literal["left", "right"],
        Option(
            _("Binding side"),
            "Where the spine is. right suits Arabic, Hebrew and manga.",
            choices={"left": _("Left"), "right": _("Right")},
        ),
    ] = "left"
    sheets_per_signature: Annotated[
        int | None,
        Option(
            _("Sheets folded together"),
            "For thick books: fold this many sheets into each signature. By default, all of them.",
            hint=_("For a thick book, sewn from several signatures. Leave it empty to fold all."),
            minimum=1,
            maximum=100,
            advanced=True,
        ),
    ] = None
    margin: Annotated[
        Length,
        Option(
            _("Margin"),
            'Space round each page, such as "1cm". A bare number is in mm.',
            advanced=True,
        ),
    ] = _NO_MARGIN


@tool(
    title=_("Make a booklet"),
    summary=_("Arrange pages so that the printed sheets fold into a booklet."),
    action=_("Make booklet"),
    how_to=(
        _("Choose a PDF, and the paper that you will print on."),
        _("Make the booklet and download it."),
        _("Print on both sides, flipping on the short edge, then fold the stack."),
    ),
    keywords=_("booklet, brochure, zine, pamphlet, fold, saddle stitch, imposition, print, bind"),
    icon="book-open",
    suffix=_("booklet"),
    keeps=("PDF/A", "PDF/UA"),
    rank=40,
    panel="live_preview",
)
def make_booklet(document: Document, options: Options, job: Job) -> Document:
    """Reorder pages, two to a side, so that the sheets fold into a booklet. Blanks fill it to a
    multiple of four. Print the result on both sides, flipping on the short edge.
    """
    width, height = size = oriented(PAPERS[options.paper], landscape=True)
    halves = [
        require_room(Box(left, 0, width / 2, height).inset(options.margin.points))
        for left in ((0, width / 2) if options.binding == "left" else (width / 2, 0))
    ]
    pages = document.pages
    plan = [
        [(pages[i], half) for i, half in sorted(zip(side, halves, strict=True)) if i < len(pages)]
        for side in _sides(len(pages), options.sheets_per_signature)
    ]
    impose(document, plan, size, job)
    put(ensure_dict(document.catalog, "/ViewerPreferences"), {"/Duplex": "/DuplexFlipShortEdge"})
    return document


def _sides(page_count: int, sheets_per_signature: int | None) -> Iterator[tuple[int, int]]:
    """The left and right page of each side, front then back, when the spine is on the left."""
    padded = math.ceil(page_count / _PAGES_ON_A_SHEET) * _PAGES_ON_A_SHEET
    per_signature = sheets_per_signature * _PAGES_ON_A_SHEET if sheets_per_signature else padded
    for first in range(0, padded, per_signature):
        last = min(first + per_signature, padded) - 1
        for step in range(0, (last - first + 1) // 2, 2):
            yield last - step, first + step
            yield first + step + 1, last - step - 1
