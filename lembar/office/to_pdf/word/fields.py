"""Writes out the fields that keep what they show, or where they lead, in their settings or code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import attribute, element_like, local_name, replace_elements
from lembar.office.to_pdf.relationships import HyperlinkRelationships
from lembar.office.to_pdf.word.runs import (
    checkbox_symbol,
    on_off_property,
    property_value,
    run_like,
)

_BUTTON = re.compile(r"\s*(?:MACRO|GOTO)BUTTON\s+\S+\s+(.*)", re.IGNORECASE | re.DOTALL)
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s.*\\f\s+"([^"]+)', re.IGNORECASE)
_LINK = re.compile(r'\s*HYPERLINK(?:\s+"?([^\\\s"][^\s"]*)"?)?(?:.*\\l\s+"([^"]*))?', re.IGNORECASE)


@dataclass
class _ComplexField:
    start: Element
    pieces: dict[Element, Element] = field(default_factory=dict)
    """Its marks, code and result, each with its run."""

    def text(self, name: str) -> str:
        return "".join(it.text or "" for it in self.pieces if local_name(it) == name)


def write_out_fields(root: Element) -> None:
    shown: dict[Element, list[Element]] = {}
    for found in _fields_in(root):
        if pieces := _symbol_of(found) or list(run_like(found.start, _shown_by(found) or "")):
            shown |= {it: [] for it in found.pieces}
            shown[found.start] = pieces
    if shown:
        replace_elements(root, lambda it: shown.get(it, [it]))


def write_out_links(root: Element, hyperlinks: HyperlinkRelationships) -> None:
    """The layout library follows only the element `hyperlink`."""
    codes = {it: attribute(it, "instr") or "" for it in root.iterfind(".//{*}fldSimple")}
    codes = {run: code for simple, code in codes.items() for run in simple.iterfind("{*}r")}
    for found in _fields_in(root):
        code = found.text("instrText")
        codes |= {run: code for piece, run in found.pieces.items() if local_name(piece) == "t"}

    def linked(run: Element) -> list[Element]:
        target = _LINK.match(codes[run]) if run in codes else None
        if not target or not any(target.groups()):
            return [run]
        link = element_like(run, "hyperlink")
        if target[1]:
            hyperlinks.lead(link, "#".join(filter(None, target.groups())))
        else:
            link.set(element_like(run, "anchor").tag, target[2])
        link.append(run)
        return [link]

    replace_elements(root, linked)


def _fields_in(root: Element) -> Iterator[_ComplexField]:
    unended: list[_ComplexField] = []
    for run in root.iterfind(".//{*}r"):
        for piece in run:
            step = attribute(piece, "fldCharType")
            if step == "begin":
                unended.append(_ComplexField(piece))
            if unended and local_name(piece) in ("fldChar", "instrText", "t"):
                unended[-1].pieces[piece] = run
            if step == "end" and unended:
                yield unended.pop()


def _symbol_of(found: _ComplexField) -> list[Element]:
    stated = _SYMBOL.match(found.text("instrText"))
    if not stated or found.text("t"):
        return []
    symbol = element_like(found.start, "sym")
    for name, value in (("char", f"{int(stated[1]):04X}"), ("font", stated[2])):
        symbol.set(element_like(symbol, name).tag, value)
    return [symbol]


def _shown_by(found: _ComplexField) -> str | None:
    """None for one whose saved result is what it shows."""
    if (choices := found.start.find("*/{*}ddList")) is not None:
        entries = [attribute(it, "val") for it in choices.iterfind("{*}listEntry")]
        chosen = (
            property_value(choices, "{*}result") or property_value(choices, "{*}default") or "0"
        )
        return {str(at): entry for at, entry in enumerate(entries)}.get(chosen)
    if (check := found.start.find("*/{*}checkBox")) is not None:
        ticked = on_off_property(check, "{*}checked")
        return checkbox_symbol(
            bool(on_off_property(check, "{*}default")) if ticked is None else ticked
        )
    if found.text("t"):  # A text field that was emptied holds spaces, and stays empty.
        return None
    button = _BUTTON.match(found.text("instrText"))
    return button[1].strip() if button else property_value(found.start, "*/{*}textInput/{*}default")
