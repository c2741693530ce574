"""Keeps the structure tree pointing at content that moves to another page."""

from collections.abc import Mapping

from lembar.pdf.document.document import Document
from lembar.pdf.document.page_moves import PageMove, PageMoves
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Reference,
    as_dict,
    as_list,
    as_name,
    as_rectangle,
    dicts_in,
    put,
    resolve,
    shallow_copy,
)


def move_tags(document: Document, moves: PageMoves, forms: Mapping[int, Reference]) -> None:
    """`forms` has, by the `id` of a page, the form XObject that its content became."""
    homes = {
        id(annotation): move.target
        for parts in moves.values()
        for move in parts
        for annotation in dicts_in(move.target.get("/Annots"))
    }
    pending: list[tuple[Dictionary, object]] = [
        (as_dict(document.catalog.get("/StructTreeRoot")), None)
    ]
    seen: set[int] = set()
    while pending:
        node, page_above = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        page = resolve(node.get("/Pg")) or page_above
        pending += [(kid, page) for kid in dicts_in(node.get("/K"))]
        if id(page) in moves:
            _move_node(node, moves[id(page)][0], forms.get(id(page)))
        if (home := homes.get(id(resolve(node.get("/Obj"))))) is not None:
            put(node, {"/Pg": home})


def _move_node(node: Dictionary, move: PageMove, form: Reference | None) -> None:
    _move_bounds(node, move)
    if form is None:
        return
    put(node, {"/Pg": move.target})
    if "/MCID" in node and "/Stm" not in node:
        put(node, {"/Stm": form})
    # A bare number means marked content in the page's own stream, which is now a form's.
    kids = as_list(node.get("/K"))
    if any(isinstance(resolve(kid), int) for kid in kids):
        marked = {"/Type": Name.MCR, "/Pg": move.target, "/Stm": form}
        kids = [{**marked, "/MCID": kid} if isinstance(resolve(kid), int) else kid for kid in kids]
        put(node, {"/K": kids})


def _move_bounds(element: Dictionary, move: PageMove) -> None:
    """Figures and tables say where they are. Elements may share attributes, so these are copied."""
    listed = as_list(element.get("/A"))
    for index, attributes in enumerate(map(as_dict, listed)):
        bounds = as_rectangle(attributes.get("/BBox"))
        if bounds and as_name(attributes.get("/O")) == "/Layout":
            listed[index] = copy = shallow_copy(attributes)
            put(copy, {"/BBox": [round(edge, 2) for edge in move.matrix.rectangle(bounds)]})
            put(element, {"/A": listed})
