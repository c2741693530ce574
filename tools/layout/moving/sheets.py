"""Putting several pages on each sheet."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pypdf.generic import IndirectObject

from tools.core.document import Document, Page
from tools.core.drawing import Canvas
from tools.core.drawing.page_form import page_as_form
from tools.core.geometry import Box
from tools.core.job import Job
from tools.core.measures import BLACK, PAPER_LABELS
from tools.core.messages import _
from tools.core.objects import as_dict, put
from tools.core.options import Option
from tools.core.outcomes import InvalidInput, Notice
from tools.core.preview_page import is_wanted
from tools.layout.moving.following import follow, replace_pages
from tools.layout.moving.move import Move

Paper = Annotated[
    Literal["a4", "letter", "a3", "a5", "legal"],
    Option(_("Paper"), "Size of the sheets.", choices=PAPER_LABELS),
]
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
    job: Job,
    *,
    border: bool = False,
) -> None:
    """The document's pages become sheets of this size, one for each entry of the plan."""
    sheets = [document.new_page(*size) for _placements in plan]
    moves: list[Move] = []
    forms: dict[int, IndirectObject] = {}
    for index, sheet in enumerate(job.track(sheets)):
        if is_wanted(job.preview_page, index, len(sheets)):
            placed = [Move.fitted(page, sheet, box) for page, box in plan[index]]
            forms |= {id(move.source): _as_form(document, move) for move in placed}
            _draw(document, sheet, placed, forms, border)
            moves += placed
    follow(document, moves, forms=forms, only_to_look_at=job.preview_page is not None)
    replace_pages(document, sheets)


def _as_form(document: Document, move: Move) -> IndirectObject:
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
    moves: Sequence[Move],
    forms: dict[int, IndirectObject],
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
