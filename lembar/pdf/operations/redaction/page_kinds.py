"""How far a search of a page's text can be trusted."""

from typing import Literal

from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.usage import readable_scope
from lembar.pdf.content.walker import is_form
from lembar.pdf.document.assembly.resources import everything_listed
from lembar.pdf.document.geometry import UNIT_SQUARE, PageView, area
from lembar.pdf.operations.redaction.marks import Marks
from lembar.pdf.operations.redaction.page_text import PageText
from lembar.pdf.syntax.objects import Dictionary, as_number
from lembar.pdf.syntax.streams import page_content, stream_data

PageKind = Literal["text", "recognised", "unsearchable"]

_LEAST_PIXELS_OF_A_SCAN = 200_000
_LONGEST_STAMP = 250
"""A scan often has a line or two of real text on it: a page number, or a court's stamp."""


def kind_of(page: Dictionary, text: PageText) -> PageKind:
    samples = text.samples()
    if 3 * sum(map(text.is_unreadable, samples)) >= len(samples):
        return "unsearchable"
    if 4 * sum(map(text.is_invisible, samples)) >= len(samples):
        return "recognised"
    if not any(_pixels(one) >= _LEAST_PIXELS_OF_A_SCAN for one in everything_listed([page])):
        return "text"
    return _kind_with_pictures(page, len(text.inked))


def has_replacement_text(page: Dictionary) -> bool:
    forms = filter(is_form, everything_listed([page]))
    return b"/ActualText" in page_content(page) or any(
        b"/ActualText" in stream_data(form) for form in forms
    )


def _kind_with_pictures(page: Dictionary, letters: int) -> PageKind:
    visible = PageView(page).visible
    pictures, is_text_on_top = [], False
    for scope, instruction, state in readable_scope(page).walk():
        if instruction.operator in SHOWS_TEXT:
            is_text_on_top = True
        elif (drawn := scope.drawn_by(instruction)) and not is_form(drawn):
            pictures.append(state.ctm.rectangle(UNIT_SQUARE))
            is_text_on_top &= area(pictures[-1]) < 0.8 * area(visible)
    if Marks(pictures).share_of(visible) < 0.6:
        return "text"
    if letters <= _LONGEST_STAMP:
        return "unsearchable"
    # Some programs hide recognised text behind the scan.
    return "text" if is_text_on_top else "recognised"


def _pixels(image: Dictionary) -> float:
    return as_number(image.get("/Width")) * as_number(image.get("/Height"))
