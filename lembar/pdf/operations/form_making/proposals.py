"""A field for each blank of a page, named after the words that are printed by it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.geometry import Box, read_rectangle
from lembar.pdf.operations.form_making.blanks import TYPED_BLANK, Blank, BlankFinder
from lembar.pdf.operations.form_making.plans import (
    MOST_COMB_CELLS,
    FieldKind,
    FieldPlan,
    claim_name,
)
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.syntax.objects import dicts_in

_DATE = re.compile(r"\b(date|dob|tanggal|tgl|datum|fecha)\b|datum\b", re.IGNORECASE)
_SIGNATURE = re.compile(r"^(\w+\W+){0,2}(signature|signed|tanda tangan|unterschrift|firma)\b", re.I)
_SEPARATOR = re.compile(TYPED_BLANK.pattern + r"|[^\w\s,.()/'’&%#?:-]")
_LONGEST_NAME, _LONGEST_TOOLTIP = 40, 200
_MOST_WORDS_FOR_A_DATE = 6
"""A longer label is a sentence that only mentions a date."""
# In points.
_FARTHEST_UNDER = 8
_TOLERANCE, _MOST_OVERLAP = 2, 3
_NARROWEST_DATE = 45
_FARTHEST_BEFORE, _FARTHEST_AFTER, _FARTHEST_ABOVE = 400, 25, 30
_TWO_LINES = 32
_SAME_GROUP = 26


def proposed_fields(text_page: TextPage, taken: set[str]) -> list[FieldPlan]:
    """Row by row, and none where the page has a field already. Their names join those `taken`."""
    to_frame = text_page.display_list.to_viewport @ text_page.frame.from_viewport
    fields = [
        Extent(*to_frame.rectangle(rectangle))
        for it in dicts_in(text_page.page.get("/Annots"))
        if subtype_of(it) == "/Widget" and (rectangle := read_rectangle(it.get("/Rect")))
    ]
    found = BlankFinder(text_page).blanks()
    blanks = _in_rows([it for it in found if not any(it.is_near(field, -1) for field in fields)])
    captions, groups = list(_captions(text_page, found)), _radio_groups(blanks)
    plans, names = [], dict[Blank, str]()
    for blank in blanks:
        label = _tidy(blank.label) or _label(blank, captions, found)
        kind, first = _kind(blank, label, groups), groups.get(blank)
        # A radio button is named after its group's question, and its own label is its value.
        prompt = (_before(first, captions, found) or _above(first, captions)) if first else label
        name = _short(prompt)
        names[first or blank] = names.get(first or blank) or claim_name(name or kind.title(), taken)
        plans.append(
            FieldPlan(
                kind,
                text_page.index,
                Box.from_edges(text_page.frame.to_viewport.rectangle(blank.edges)),
                name=names[first or blank],
                tooltip=prompt[:_LONGEST_TOOLTIP],
                value=_short(label) if first else "",
                cells=min(blank.cells, MOST_COMB_CELLS),
                is_multiline=kind == "text" and blank.height > _TWO_LINES,
                has_border=False,
            )
        )
    return plans


def _in_rows(blanks: list[Blank]) -> list[Blank]:
    rows: list[list[Blank]] = []
    for blank in sorted(blanks, key=lambda it: it.top):
        if not rows or blank.shared_height(rows[-1][0]) < min(blank.height, rows[-1][0].height) / 2:
            rows.append([])
        rows[-1].append(blank)
    return [blank for row in rows for blank in sorted(row, key=lambda it: it.left)]


def _kind(blank: Blank, label: str, groups: dict[Blank, Blank]) -> FieldKind:
    if blank.shape in ("square", "circle"):
        return "radio" if blank in groups else "tick"
    asks_for_date = _DATE.search(label) and len(label.split()) <= _MOST_WORDS_FOR_A_DATE
    if asks_for_date and not blank.cells and blank.width > _NARROWEST_DATE:
        return "date"
    return "signature" if _SIGNATURE.match(label) else "text"


def _radio_groups(blanks: list[Blank]) -> dict[Blank, Blank]:
    """Each circle that has others in its row or close under it, with the first of them."""
    firsts: dict[Blank, Blank] = {}
    circles = [it for it in blanks if it.shape == "circle"]
    rows = {it: [other for other in circles if other.shared_height(it) > 0] for it in circles}
    for circle, row in rows.items():
        over = (
            it
            for it in firsts
            if len(rows[it]) == 1
            and abs(it.left - circle.left) < _TOLERANCE
            and circle.top - it.top < _SAME_GROUP
        )
        firsts[circle] = row[0] if len(row) > 1 else firsts.get(next(over, circle), circle)
    shared = list(firsts.values())
    return {circle: first for circle, first in firsts.items() if shared.count(first) > 1}


class Caption(NamedTuple):
    extent: Extent
    text: str


def _captions(text_page: TextPage, blanks: list[Blank]) -> Iterator[Caption]:
    """The phrases, cut where a blank lies in them."""
    for line in text_page.phrases:
        level = [it for it in blanks if not it.label and it.shared_height(line) > line.size / 2]
        spelt, extents = "", list[Extent]()
        for word in line.words:
            for letter in word.letters:
                middle = (letter.left + letter.right) / 2
                if any(it.left <= middle <= it.right for it in level):
                    yield from _caption(spelt, extents)
                    spelt, extents = "", []
                    continue
                if word.follows_space and letter is word.letters[0]:
                    spelt += " "
                spelt += letter.text
                extents.append(Extent(letter.left, line.top, letter.right, line.bottom))
        yield from _caption(spelt, extents)


def _caption(spelt: str, extents: list[Extent]) -> Iterator[Caption]:
    if sum(map(str.isalpha, spelt)) > 1:
        yield Caption(around(extents), _tidy(spelt))


def _label(blank: Blank, captions: list[Caption], blanks: list[Blank]) -> str:
    if blank.shape in ("square", "circle"):
        return _after(blank, captions) or _before(blank, captions, blanks)
    before = _before(blank, captions, blanks)
    if blank.shape == "line":
        return before or _under(blank, captions) or _above(blank, captions)
    return before or _above(blank, captions, reach=_FARTHEST_BEFORE)


def _beside(blank: Blank, captions: list[Caption]) -> list[Caption]:
    top, bottom = blank.top - _TOLERANCE, blank.bottom + _TOLERANCE
    return [caption for caption in captions if top < caption.extent.centre_y < bottom]


def _before(blank: Blank, captions: list[Caption], blanks: list[Blank]) -> str:
    others = (
        it
        for it in blanks
        if it.shared_height(blank) > _MOST_OVERLAP and it.right <= blank.left + _TOLERANCE
    )
    start = max(
        [blank.left - _FARTHEST_BEFORE, *(it.right for it in others if it.shape != "square")]
    )
    end = blank.left + _MOST_OVERLAP
    level = [it for it in _beside(blank, captions) if start < it.extent.right <= end]
    return max(level, key=lambda it: it.extent.right - it.extent.top).text if level else ""


def _after(blank: Blank, captions: list[Caption]) -> str:
    level = [
        it
        for it in _beside(blank, captions)
        if -_TOLERANCE < it.extent.left - blank.right < _FARTHEST_AFTER
    ]
    return min(level, key=lambda it: it.extent.left).text if level else ""


def _above(blank: Blank, captions: list[Caption], reach: float = _FARTHEST_ABOVE) -> str:
    over = [
        it
        for it in captions
        if it.extent.shared_width(blank) > 0
        and -_MOST_OVERLAP < blank.top - it.extent.bottom < reach
    ]
    return max(over, key=lambda it: it.extent.bottom).text if over else ""


def _under(blank: Blank, captions: list[Caption]) -> str:
    under = [
        it
        for it in captions
        if it.extent.shared_width(blank) > 0
        and -_TOLERANCE < it.extent.top - blank.bottom < _FARTHEST_UNDER
    ]
    return under[0].text if under else ""


def _tidy(words: str) -> str:
    return " ".join(_SEPARATOR.sub(" ", words).split()).strip(" :.,")


def _short(label: str) -> str:
    words = " ".join(label.replace(".", " ").split())
    return words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME + 1].rsplit(" ", 1)[0]
