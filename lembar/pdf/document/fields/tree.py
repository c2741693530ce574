"""The tree of fields that a form lists: ISO 32000, 12.7.4."""

from collections.abc import Iterable, Iterator

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_dict,
    dicts_in,
    ensure_array,
    ensure_dict,
    lineage,
)


def form_of(document: Document) -> Dictionary:
    return as_dict(document.catalog.get("/AcroForm"))


def field_tree(form: Dictionary) -> Iterator[tuple[Dictionary, Dictionary | None]]:
    """Each field and widget once, in order, with the field that lists it."""
    pending: list[tuple[Dictionary, Dictionary | None]]
    pending, seen = [(root, None) for root in dicts_in(form.get("/Fields"))[::-1]], set()
    while pending:
        node, parent = pending.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node, parent
            pending += [(kid, node) for kid in reversed(dicts_in(node.get("/Kids")))]


def list_in_form(document: Document, widgets: Iterable[Dictionary]) -> None:
    """Careless page tools leave widgets that the form does not list, which some viewers ignore."""
    listed = ensure_array(ensure_dict(document.catalog, "/AcroForm"), "/Fields")
    known = set(map(id, dicts_in(listed)))
    for nodes in map(lineage, widgets):
        if known.isdisjoint(map(id, nodes)):
            known.add(id(nodes[-1]))
            listed.append(document.add(nodes[-1]))
