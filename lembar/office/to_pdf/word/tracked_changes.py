"""Accepts tracked changes: ECMA-376 part 1, 17.13.5."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import local_name, replace_elements

_TAKEN_OUT, _PUT_IN = ("del", "moveFrom"), ("ins", "moveTo")
_RECORDS = ("PrChange", "PrExChange", "GridChange", "numberingChange", "cellIns")
_MOVE_RANGES = tuple(f"move{way}Range{end}" for way in ("From", "To") for end in ("Start", "End"))
_DELETION_MARKS = {"tr": "{*}trPr/{*}del", "tc": "{*}tcPr/{*}cellDel"}


def accept_changes(root: Element) -> None:
    deleted = {
        it
        for name, mark in _DELETION_MARKS.items()
        for it in root.iterfind(f".//{{*}}{name}")
        if it.find(mark) is not None
    }
    unended = {
        it
        for it in root.iterfind(".//{*}p")
        if any(local_name(mark) in _TAKEN_OUT for mark in it.iterfind("{*}pPr/{*}rPr/*"))
    }

    def accepted(element: Element) -> Iterable[Element]:
        name = local_name(element)
        if element in deleted or name in (*_TAKEN_OUT, *_MOVE_RANGES) or name.endswith(_RECORDS):
            return ()
        if name == "tbl" and element.find(".//{*}tr") is None:
            return ()
        return element if name in _PUT_IN else (element,)

    replace_elements(root, accepted)
    for parent in [it for it in root.iter() if not unended.isdisjoint(it)]:
        _join_paragraphs(parent, unended)


def _join_paragraphs(parent: Element, unended: set[Element]) -> None:
    """One whose mark was deleted runs on into the next, and takes its formatting."""
    kept: list[Element] = []
    waiting: Element | None = None
    for block in parent:
        if waiting is not None and local_name(block) == "p":
            start = len(block.findall("{*}pPr"))
            block[start:start] = [it for it in waiting if local_name(it) != "pPr"]
            kept.remove(waiting)
        if local_name(block) in ("p", "tbl", "sdt"):
            waiting = block if block in unended else None
        kept.append(block)
    parent[:] = kept
