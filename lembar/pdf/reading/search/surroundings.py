"""What stands around a match: the value after a label, and room for new words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lembar.pdf.document.geometry import Box, Matrix, PageView, union
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.passages import Passage
from lembar.pdf.reading.search.readings import Readings

Side = Literal["right", "below", "above", "left"]

_PHRASE = re.compile(r"[^\n¶]+")
_INK = re.compile(r"[^\s_.…¶]+")
"""Rows of dots and underscores are there to be written on."""
_BLANK = re.compile(r"[_.…]{5,}")
_VALUE = re.compile(r"[\s:：=#_.…–—-]*+(.*?)[\s,;_]*(?:\s\S+[:：](?:\s.*)?|\s\|.*)?")
_COLONS = (":", "：")


class Labelled(NamedTuple):
    label: Box
    value: str
    box: Box
    """Both boxes are in viewport space."""


class _Phrase(NamedTuple):
    passage: Passage
    box: Box


def value_after(label: str, page: Readings, view: PageView) -> Labelled | None:
    """The words that follow the label on its line, or else stand beside it or under it."""
    matcher = Matcher([label.strip().rstrip("".join(_COLONS))], whole_words=True)
    if not matcher.find(page.stacks.text):
        return None
    phrases = sorted(_pieces(_PHRASE, page, view), key=lambda it: it.box.top)
    found = [(it, hit) for it in phrases for hit in matcher.find(it.passage.text)]
    # "Employee: Ana" comes before "Employee handbook".
    found.sort(key=lambda pair: _likeness_to_prose(pair[0].passage.text, *pair[1][:2]))
    for phrase, (start, end, _sought) in found:
        for passage in (phrase.passage[end:], *_neighbours(phrase, phrases)):
            value = _VALUE.fullmatch(passage.text)
            if value and value[1] and not value[1].endswith(_COLONS):
                own, its = phrase.passage[start:end], passage[value.start(1) : value.end(1)]
                return Labelled(_box(own, page, view), value[1], _box(its, page, view))
    return None


def inked_boxes(page: Readings, view: PageView) -> list[Box]:
    """Of the words, in viewport space."""
    return [word.box for word in _pieces(_INK, page, view)]


def blank_boxes(page: Readings, view: PageView) -> list[Box]:
    """Of the rows of dots and underscores."""
    return [blank.box for blank in _pieces(_BLANK, page, view)]


def box_beside(anchor: Box, side: Side, width: float, height: float, gap: float) -> Box:
    """To the right and the left, their middles are level."""
    level = anchor.centre[1] - height / 2
    left, top = {
        "right": (anchor.right + gap, level),
        "left": (anchor.left - gap - width, level),
        "below": (anchor.left, anchor.bottom + gap / 4),
        "above": (anchor.left, anchor.top - gap / 4 - height),
    }[side]
    return Box(left, top, width, height)


def slid_clear(box: Box, side: Side, obstacles: list[Box], reach: float) -> Box | None:
    """Moved on towards that side until it lies on nothing, if that is within reach."""
    start = box
    while struck := [it for it in obstacles if it.overlap(box.inset(min(box.height / 8, 2)))]:
        left, top, right, bottom = union(it.edges for it in struck)
        gap = min(box.height / 3, 5)
        x, y = {
            "right": (right + gap - box.left, 0.0),
            "left": (left - gap - box.right, 0.0),
            "below": (0.0, bottom - box.top),
            "above": (0.0, top - box.bottom),
        }[side]
        box = Matrix.translation(x, y).box(box)
        if abs(box.left - start.left) + abs(box.top - start.top) > reach:
            return None
    return box


def _pieces(shape: re.Pattern[str], page: Readings, view: PageView) -> Iterator[_Phrase]:
    for found in shape.finditer(page.stacks.text):
        if (passage := page.stacks[found.start() : found.end()]).all_glyphs():
            yield _Phrase(passage, _box(passage, page, view))


def _box(passage: Passage, page: Readings, view: PageView) -> Box:
    glyphs = passage.all_glyphs()
    return view.viewport_box(union(map(page.table.box, (glyphs[0], glyphs[-1]))))


def _likeness_to_prose(text: str, start: int, end: int) -> int:
    rest = text[end:].strip()
    return 0 if rest.startswith(_COLONS) else 1 + bool(rest) + bool(start)


def _neighbours(label: _Phrase, phrases: list[_Phrase]) -> list[Passage]:
    """A label with no colon may head a column, and then the next label is what stands beside it."""
    box = label.box
    row = sorted(
        (
            it
            for it in phrases
            if it.box.left > box.centre[0] and box.top < it.box.centre[1] < box.bottom
        ),
        key=lambda it: it.box.left,
    )
    beside = next((it for it in row if it.passage.text.strip(": ")), None)
    under = [
        it
        for it in phrases
        if box.bottom < it.box.centre[1] < box.bottom + 2 * box.height
        and it.box.left < box.right
        and it.box.right > box.left
    ][:1]
    has_colon = any(it.passage.text.strip(" ").endswith(_COLONS) for it in (label, *row[:1]))
    heads_column = len(row) > 1 and not has_colon and not re.search(r"\d", row[0].passage.text)
    order = [*under, beside] if heads_column else [beside, *under]
    return [it.passage for it in order if it]
