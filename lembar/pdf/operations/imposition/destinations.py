"""Bookmarks, links and named destinations keep leading to the same words: ISO 32000, 12.3.2."""

from collections.abc import Iterator, Sequence
from typing import Any

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Point, read_numbers
from lembar.pdf.document.page_moves import PageMove, PageMoves
from lembar.pdf.syntax.objects import Array, Name, as_dict, as_list, as_name, build, resolve
from lembar.pdf.syntax.trees import read_name_tree

_LEADS_TO_DESTINATIONS = ("/Dest", "/A", "/PA", "/OpenAction", "/First", "/Parent")
_AXES = {"/XYZ": "xy", "/FitH": "y", "/FitBH": "y", "/FitV": "x", "/FitBV": "x"}
_FIT_R_LENGTH = 6
"""The page, the kind, and four edges."""


def move_destinations(document: Document, moves: PageMoves) -> None:
    """Call it while the document still has its old pages."""
    for destination in list(_destinations(document)):
        page = _page_of(destination, document.pages)
        if page is None:
            continue
        kind = as_name(destination[1]) if len(destination) > 1 else ""
        if id(page) not in moves:
            destination[0] = build(page)
        elif kind == "/FitR" and len(destination) >= _FIT_R_LENGTH:
            edges = read_numbers(destination)[2:_FIT_R_LENGTH]
            destination[:] = build(_moved_area(edges, moves[id(page)]))
        else:
            destination[:] = build(_moved_point(kind, destination[2:], moves[id(page)]))


def _page_of(destination: Array, pages: Sequence[Page]) -> Page | None:
    page = resolve(destination[0])
    if isinstance(page, int):  # Meant for links to other files, but viewers follow it.
        return pages[page] if 0 <= page < len(pages) else None
    return page if isinstance(page, dict) else None  # type: ignore[return-value]


def _moved_area(numbers: list[float], moves: list[PageMove]) -> list[Any]:
    x0, y0, x1, y1 = numbers
    centre = Box.from_edges((x0, y0, x1, y1)).centre
    move = min(moves, key=lambda each: each.distance_to(*centre))
    return [move.target, Name.FitR, *(round(n, 2) for n in move.matrix.rectangle((x0, y0, x1, y1)))]


def _moved_point(kind: str, parameters: list[Any], moves: list[PageMove]) -> list[Any]:
    axes = _AXES.get(kind, "")
    numbers = zip(axes, map(resolve, parameters), strict=False)
    given = {axis: float(number) for axis, number in numbers if isinstance(number, int | float)}
    move = min(moves, key=lambda each: each.distance_to(given.get("x"), given.get("y")))
    moved = dict(zip("xy", move.matrix.point(*_point_in(move, given)), strict=True))
    # Null keeps the reader's place, which is no use among several pages on one sheet.
    stays_open = move.target is move.source
    place = [None if stays_open and axis not in given else round(moved[axis], 2) for axis in axes]
    zoom = (parameters[2:3] or [None]) if kind == "/XYZ" else []
    return [move.target, kind or Name.Fit, *place, *zoom]


def _point_in(move: PageMove, given: dict[str, float]) -> Point:
    """Within the region. Where a coordinate is left open, that of its top left corner as seen."""
    seen = move.view.viewport_box(move.region)
    corner_x, corner_y = move.view.to_user.point(seen.left, seen.top)
    x0, y0, x1, y1 = move.region
    x, y = given.get("x", corner_x), given.get("y", corner_y)
    return min(max(x, x0), x1), min(max(y, y0), y1)


def _destinations(document: Document) -> Iterator[Array]:
    """Each explicit destination in this document, once."""
    catalog = document.catalog
    named = [
        *as_dict(catalog.get("/Dests")).values(),
        *read_name_tree(as_dict(catalog.get("/Names")).get("/Dests")).values(),
    ]
    pending: list[Any] = [catalog, catalog.get("/Outlines"), *named]
    for page in document.pages:
        pending += [*as_dict(page.get("/AA")).values(), *as_list(page.get("/Annots"))]
    seen: set[int] = set()
    while pending:
        node = resolve(pending.pop())
        if not isinstance(node, dict | Array) or not node or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, Array):
            yield node
            continue
        pending += [node.get(key) for key in _LEADS_TO_DESTINATIONS]
        pending += [*as_list(node.get("/Next")), *as_dict(node.get("/AA")).values()]
        if as_name(node.get("/S")) in ("/GoTo", ""):
            pending.append(node.get("/D"))
