from typing import Annotated, Literal

from lembar.base.measures import PAPERS, Length, oriented
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.operations.imposition.sheets import booklet_sides, impose, require_room
from lembar.pdf.syntax.objects import Name, ensure_dict, put

from .sheet_options import Paper

_NO_MARGIN = Length("0mm")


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
        for side in booklet_sides(len(pages), options.sheets_per_signature)
    ]
    impose(document, plan, size, job.track, job.preview_page)
    put(ensure_dict(document.catalog, "/ViewerPreferences"), {"/Duplex": Name.DuplexFlipShortEdge})
    return document
