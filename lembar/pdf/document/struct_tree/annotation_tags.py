"""Keeps the structure tree true while annotations come, go, or become page content."""

from functools import cached_property
from typing import Any

from lembar.pdf.document.document import Document, Page
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    as_array,
    as_dict,
    as_int,
    as_list,
    as_name,
    build,
    dicts_in,
    put,
    reference_to,
    resolve,
    text,
)
from lembar.pdf.syntax.trees import number_tree, read_number_tree

_GROUPING_ROLES = ("/Document", "/Part", "/Art", "/Sect", "/Div")


class AnnotationTags:
    """Does nothing in a document without tags. Call `save` after the last change."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._root = as_dict(document.catalog.get("/StructTreeRoot"))
        self.exist = bool(self._root)

    def add(self, page: Page, annotation: Dictionary, role: str, alternative: str) -> None:
        """Tags a new annotation, last in the reading order."""
        if not self.exist:
            return
        top = dicts_in(self._root.get("/K"))
        has_one_top = len(top) == 1 and as_name(top[0].get("/S")) in _GROUPING_ROLES
        parent = top[0] if has_one_top and reference_to(top[0]) else self._root
        element = self._document.add(
            {
                "/S": Name(role),
                "/P": self._document.add(parent),
                "/Pg": page,
                "/K": {"/Type": Name.OBJR, "/Obj": annotation},
                "/Alt": text(alternative) if alternative else None,
            }
        )
        put(parent, {"/K": [*as_list(parent.get("/K")), element]})
        put(annotation, {"/StructParent": self._register(element)})

    def replace(self, page: Page, annotation: Dictionary) -> int | None:
        """Gives the annotation's tag to marked content, whose id is returned. None if untagged."""
        element = self._release(annotation)
        if element is None:
            return None
        owners = self._owners_of_content(page)
        owners.append(self._document.add(element))
        content = {"/Type": Name.MCR, "/Pg": page, "/MCID": len(owners) - 1}
        put(element, {"/K": [*as_list(element.get("/K")), content]})
        role = as_name(element.get("/S"))
        if role == "/Form":
            put(element, {"/A": [*as_list(element.get("/A")), {"/O": Name.PrintField}]})
        elif role == "/Annot":
            put(element, {"/S": Name.Span})
        return len(owners) - 1

    def remove(self, annotation: Dictionary) -> None:
        element = self._release(annotation)
        if element is not None and not as_list(element.get("/K")) and "/ID" not in element:
            parent = as_dict(element.get("/P"))
            siblings = as_list(parent.get("/K"))
            put(parent, {"/K": [kid for kid in siblings if resolve(kid) is not element]})

    def save(self) -> None:
        if "_parents" in vars(self):
            tree = self._document.add(number_tree(self._parents))
            put(self._root, {"/ParentTree": tree, "/ParentTreeNextKey": self._next_key})

    @cached_property
    def _parents(self) -> dict[int, Any]:
        return read_number_tree(self._root.get("/ParentTree"))

    @cached_property
    def _next_key(self) -> int:
        return max(as_int(self._root.get("/ParentTreeNextKey")), max(self._parents, default=-1) + 1)

    def _register(self, value: object) -> int:
        key = self._next_key
        self._parents[key] = value
        self._next_key = key + 1
        return key

    def _release(self, annotation: Dictionary) -> Dictionary | None:
        """Takes the annotation out of its element, and gives that element."""
        if not self.exist or "/StructParent" not in annotation:
            return None
        key = as_int(annotation.get("/StructParent"))
        element = as_dict(self._parents.get(key))
        kids = as_list(element.get("/K"))
        others = [kid for kid in kids if resolve(as_dict(kid).get("/Obj")) is not annotation]
        if len(others) == len(kids):
            return None
        del self._parents[key]
        put(element, {"/K": others})
        return element

    def _owners_of_content(self, page: Page) -> Array:
        """The element of each marked-content id on the page."""
        key = as_int(page.get("/StructParents"), -1)
        if not isinstance(resolve(self._parents.get(key)), Array):
            key = self._register(build([]))
            put(page, {"/StructParents": key})
        return as_array(self._parents[key])
