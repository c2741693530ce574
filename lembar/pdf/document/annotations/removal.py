"""Removing annotations with all that hangs on them: pop-ups, replies, fields and tags."""

from collections.abc import Iterable, Iterator

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries, remove_everywhere
from lembar.pdf.syntax.objects import Dictionary, as_dict, dicts_in, put, resolve


def remove_annotations(document: Document, annotations: Iterable[Dictionary]) -> None:
    removed = {id(annotation): annotation for annotation in annotations}
    if not removed:
        return
    others = annotations_of(document)
    while dependants := [
        other
        for other in others
        if id(other) not in removed
        and any(id(resolve(other.get(key))) in removed for key in ("/Parent", "/IRT"))
    ]:
        removed |= {id(dependant): dependant for dependant in dependants}
    for annotation in list(removed.values()):
        _add_emptied_fields(annotation, removed)
    remove_everywhere(document, [*removed.values(), *_tag_references(document, removed)])


def _add_emptied_fields(widget: Dictionary, removed: dict[int, Dictionary]) -> None:
    """A field holds the value that its widgets show, so it goes with the last of them."""
    field = as_dict(widget.get("/Parent"))
    while "/Kids" in field and id(field) not in removed:
        if not all(id(kid) in removed for kid in dicts_in(field.get("/Kids"))):
            return
        removed[id(field)] = field
        field = as_dict(field.get("/Parent"))


def _tag_references(document: Document, removed: dict[int, Dictionary]) -> Iterator[Dictionary]:
    """The tags that stood for the annotations lose their descriptions of them."""
    if "/StructTreeRoot" not in document.catalog:
        return
    for element in dictionaries(document):
        for kid in dicts_in(element.get("/K")) if "/K" in element else ():
            if id(resolve(kid.get("/Obj"))) in removed:
                put(element, {"/Alt": None, "/ActualText": None})
                yield kid
