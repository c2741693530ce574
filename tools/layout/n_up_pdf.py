from collections import Counter
from typing import Annotated, Literal, NamedTuple

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.geometry import Box, PageView
from tools.core.job import Job
from tools.core.measures import ORIENTATION_LABELS, PAPERS, Length, Orientation, oriented
from tools.core.messages import _
from tools.core.options import Option, ToolOptions
from tools.layout.moving.sheets import Paper, impose, require_room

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


class Grid(NamedTuple):
    size: tuple[float, float]
    columns: int
    rows: int
    margin: float

    def cell(self, column: int, row: int) -> Box:
        width = (self.size[0] - self.margin) / self.columns
        height = (self.size[1] - self.margin) / self.rows
        left, top = self.margin + column * width, self.margin + row * height
        return Box(left, top, width - self.margin, height - self.margin)

    def cells(self, order: str) -> list[Box]:
        columns, rows = range(self.columns), range(self.rows)
        if order == "down":
            return [self.cell(column, row) for column in columns for row in rows]
        across = columns[::-1] if order == "right_to_left" else columns
        return [self.cell(column, row) for row in rows for column in across]


@tool(
    title=_("Pages per sheet"),
    summary=_("Put 2, 4, 6, 9 or 16 pages on each sheet, to save paper."),
    action=_("Lay out pages"),
    how_to=(
        _("Choose a PDF."),
        _("Pick how many pages go on each sheet, and the paper."),
        _("Check the preview, then lay out the pages and download."),
    ),
    keywords=_("n-up, 2-up, 4-up, multiple pages, handout, slides, save paper, print, grid"),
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
    impose(document, plan, grid.size, job, border=options.border)
    return document


def _best_grid(document: Document, options: Options) -> Grid:
    """The one in which the commonest page comes out largest."""
    sizes = Counter((view.width, view.height) for view in map(PageView, document.pages))
    ((commonest, _count),) = sizes.most_common(1)
    turns = {"auto": (False, True), "portrait": (False,), "landscape": (True,)}
    count, paper = options.per_sheet, PAPERS[options.paper]
    grids = [
        Grid(oriented(paper, landscape=landscape), columns, count // columns, options.margin.points)
        for landscape in turns[options.orientation]
        for columns in range(1, count + 1)
        if count % columns == 0
    ]
    return max(grids, key=lambda grid: grid.cell(0, 0).fit(*commonest).width)
