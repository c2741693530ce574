"""Blanks hidden text. A layout does not draw it, but may still make a bookmark of it."""

from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import attribute
from lembar.office.to_pdf.word.runs import on_off_property, property_value

_HIDDEN = "{*}rPr/{*}vanish"


def hiding_styles(styles: Element) -> set[str]:
    by_id = {attribute(it, "styleId") or "": it for it in styles.iterfind("{*}style")}

    def hides(key: str | None) -> bool:
        for _ancestor in by_id:
            if key not in by_id:
                break
            if (stated := on_off_property(by_id[key], _HIDDEN)) is not None:
                return stated
            key = property_value(by_id[key], "{*}basedOn")
        return False

    return set(filter(hides, by_id))


def blank_hidden_text(root: Element, styles: set[str]) -> bool:
    """Gives whether there was any. A space is left, as a paragraph without text would show."""
    has_any = False
    pending = [(root, False)]
    while pending:
        element, paragraph_hides = pending.pop()
        if element.tag.endswith("}p"):
            paragraph_hides = property_value(element, "{*}pPr/{*}pStyle") in styles
        elif element.tag.endswith("}r") and _is_hidden(element, styles, paragraph_hides):
            for text in element.iterfind("{*}t"):
                has_any |= bool((text.text or "").strip())
                text.text = " "
        pending += [(it, paragraph_hides) for it in element]
    return has_any


def _is_hidden(run: Element, styles: set[str], paragraph_hides: bool) -> bool:
    """Two styles that hide undo each other: ECMA-376 part 1, 17.7.3."""
    stated = on_off_property(run, _HIDDEN)
    by_styles = paragraph_hides != (property_value(run, "{*}rPr/{*}rStyle") in styles)
    return by_styles if stated is None else stated
