"""N-up and booklet imposition: several pages on each sheet, each as a form XObject."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lembar.base.errors import InvalidInput, Notice
from lembar.base.host import Track
from lembar.base.measures import BLACK
from lembar.base.messages import _
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.document.page_tree import is_wanted
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.page_xobject import page_as_form
from lembar.pdf.operations.imposition.page_boxes import remove_text_cropped_away
from lembar.pdf.operations.imposition.relocation import relocate_page_objects, replace_pages
from lembar.pdf.syntax.objects import Reference, as_dict, put

Placement = tuple[Page, Box]
"""A page, and the space on a sheet that it is fitted into."""

_SMALLEST_SPACE = 18
_BORDER_WIDTH = 0.5
_PAGE_ACTIONS_REMOVED = Notice(
    "page_actions_removed",
    _("Slide transitions, and actions that ran when a page opened or closed, were removed."),
)


def require_room(space: Box) -> Box:
    if min(space.width, space.height) < _SMALLEST_SPACE:
        message = _("This margin leaves no room for the pages. Choose a smaller one.")
        raise InvalidInput(message, option="margin")
    return space


def impose(
    document: Document,
    plan: Sequence[Sequence[Placement]],
    size: tuple[float, float],
    track: Track,
    preview_page: int | None,
    *,
    border: bool = False,
) -> None:
    """The document's pages become sheets of this size, one for each entry of the plan."""
    if preview_page is None:
        remove_text_cropped_away(document, document.pages)
    sheets = [document.new_page(*size) for _placements in plan]
    moves: list[PageMove] = []
    forms: dict[int, Reference] = {}
    for index, sheet in enumerate(track(sheets)):
        if is_wanted(preview_page, index, len(sheets)):
            placed = [PageMove.fitted(page, sheet, box) for page, box in plan[index]]
            forms |= {id(move.source): _as_form(document, move) for move in placed}
            _draw(document, sheet, placed, forms, border)
            moves += placed
    relocate_page_objects(document, moves, forms=forms, is_preview=preview_page is not None)
    replace_pages(document, sheets)


def _as_form(document: Document, move: PageMove) -> Reference:
    page = move.source
    form = page_as_form(document, page)
    put(as_dict(form), {"/StructParents": page.get("/StructParents")})
    if "/Tabs" in page:
        put(move.target, {"/Tabs": page.get("/Tabs")})
    if as_dict(page.get("/AA")) or as_dict(page.get("/Trans")):
        document.notify(_PAGE_ACTIONS_REMOVED)
    return form


def _draw(
    document: Document,
    sheet: Page,
    moves: Sequence[PageMove],
    forms: dict[int, Reference],
    border: bool,
) -> None:
    """In the sheet's user space, as the moves are."""
    canvas = Canvas()
    for move in moves:
        canvas.place(forms[id(move.source)], move.matrix)
    if border and moves:
        with canvas.as_artifact("Layout"):
            canvas.stroke_with(BLACK, _BORDER_WIDTH)
            for move in moves:
                canvas.rectangle(move.matrix.box(Box.from_edges(move.region)), "S")
    put(sheet, {"/Resources": canvas.resources, "/Contents": document.add_stream(canvas.content)})


class NUpGrid(NamedTuple):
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


_PAGES_ON_A_SHEET = 4


def booklet_sides(page_count: int, sheets_per_signature: int | None) -> Iterator[tuple[int, int]]:
    """The left and right page of each side, front then back, when the spine is on the left."""
    padded = math.ceil(page_count / _PAGES_ON_A_SHEET) * _PAGES_ON_A_SHEET
    per_signature = sheets_per_signature * _PAGES_ON_A_SHEET if sheets_per_signature else padded
    for first in range(0, padded, per_signature):
        last = min(first + per_signature, padded) - 1
        for step in range(0, (last - first + 1) // 2, 2):
            yield last - step, first + step
            yield first + step + 1, last - step - 1
