"""Joins optional content groups and their configurations: ISO 32000, 8.11.4."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from lembar.pdf.document.selection import PageSelection
from lembar.pdf.syntax.objects import Dictionary, as_array, as_dict, dicts_in, put

_LISTS = ("/Order", "/RBGroups", "/Locked", "/AS")


def join_layers(selections: Sequence[PageSelection]) -> None:
    catalogs = [selection.source.catalog for selection in selections]
    put(selections[0].output.catalog, {"/OCProperties": joined_layers(catalogs)})


def joined_layers(catalogs: Sequence[Dictionary]) -> dict[str, Any] | None:
    """The `/OCProperties` of a document that shows the content of all these."""
    layered = list(filter(None, (as_dict(catalog.get("/OCProperties")) for catalog in catalogs)))
    return _joined(layered) if len(layered) > 1 else next(iter(layered), None)


def _joined(layered: list[Dictionary]) -> dict[str, Any]:
    defaults = [as_dict(properties.get("/D")) for properties in layered]
    hidden = list(map(_hidden, layered, defaults))
    default = {
        **defaults[0],
        **{key: [it for d in defaults for it in as_array(d.get(key))] or None for key in _LISTS},
        **_hiding(hidden),
    }
    # Another view of one file leaves the other files' layers as they are by default.
    views = [
        {**view, **_hiding([*hidden[:at], _hidden(properties, view), *hidden[at + 1 :]])}
        for at, properties in enumerate(layered)
        for view in dicts_in(properties.get("/Configs"))
    ]
    layers = [layer for properties in layered for layer in dicts_in(properties.get("/OCGs"))]
    return {"/OCGs": layers, "/D": default, "/Configs": views or None}


def _hidden(properties: Dictionary, view: Dictionary) -> list[Dictionary]:
    if view.get("/BaseState") != "/OFF":
        return dicts_in(view.get("/OFF"))
    shown = set(map(id, dicts_in(view.get("/ON"))))
    return [layer for layer in dicts_in(properties.get("/OCGs")) if id(layer) not in shown]


def _hiding(hidden: list[list[Dictionary]]) -> dict[str, Any]:
    return {"/BaseState": None, "/ON": None, "/OFF": list(chain.from_iterable(hidden))}
