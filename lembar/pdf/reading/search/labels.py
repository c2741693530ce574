"""The value that a label on a page has: the name after `Employee:`."""

import re
from enum import IntEnum
from typing import NamedTuple

from lembar.pdf.reading.labelled_page import LabelledPage, Span
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.word_edges import COLONS

_VALUE = re.compile(r"(.*?)[\s,;_]*(?:\s\S+[:：](?:\s.*)?|\s\|.*)?")
_COLONS = tuple(COLONS)
_LONGER_LABEL = re.compile(r"(?:[^\W\d_]+(?:['’]s)? ){1,2}")
"""What makes another label of it: `Previous Employee:`, `Employer's Name:`."""
_OPENS_WITH_A_LABEL = re.compile(r"[^\s\d:：]+(?: [^\s\d:：]+)? ?(?::(?:\s|$)|：)")
_WORD_BEFORE = re.compile(r"[^\W\d_] \Z")
_DIGIT = re.compile(r"\d")


class LabelDoubt(IntEnum):
    """That some words are the label."""

    NONE = 0
    NO_COLON = 1
    """It stands by itself, as the head of a column does."""
    AMONG_WORDS = 2


class Labelled(NamedTuple):
    label: Span
    value: Span
    doubt: LabelDoubt


def value_after(label: str, page: LabelledPage) -> Labelled | None:
    """The words that follow the label on its line, or else stand beside it or under it."""
    label = label.strip()
    matcher = NamedMatcher([label.rstrip(COLONS)])
    if not matcher.find("\n".join(it.text for it in page.phrases)):
        return None
    spans = (Span(it, hit.start, hit.end) for it in page.phrases for hit in matcher.find(it.text))
    found = [(doubt, it) for it in spans if (doubt := _doubt(label, it, page)) is not None]
    for doubt, own in sorted(found, key=lambda it: it[0]):
        for span in (own.rest, *_neighbours(own, page)):
            if value := value_in(span):
                return Labelled(own, value, doubt)
    return None


def value_in(span: Span) -> Span | None:
    """Up to the next label, if one follows in the same phrase."""
    span = span.stripped
    found = _VALUE.fullmatch(span.phrase.text, span.start, span.end)
    if not found or not found[1] or found[1].endswith(_COLONS):
        return None
    return span._replace(end=found.end(1))


def _doubt(label: str, own: Span, page: LabelledPage) -> LabelDoubt | None:
    """None if they are words of a sentence."""
    before, rest = own.phrase.text[: own.start], own.rest.text.strip()
    if _WORD_BEFORE.search(before) and label[0].isupper() and own.text[0].islower():
        return None
    following = rest or next((it.text for it in page.beside(own)), "")
    if following.lstrip(".").startswith(_COLONS):
        return LabelDoubt.AMONG_WORDS if _LONGER_LABEL.fullmatch(before) else LabelDoubt.NONE
    if not (before or rest.strip(".")):
        return LabelDoubt.NO_COLON
    return None if label.endswith(_COLONS) or rest[:1].islower() else LabelDoubt.AMONG_WORDS


def _neighbours(label: Span, page: LabelledPage) -> list[Span]:
    """A label with no colon may head a column, and then the next label is what stands beside it."""
    row, under = page.beside(label), page.under(label)
    beside = next((it.whole for it in row if it.text.strip(": ")), None)
    has_colon = label.phrase.text.endswith(_COLONS) or any(
        it.text.startswith(_COLONS) for it in row[:1]
    )
    heads_column = False
    if beside and not has_colon and not _DIGIT.search(beside.text):
        heads_column = len(row) > 1 or bool(under and _look_like_headings(label, beside, under))
    order = [under] if heads_column and under else [beside, under]
    return [it for it in order if it and not _is_label(it, page)]


def _look_like_headings(label: Span, beside: Span, under: Span) -> bool:
    """In a list of labels and values, another label would stand under the label."""
    is_set_apart = label.phrase.is_bold and beside.phrase.is_bold and not under.phrase.is_bold
    return is_set_apart or bool(_DIGIT.search(under.text))


def _is_label(span: Span, page: LabelledPage) -> bool:
    if span.text.startswith(_COLONS):
        return False
    is_before_a_colon = any(it.text.startswith(_COLONS) for it in page.beside(span)[:1])
    return is_before_a_colon or bool(_OPENS_WITH_A_LABEL.match(span.text))
