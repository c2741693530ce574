from collections import Counter
from typing import Annotated, Literal

from lembar.base.measures import ORIENTATION_LABELS, PAPERS, Length, Orientation, oriented
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.operations.imposition.sheets import NUpGrid, impose, require_room

from .sheet_options import Paper

_DEFAULT_MARGIN = Length("5mm")


class Options(ToolOptions):
    per_sheet: Annotated[
        Literal[2, 4, 6, 9, 16],
        Option(
            _("Pages on each sheet"),
            "Pages on each sheet.",
            choices={2: _("2"), 4: _("4"), 6: _("6"), 9: _("9"), 16: _("16")},
        ),
    ] = 2
    paper: Paper = "a4"
    margin: Annotated[
        Length,
        Option(
            _("Margin"),
            'Space round and between the pages, such as "0.25in". A bare number is in mm.',
        ),
    ] = _DEFAULT_MARGIN
    border: Annotated[bool, Option(_("Draw a line round each page"), "Outline each page.")] = False
    orientation: Annotated[
        Orientation,
        Option(
            _("Orientation"),
            "Of the sheets. auto takes the one that shows the pages largest.",
            choices=ORIENTATION_LABELS,
            advanced=True,
        ),
    ] = "auto"
    order: Annotated[
        Literal["across", "down", "right_to_left"],
        Option(
            _("Order"),
            "How the pages run on a sheet.",
            choices={"across": _("Across"), "down": _("Down"), "right_to_left": _("Right to left")},
            advanced=True,
        ),
    ] = "across"


@tool(
    title=_("Pages per sheet"),
    summary=_("Put 2, 4, 6, 9 or 16 pages on each sheet, to save paper."),
    action=_("Lay out pages"),
    how_to=(
        _("Choose a PDF."),
        _("Pick how many pages go on each sheet, and the paper."),
        _("Check the preview, then lay out the pages and download."),
    ),
    keywords=_(
        "n-up, 2-up, 4-up, two pages on one, multiple pages, handout, slides, save paper, print, "
        "grid"
    ),
    icon="layout-grid",
    suffix=_("sheets"),
    keeps=("PDF/A", "PDF/UA"),
    rank=30,
    panel="live_preview",
)
def n_up_pdf(document: Document, options: Options, job: Job) -> Document:
    """Put several pages on each sheet, in reading order, for handouts or to save paper. Links,
    comments, form fields and bookmarks move with their pages. To print and fold, use make_booklet.
    """
    grid = _best_grid(document, options)
    cells = [require_room(cell) for cell in grid.cells(options.order)]
    plan = [
        list(zip(document.pages[start : start + len(cells)], cells, strict=False))
        for start in range(0, len(document.pages), len(cells))
    ]
    impose(document, plan, grid.size, job.track, job.preview_page, border=options.border)
    return document


def _best_grid(document: Document, options: Options) -> NUpGrid:
    """The one in which the commonest page comes out largest."""
    sizes = Counter((view.width, view.height) for view in map(PageView, document.pages))
    ((commonest, _count),) = sizes.most_common(1)
    turns = {"auto": (False, True), "portrait": (False,), "landscape": (True,)}
    count, paper = options.per_sheet, PAPERS[options.paper]
    grids = [
        NUpGrid(
            oriented(paper, landscape=landscape), columns, count // columns, options.margin.points
        )
        for landscape in turns[options.orientation]
        for columns in range(1, count + 1)
        if count % columns == 0
    ]
    return max(grids, key=lambda grid: grid.cell(0, 0).fit(*commonest).width)
