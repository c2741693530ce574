"""A value that the person pointed at, and its like in every document of the same layout.

A mend outlives the file that it was made on, so it keeps checksums of words, and no words.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from lembar.office.records.printed_page import PrintedPage
from lembar.office.records.typing_values import Habits, Value
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.labelled_page import Phrase, Span
from lembar.pdf.reading.search.labels import value_in

_WORDING = re.compile(r"(?:[^\W\d_]+(?![\w/-]*\d)[^\w:]*)+")
"""The words that a phrase opens with, up to a colon or a code."""
_AFTER_A_COLON = re.compile(r":(?!\d\d)")
_WORD_START = re.compile(r"(?<![\w./-])\w")
_ENOUGH_LANDMARKS = 8
"""Two designs share a few words at the left margin. One design has many more in common."""
_MOST_LANDMARKS = 120
_SAME_EDGE = 8
"""In points. A scan lies a little differently each time."""


class Landmark(msgspec.Struct, frozen=True):
    wording: int
    left: float
    right: float
    top: float


class Spot(msgspec.Struct, frozen=True):
    """Where a value stands, in its page's reading frame."""

    page: int
    """Among the record's pages. The last of several is -1."""
    edges: tuple[float, float, float, float]
    anchor: Landmark | None
    """Its label. A total moves down with its label when there are more items."""


class Mend(msgspec.Struct, frozen=True):
    label: str
    layout: list[Landmark]
    spot: Spot


def layout_of(page: PrintedPage) -> list[Landmark]:
    found = (_landmark(page, phrase) for phrase in page.layout.phrases)
    landmarks = [it for it in found if it]
    half = _MOST_LANDMARKS // 2
    return landmarks[:half] + landmarks[half:][-half:]


def is_same_layout(one: list[Landmark], other: list[Landmark]) -> bool:
    shared = {
        a.wording
        for a in one
        for b in other
        if a.wording == b.wording and min(abs(a.left - b.left), abs(a.right - b.right)) < _SAME_EDGE
    }
    fewest = min(len({it.wording for it in some}) for some in (one, other))
    return bool(shared) and (len(shared) >= _ENOUGH_LANDMARKS or 2 * len(shared) > fewest)


def choices_in(
    page: PrintedPage, phrase: Phrase, label: str, habits: Habits
) -> Iterator[tuple[Span, Value]]:
    """What could be the value of that label."""
    if label == "date":
        yield from ((it.span, habits.date(page, it)) for it in page.dates[phrase])
    elif label == "total":
        amounts = (it for it in page.amounts[phrase] if it.is_money or it.span == phrase.whole)
        yield from ((it.span, habits.amount(page, it)) for it in amounts)
    elif label == "number":
        done = 0
        for word in _WORD_START.finditer(phrase.text):
            code = page.code_at(phrase.whole._replace(start=word.start()))
            if code and word.start() >= done:
                done = code.span.end
                yield code.span, habits.code(page, code.span)
    else:
        starts = [it.end() for it in _AFTER_A_COLON.finditer(phrase.text)] or [0]
        for span in filter(None, (value_in(phrase.whole._replace(start=it)) for it in starts)):
            yield span, habits.any_value(page, span)


def spot_of(page: PrintedPage, position: int, span: Span) -> Spot:
    near = [
        *([span.phrase] if span.start else []),
        *page.layout.beside(span, before=True),
        page.layout.over(span),
    ]
    labels = [it for it in near if it and _landmark(page, it)]
    extent = span.extent
    label = min(labels, key=lambda it: _distance(it, extent, page), default=None)
    return Spot(position, extent.edges, _landmark(page, label) if label else None)


def value_at(mend: Mend, pages: Sequence[PrintedPage], habits: Habits) -> Value | None:
    """Unsure where the label is missing, so that only the place on the page tells."""
    spot, anchor = mend.spot, mend.spot.anchor
    own = pages[max(-1, min(spot.page, len(pages) - 1))]
    left, top, right, bottom = spot.edges
    for page in (own, *reversed(pages)) if anchor else ():
        assert anchor
        landmarks = (_landmark(page, phrase) for phrase in page.layout.phrases)
        alike = [it for it in landmarks if it and it.wording == anchor.wording]
        alike.sort(
            key=lambda it: (abs(it.left - anchor.left) // _SAME_EDGE, abs(it.top - anchor.top))
        )
        for found in alike:
            down = found.top - anchor.top
            place = Extent(left, top + down, right, bottom + down)
            if value := _value_in(page, place, mend.label, habits):
                return value
    value = _value_in(own, Extent(*spot.edges), mend.label, habits)
    return replace(value, is_sure=False) if value and anchor else value


def _value_in(page: PrintedPage, place: Extent, label: str, habits: Habits) -> Value | None:
    choices = [
        (shared, value)
        for phrase in page.layout.row_of(place)
        for span, value in choices_in(page, phrase, label, habits)
        if (shared := span.extent.shared_width(place)) > -_SAME_EDGE
    ]
    return max(choices, key=lambda it: it[0])[1] if choices else None


def _distance(label: Phrase, value: Extent, page: PrintedPage) -> float:
    """Words over a value are its label only if no words open its row nearby."""
    is_in_row = label.shared_height(value) > 0
    return max(-label.shared_width(value), 0) if is_in_row else page.layout.width / 2


def _landmark(page: PrintedPage, phrase: Phrase) -> Landmark | None:
    found = _WORDING.match(page.folded[phrase])
    if not found or page.date_at(phrase.whole) or _is_an_amount(page, phrase):
        return None
    ends = [found.end(), *(it.span.start for it in page.dates[phrase])]
    letters = "".join(filter(str.isalpha, page.folded[phrase][: min(ends)]))
    wording = zlib.crc32(letters.encode(errors="replace"))
    return Landmark(wording, *(round(it, 1) for it in (phrase.left, phrase.right, phrase.top)))


def _is_an_amount(page: PrintedPage, phrase: Phrase) -> bool:
    return any(it.span == phrase.whole for it in page.amounts[phrase])
