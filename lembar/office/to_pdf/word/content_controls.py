"""Replaces content controls by what they show: ECMA-376 part 1, 17.5.2."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import attribute, local_name, replace_elements
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.word.runs import checkbox_symbol, on_off_property, run_like, text_in

_PROPERTY_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "docProps/core.xml",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "docProps/app.xml",
}
_PREFIX = re.compile(r"""xmlns:(\w+)=['"]([^'"]*)""")
_PLAIN_PATH = re.compile(r"((?:/(?:\w+:)?[\w.-]+(?:\[[1-9]\d*\])?)+)(?:/@(?:\w+:)?([\w.-]+))?")
"""An XPath of child steps, and the name of the attribute that it may end in."""
_ISO_DATE_LENGTH = len("2000-01-31")


def data_stores(package: PackageReader) -> dict[str, Element]:
    """What controls can be bound to. Each is the parent of its part's root, where paths start."""
    parts = dict(_PROPERTY_STORES)
    for item in package.related(package.main, "/customXml").values():
        for about in package.related(item, "/customXmlProps").values():
            parts[(attribute(package.tree(about), "itemID") or "").upper()] = item
    stores = {key: Element("store") for key in parts}
    for key, part in parts.items():
        stores[key].append(package.tree(part))
    return stores


def unwrap_controls(root: Element, stores: dict[str, Element]) -> None:
    def shown(element: Element) -> Iterable[Element]:
        if local_name(element) == "customXml":
            return [it for it in element if local_name(it) != "customXmlPr"]
        # A table of contents or a cover page is no field of a form.
        if local_name(element) != "sdt" or element.find("*/{*}docPartObj") is not None:
            return [element]
        content = next(element.iterfind("{*}sdtContent"), Element("none"))
        for properties in element.iterfind("{*}sdtPr"):
            text = _text_of(properties, _bound_value(properties, stores), text_in(content))
            if text and text.split() != text_in(content).split():
                _write(content, text)
        return content

    replace_elements(root, shown)


def _bound_value(properties: Element, stores: dict[str, Element]) -> str | None:
    """Word shows this on opening, whatever the control held when a program filled the store."""
    binding = properties.find("{*}dataBinding")
    store = stores.get((attribute(binding, "storeItemID") or "").upper())
    path = _PLAIN_PATH.fullmatch(attribute(binding, "xpath") or "")
    if store is None or not path:
        return None
    prefixes = dict(_PREFIX.findall(attribute(binding, "prefixMappings") or ""))
    try:
        node = store.find(f".{path[1]}", prefixes)
    except SyntaxError:
        return None
    if node is None:
        return None
    return attribute(node, path[2]) if path[2] else node.text


def _text_of(properties: Element, bound: str | None, held: str) -> str | None:
    """None where what it holds is what it shows."""
    for kind in properties:
        match local_name(kind):
            case "text":
                return bound
            case "dropDownList" | "comboBox":
                value = bound or (None if held else attribute(kind, "lastValue"))
                names = (
                    attribute(it, "displayText") for it in kind if attribute(it, "value") == value
                )
                return next(names, None) or value
            case "date":
                return _date(bound, (attribute(kind, "fullDate") or "")[:_ISO_DATE_LENGTH], held)
            case "checkbox":
                is_ticked = bool(on_off_property(kind, "{*}checked"))
                is_bound_ticked = bound in ("1", "true") if bound else is_ticked
                return (
                    checkbox_symbol(is_bound_ticked)
                    if is_bound_ticked != is_ticked or not held
                    else None
                )
    return None


def _date(bound: str | None, day: str, held: str) -> str | None:
    """A new one is given as it is stored, which no reader can mistake."""
    if not bound:
        return None if held else day
    stored = bound[:_ISO_DATE_LENGTH] if bound[_ISO_DATE_LENGTH:].startswith("T") else bound
    return None if stored == day and held else stored


def _write(content: Element, text: str) -> None:
    runs = content.findall(".//{*}r")
    if not runs:
        next(content.iterfind(".//{*}p"), content).append(run_like(content, text))
        return
    made: dict[Element, list[Element]] = {it: [] for it in runs}
    made[runs[0]] = [run_like(runs[0], text)]
    replace_elements(content, lambda it: made.get(it, [it]))
