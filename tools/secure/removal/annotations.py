"""Removing annotations with all that hangs on them: pop-ups, replies, fields and tags."""

from collections.abc import Iterable, Iterator

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.document import Document
from tools.core.objects import as_dict, dicts_in, put, resolve
from tools.secure.removal.graph import dictionaries, remove_everywhere


def annotations_of(document: Document) -> list[DictionaryObject]:
    return [found for page in document.pages for found in dicts_in(page.get("/Annots"))]


def appearances(annotation: DictionaryObject) -> Iterator[StreamObject]:
    """For every state, and a button's icons."""
    icons = as_dict(annotation.get("/MK"))
    entries = [*as_dict(annotation.get("/AP")).values(), *map(icons.get, ("/I", "/RI", "/IX"))]
    for entry in map(as_dict, entries):
        states = [entry] if isinstance(entry, StreamObject) else map(resolve, entry.values())
        yield from (state for state in states if isinstance(state, StreamObject))


def remove_annotations(document: Document, annotations: Iterable[DictionaryObject]) -> None:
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


def _add_emptied_fields(widget: DictionaryObject, removed: dict[int, DictionaryObject]) -> None:
    """A field holds the value that its widgets show, so it goes with the last of them."""
    field = as_dict(widget.get("/Parent"))
    while "/Kids" in field and id(field) not in removed:
        if not all(id(kid) in removed for kid in dicts_in(field.get("/Kids"))):
            return
        removed[id(field)] = field
        field = as_dict(field.get("/Parent"))


def _tag_references(
    document: Document, removed: dict[int, DictionaryObject]
) -> Iterator[DictionaryObject]:
    """The tags that stood for the annotations lose their descriptions of them."""
    if "/StructTreeRoot" not in document.catalog:
        return
    for element in dictionaries(document):
        for kid in dicts_in(element.get("/K")) if "/K" in element else ():
            if id(resolve(kid.get("/Obj"))) in removed:
                put(element, {"/Alt": None, "/ActualText": None})
                yield kid
