"""Tags repeat and describe what a page shows, so they must forget what it no longer shows."""

from collections.abc import Set

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.objects import as_dict, as_list, put, resolve

DESCRIPTIONS = ("/ActualText", "/Alt", "/E", "/T")

TaggedContent = tuple[int, int]
"""The `id` of a page or a form, and a marked-content identifier in it."""


def forget_descriptions(document: Document, changed: Set[TaggedContent], gone: Set[int]) -> None:
    """Of the tags over this content or over these objects, and of all tags above those."""
    pending = [(as_dict(document.catalog.get("/StructTreeRoot")), DictionaryObject())]
    parents: dict[int, DictionaryObject] = {}
    affected = []
    while pending and (changed or gone):
        element, page = pending.pop()
        page = as_dict(element.get("/Pg")) or page
        for kid in map(resolve, as_list(element.get("/K"))):
            if isinstance(kid, DictionaryObject) and "/S" in kid:
                if id(kid) not in parents:
                    parents[id(kid)] = element
                    pending.append((kid, page))
            elif _content_of(kid, page) in changed or id(resolve(as_dict(kid).get("/Obj"))) in gone:
                affected.append(element)
    for element in affected:
        while id(element) in parents:
            put(element, dict.fromkeys(DESCRIPTIONS))
            element = parents.pop(id(element))


def _content_of(kid: object, page: DictionaryObject) -> tuple[int, object]:
    if isinstance(kid, DictionaryObject):
        owner = as_dict(kid.get("/Stm")) or as_dict(kid.get("/Pg")) or page
        return id(owner), resolve(kid.get("/MCID"))
    return id(page), kid if isinstance(kid, int) else None
