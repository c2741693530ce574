"""Roles, classes and IDs of tags, which two documents may use with different meanings."""

from collections.abc import Iterable
from typing import Any

from lembar.pdf.document.selection import PageSelection, UniqueNames
from lembar.pdf.document.struct_tree.index import StructTreeIndex
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_array,
    as_bytes,
    as_dict,
    as_list,
    as_name,
    one_or_all,
    put,
    resolve,
    shallow_copy,
)
from lembar.pdf.syntax.trees import name_tree, read_name_tree


class _Glossary:
    def __init__(self) -> None:
        self.meanings: dict[str, Any] = {}
        self._names: UniqueNames[str] = UniqueNames()

    def join(self, glossary: object) -> dict[str, str]:
        """Gives a new name for each that already means something else."""
        fresh = {
            name: meaning
            for name, meaning in as_dict(glossary).items()
            if resolve(self.meanings.get(name)) != resolve(meaning)
        }
        renames = self._names.claim(fresh)
        self.meanings |= {renames.get(name, name): meaning for name, meaning in fresh.items()}
        return renames


class StructTreeNames:
    def __init__(self) -> None:
        self._roles, self._classes = _Glossary(), _Glossary()
        self._ids: UniqueNames[bytes] = UniqueNames()
        self._elements: dict[bytes, Any] = {}

    def join(self, selection: PageSelection, kept: set[int] | None) -> None:
        """`kept` are the selection's elements, or None for all of them."""
        source, tags = selection.source, selection.source.index(StructTreeIndex)
        roles = self._roles.join(tags.root.get("/RoleMap"))
        classes = self._classes.join(tags.root.get("/ClassMap"))
        if kept is None:
            identified = read_name_tree(tags.root.get("/IDTree"))
        else:
            verbatim = source.document.store.verbatim
            candidates = sorted(kept) if "/IDTree" in tags.root else ()
            elements = (
                as_dict(source.get(n)) for n in candidates if b"/ID" in (verbatim[n] or b"/ID")
            )
            identified = {as_bytes(it.get("/ID")): it for it in elements if "/ID" in it}
        ids = self._ids.claim(identified)
        if roles or classes or ids:
            numbers: Iterable[int] = tags.walk(tags.root_number) if kept is None else kept
            if not ids:
                numbers = tags.may_mention(numbers, [*roles, *classes])
            for element in map(as_dict, map(source.get, numbers)):
                if changes := _renamed(element, roles, classes, ids):
                    put(selection.edit(element), changes)
        self._elements |= {
            ids.get(key, key): selection.relinked(it) for key, it in identified.items()
        }

    def entries(self) -> dict[str, Any]:
        """For the root of the tree."""
        return {
            "/RoleMap": self._roles.meanings or None,
            "/ClassMap": self._classes.meanings or None,
            "/IDTree": name_tree(self._elements) if self._elements else None,
        }


def _renamed(
    element: Dictionary,
    roles: dict[str, str],
    classes: dict[str, str],
    ids: dict[bytes, bytes],
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if role := roles.get(as_name(element.get("/S"))):
        changes["/S"] = Name(role)
    used = as_list(element.get("/C"))
    if any(as_name(entry) in classes for entry in used):
        changes["/C"] = [
            Name(classes[name]) if (name := as_name(it)) in classes else it for it in used
        ]
    if new_id := ids.get(as_bytes(element.get("/ID"))):
        changes["/ID"] = new_id
    attributes = as_list(element.get("/A")) if ids else []
    if any("/Headers" in as_dict(entry) for entry in attributes):
        changes["/A"] = one_or_all([_with_headers_renamed(entry, ids) for entry in attributes])
    return changes


def _with_headers_renamed(attributes: object, ids: dict[bytes, bytes]) -> object:
    headers = as_array(as_dict(attributes).get("/Headers"))
    if not headers:
        return attributes
    copy = shallow_copy(as_dict(attributes))
    put(copy, {"/Headers": [ids.get(as_bytes(header), header) for header in headers]})
    return copy
