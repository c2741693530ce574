"""Runs of text, and Word's way of stating a setting."""

from copy import deepcopy
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import attribute, element_like, text_element


def property_value(parent: Element, path: str) -> str | None:
    return attribute(parent.find(path), "val")


def on_off_property(parent: Element, path: str) -> bool | None:
    """None where it is not stated."""
    stated = parent.find(path)
    return None if stated is None else attribute(stated, "val") not in ("0", "false", "off")


def run_like(model: Element, text: str) -> Element:
    """In the formatting of another."""
    run = element_like(model, "r")
    run.extend(map(deepcopy, model.iterfind("{*}rPr")))
    for index, line in enumerate(text.splitlines()):
        if index:
            run.append(element_like(model, "br"))
        run.append(text_element(model, line))
    return run


def text_in(element: Element) -> str:
    return "".join(it.text or "" for it in element.iterfind(".//{*}t"))


def checkbox_symbol(is_ticked: bool) -> str:
    return "☒" if is_ticked else "☐"
