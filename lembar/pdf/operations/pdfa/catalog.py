"""The header (6.1.2), page sizes (6.1.13), layers (6.9) and presentations (6.10)."""

from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.optional_content import hidden_layers
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_array,
    as_dict,
    as_rectangle,
    as_text,
    dicts_in,
    ensure_dict,
    put,
    resolve,
    text,
)

_SMALLEST_SIDE, _LARGEST_SIDE = 3, 14_400
"""Of a page boundary, in the page's units: 6.1.13."""
_DEEPEST_ORDER_NESTING = 50
LAYERS_FIXED = Notice(
    "layers_fixed", _("Layers no longer switch by themselves: they print as they show on screen.")
)
SLIDE_SHOW_REMOVED = Notice("slide_show_removed", _("The steps of a slide show were removed."))


def conform_catalog(document: Document) -> None:
    catalog = document.catalog
    document.version = "1.7"
    put(catalog, dict.fromkeys(("/Version", "/Requirements", "/NeedsRendering")))
    steps = [page.pop("/PresSteps", None) for page in document.pages]
    if as_dict(catalog.get("/Names")).pop("/AlternatePresentations", None) or any(steps):
        document.notify(SLIDE_SHOW_REMOVED)
    for number, page in enumerate(document.pages, 1):
        _conform_boxes(page, number)
    if properties := as_dict(catalog.get("/OCProperties")):
        _conform_layers(document, properties)


def _conform_boxes(page: Dictionary, number: int) -> None:
    for key in ("/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox"):
        left, bottom, right, top = as_rectangle(page.get(key)) or (0, 0, 0, 0)
        sides = right - left, top - bottom
        if all(_SMALLEST_SIDE <= side <= _LARGEST_SIDE for side in sides):
            continue
        is_tiny = min(sides) > 0 and max(sides) <= _LARGEST_SIDE
        if key == "/MediaBox" or (key == "/CropBox" and is_tiny):
            cause = _(
                "Page {page} is larger or smaller than the standard allows. Resize it first.",
                page=number,
            )
            raise cannot_conform(cause)
        put(page, {key: None})


def _conform_layers(document: Document, properties: Dictionary) -> None:
    layers, default = dicts_in(properties.get("/OCGs")), ensure_dict(properties, "/D")
    if any(dicts_in(usage.get("/OCGs")) for usage in dicts_in(default.get("/AS"))):
        hidden = hidden_layers(properties)
        put(default, {"/BaseState": None, "/ON": None, "/OFF": hidden})
        document.notify(LAYERS_FIXED)
    taken: set[str] = set()
    for configuration in (default, *dicts_in(properties.get("/Configs"))):
        name = as_text(configuration.get("/Name")) or "Default"
        while name in taken:
            name += "+"
        taken.add(name)
        put(configuration, {"/Name": text(name), "/AS": None})
        if "/Order" in configuration:
            order = as_array(configuration["/Order"])
            listed = _identities(order)
            put(
                configuration,
                {"/Order": [*order, *(layer for layer in layers if id(layer) not in listed)]},
            )


def _identities(order: Any, depth: int = 0) -> set[int]:
    if not isinstance(order := resolve(order), list) or depth > _DEEPEST_ORDER_NESTING:
        return {id(order)}
    return {found for item in order for found in _identities(item, depth + 1)}
