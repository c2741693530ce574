"""Removes the structure elements' Alt and ActualText (ISO 32000, 14.9) of content that is gone."""

from collections.abc import Set

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Dictionary, as_dict, as_int, as_list, put, resolve

DESCRIPTIONS = ("/ActualText", "/Alt", "/E", "/T")

TaggedContent = tuple[int, int | None]
"""The `id` of a page or a form, and a marked-content identifier in it, or None for them all."""


def forget_descriptions(document: Document, changed: Set[TaggedContent], gone: Set[int]) -> bool:
    """Of the tags over this content or these objects, and above those. Whether any had one."""
    pending = [(as_dict(document.catalog.get("/StructTreeRoot")), Dictionary())]
    parents: dict[int, Dictionary] = {}
    affected = []
    while pending and (changed or gone):
        element, page = pending.pop()
        page = as_dict(element.get("/Pg")) or page
        for kid in map(resolve, as_list(element.get("/K"))):
            if isinstance(kid, Dictionary) and "/S" in kid:
                if id(kid) not in parents:
                    parents[id(kid)] = element
                    pending.append((kid, page))
            elif _is_changed(kid, page, changed) or id(resolve(as_dict(kid).get("/Obj"))) in gone:
                affected.append(element)
    has_forgotten = False
    for element in affected:
        while id(element) in parents:
            has_forgotten |= any(key in element for key in DESCRIPTIONS)
            put(element, dict.fromkeys(DESCRIPTIONS))
            element = parents.pop(id(element))
    return has_forgotten


def _is_changed(kid: object, page: Dictionary, changed: Set[TaggedContent]) -> bool:
    reference = as_dict(kid)
    page = as_dict(reference.get("/Pg")) or page
    owner = as_dict(reference.get("/Stm")) or page
    identifier = as_int(reference.get("/MCID", kid), -1)
    return (id(owner), identifier) in changed or (id(page), None) in changed
