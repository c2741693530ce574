"""Reading the parent tree, whose arrays name every tag of a document, without parsing them."""

import re
from typing import Any

from lembar.pdf.syntax.objects import Reference, as_array, as_dict, as_list
from lembar.pdf.syntax.references import ONLY_REFERENCES, references_in
from lembar.pdf.syntax.trees import read_number_tree

_LEAF = re.compile(rb"/Nums\s*\[(.*)\]", re.DOTALL)
_PAIR = re.compile(rb"\s*(\d{1,10})\s*(?:(\[[\d\sRnul]*\])|\s(\d{1,10})\s+0\s+R)\s*")
_LIMITS = re.compile(rb"/Limits\s*\[[^\]]*\]")


def read_parent_tree(root: object) -> dict[int, Any]:
    entries: dict[int, Any] = {}
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        identity = node if isinstance(node, Reference) else id(node)
        if identity in seen:
            continue
        seen.add(identity)
        leaf = _scanned_leaf(node) if isinstance(node, Reference) else None
        if leaf is None and (kids := as_array(as_dict(node).get("/Kids"))):
            pending += kids
        else:
            entries |= read_number_tree(node) if leaf is None else leaf
    return entries


def owners_in(entry: object) -> list[int]:
    """The numbers of the elements that an entry names."""
    body = entry.store.verbatim[entry.number] if type(entry) is Reference else b""
    if ONLY_REFERENCES.fullmatch(body):
        return references_in(body)
    owners = [entry] if body.startswith(b"<<") else as_list(entry)
    return [owner.number for owner in owners if type(owner) is Reference]


def _scanned_leaf(node: Reference) -> dict[int, Any] | None:
    """None for a node that holds anything but the usual."""
    store = node.store
    leaf = _LEAF.search(_LIMITS.sub(b"", store.verbatim[node.number]))
    pieces = _PAIR.split(leaf[1]) if leaf else []
    if not pieces or any(pieces[::4]):
        return None
    return {
        int(key): store.add_verbatim(array) if array else Reference(store, int(number))
        for key, array, number in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True)
    }
