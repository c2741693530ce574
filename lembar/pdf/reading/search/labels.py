"""The value that a label on a page has: the name after `Employee:`."""

import re
from enum import IntEnum
from typing import NamedTuple

from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.reading.search.matcher import Hit
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.passages import MappedText
from lembar.pdf.reading.search.readings import Readings
from lembar.pdf.reading.search.surroundings import Phrase, box_of, pieces_of
from lembar.pdf.reading.search.word_edges import COLONS

_PHRASE = re.compile(r"[^\n¶]+")
_VALUE = re.compile(r"[\s:：=#_.…–—-]*+(.*?)[\s,;_]*(?:\s\S+[:：](?:\s.*)?|\s\|.*)?")
_COLONS = tuple(COLONS)
_LONGER_LABEL = re.compile(r"(?:[^\W\d_]+(?:['’]s)? ){1,2}")
"""What makes another label of it: `Previous Employee:`, `Employer's Name:`."""
_WORD_BEFORE = re.compile(r"[^\W\d_] \Z")


class LabelDoubt(IntEnum):
    """That some words are the label."""

    NONE = 0
    NO_COLON = 1
    """It stands by itself, as the head of a column does."""
    AMONG_WORDS = 2


class Labelled(NamedTuple):
    label: Box
    value: str
    box: Box
    """Both boxes are in viewport space."""
    doubt: LabelDoubt


def value_after(label: str, page: Readings, view: PageView) -> Labelled | None:
    """The words that follow the label on its line, or else stand beside it or under it."""
    label = label.strip()
    matcher = NamedMatcher([label.rstrip(COLONS)])
    if not matcher.find(page.stacks.text):
        return None
    phrases = sorted(pieces_of(_PHRASE, page, view), key=lambda it: it.box.top)
    found = [
        (doubt, phrase, hit)
        for phrase in phrases
        for hit in matcher.find(phrase.passage.text)
        if (doubt := _doubt(label, phrase, hit, phrases)) is not None
    ]
    for doubt, phrase, (start, end, _sought) in sorted(found, key=lambda it: it[0]):
        for passage in (phrase.passage[end:], *_neighbours(phrase, phrases)):
            value = _VALUE.fullmatch(passage.text)
            if value and value[1] and not value[1].endswith(_COLONS):
                own, its = phrase.passage[start:end], passage[value.start(1) : value.end(1)]
                name = " ".join(value[1].split())
                return Labelled(box_of(own, page, view), name, box_of(its, page, view), doubt)
    return None


def _doubt(label: str, phrase: Phrase, hit: Hit, phrases: list[Phrase]) -> LabelDoubt | None:
    """None if they are words of a sentence."""
    text = phrase.passage.text
    before, rest = text[: hit.start], text[hit.end :].strip()
    if _WORD_BEFORE.search(before) and label[0].isupper() and text[hit.start].islower():
        return None
    following = rest or next((it.passage.text for it in _to_the_right(phrase, phrases)), "")
    if following.startswith(_COLONS):
        return LabelDoubt.AMONG_WORDS if _LONGER_LABEL.fullmatch(before) else LabelDoubt.NONE
    if not (before or rest):
        return LabelDoubt.NO_COLON
    return None if label.endswith(_COLONS) or rest[:1].islower() else LabelDoubt.AMONG_WORDS


def _to_the_right(label: Phrase, phrases: list[Phrase]) -> list[Phrase]:
    box = label.box
    row = (
        it
        for it in phrases
        if it.box.left > box.centre[0] and box.top < it.box.centre[1] < box.bottom
    )
    return sorted(row, key=lambda it: it.box.left)


def _neighbours(label: Phrase, phrases: list[Phrase]) -> list[MappedText]:
    """A label with no colon may head a column, and then the next label is what stands beside it."""
    box, row = label.box, _to_the_right(label, phrases)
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
