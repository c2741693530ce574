"""Name trees and number trees: PDF's sorted maps."""

from collections.abc import Iterator, Mapping
from typing import Any

from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Reference,
    as_array,
    as_bytes,
    as_dict,
    build,
    resolve,
)


def read_name_tree(root: object) -> dict[bytes, Any]:
    """Values stay as they are stored, so they may be references."""
    pairs = _pairs(root, "/Names")
    return {key if type(key) is bytes else as_bytes(key): value for key, value in pairs}


def read_number_tree(root: object) -> dict[int, Any]:
    pairs = ((resolve(key), value) for key, value in _pairs(root, "/Nums"))
    return {int(key): value for key, value in pairs if isinstance(key, int | float)}


def name_tree(entries: Mapping[bytes, Any]) -> Dictionary:
    return _leaf("/Names", entries)


def number_tree(entries: Mapping[int, Any]) -> Dictionary:
    return _leaf("/Nums", entries)


def _leaf(leaf_key: str, entries: Mapping[Any, Any]) -> Dictionary:
    items = Array()
    for key in sorted(entries):
        value = entries[key]
        items += key, value if type(value) is Reference else build(value)
    return Dictionary({leaf_key: items})


def _pairs(root: object, leaf_key: str) -> Iterator[tuple[Any, Any]]:
    pending, seen = [root], set()
    while pending:
        node = as_dict(pending.pop())
        if not node or id(node) in seen:
            continue
        seen.add(id(node))
        items = as_array(node.get(leaf_key))
        yield from zip(items[::2], items[1::2], strict=False)
        pending.extend(reversed(as_array(node.get("/Kids"))))
