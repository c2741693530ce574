"""How far a search of a page's text can be trusted."""

from collections.abc import Iterator
from typing import Literal

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.content.glyphs import SHOWS_TEXT
from tools.core.content.walker import is_form
from tools.core.geometry import PageView
from tools.core.objects import as_dict, as_number, as_stream
from tools.core.streams import page_content, stream_data
from tools.secure.redaction.marks import Marks, area
from tools.secure.redaction.page_text import PageText
from tools.secure.removal.usage import readable_scope

PageKind = Literal["text", "recognised", "unsearchable"]

_LEAST_PIXELS_OF_A_SCAN = 200_000
_LONGEST_STAMP = 250
"""A scan often has a line or two of real text on it: a page number, or a court's stamp."""
_UNIT_SQUARE = (0, 0, 1, 1)


def kind_of(page: DictionaryObject, text: PageText) -> PageKind:
    samples = text.samples()
    if 3 * sum(map(text.is_unreadable, samples)) >= len(samples):
        return "unsearchable"
    if 4 * sum(map(text.is_invisible, samples)) >= len(samples):
        return "recognised"
    if not any(_pixels(one) >= _LEAST_PIXELS_OF_A_SCAN for one in _listed_xobjects(page)):
        return "text"
    return _kind_with_pictures(page, len(text.inked))


def has_replacement_text(page: DictionaryObject) -> bool:
    forms = filter(is_form, _listed_xobjects(page))
    return b"/ActualText" in page_content(page) or any(
        b"/ActualText" in stream_data(form) for form in forms
    )


def _kind_with_pictures(page: DictionaryObject, letters: int) -> PageKind:
    visible = PageView(page).visible
    pictures, is_text_on_top = [], False
    for scope, instruction, state in readable_scope(page).walk():
        if instruction.operator in SHOWS_TEXT:
            is_text_on_top = True
        elif (drawn := scope.drawn_by(instruction)) and not is_form(drawn):
            pictures.append(state.matrix.rectangle(_UNIT_SQUARE))
            is_text_on_top &= area(pictures[-1]) < 0.8 * area(visible)
    if Marks(pictures).share_of(visible) < 0.6:
        return "text"
    if letters <= _LONGEST_STAMP:
        return "unsearchable"
    # Some programs hide recognised text behind the scan.
    return "text" if is_text_on_top else "recognised"


def _listed_xobjects(page: DictionaryObject) -> Iterator[StreamObject]:
    pending, seen = [page], set()
    while pending:
        listed = as_dict(as_dict(pending.pop().get("/Resources")).get("/XObject"))
        for stream in map(as_stream, listed.values()):
            if stream is not None and id(stream) not in seen:
                seen.add(id(stream))
                pending.append(stream)
                yield stream


def _pixels(image: StreamObject) -> float:
    return as_number(image.get("/Width")) * as_number(image.get("/Height"))
