"""Finds only what was named, for the tools that change, mark or cut a page by its words.

Letter case, accents and ligatures are levelled as in any search. Digits, signs, hyphens and spaces
match as typed, and a match is never part of a longer word or number.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from lembar.pdf.reading.search import word_edges
from lembar.pdf.reading.search.identifiers import Span
from lembar.pdf.reading.search.matcher import (
    Hit,
    Matcher,
    Occurrence,
    Spelling,
    fold,
    letter_places,
    spellings_of,
)
from lembar.pdf.reading.search.word_edges import COLONS, DASHES, SHIFT, is_in_word

_DASH = re.compile(f"[{DASHES}\xad]")
_NEITHER_SPACE_NOR_DASH = re.compile(r"[^\s-]")
_SPACES = re.compile(r"\s+")
_WRAP_AT_A_DASH = re.compile(r"(?<=-)\r?\n|\r?\n(?=-)")
_HYPHENATION = re.compile(word_edges.HYPHENATION)
_ADDRESS_MARKS = "/@_."
"""A web or mail address wraps after these, with no hyphen."""
_SPACED_PUNCTUATION = COLONS + ";?!»%"
"""French sets a space before these, and so do forms that line up their colons."""
_FEWEST_SPACED_LETTERS = 4
"""`P A I D` is a word set wide. `A B C` is as likely to be three."""
_SIGN = re.compile(r"(?<![\w)%-])(?:[-‐‑–−][$€£¥₹]?|(?<![.,])[.,])\Z")
_AMOUNT = re.compile(r"[$€£¥₹]?\d")
_PREFIX = re.compile(r"(?:[^\W\d_][-‐‑]|\bO['’]|[^\W_]_)\Z")
_SUFFIX = re.compile(r"_[^\W_]")


class NamedMatcher(Matcher):
    """What its hits sought is the term as typed."""

    def __init__(self, terms: Sequence[str], *, whole_words: bool = True) -> None:
        super().__init__([term.strip() for term in terms], whole_words=whole_words)

    def missing(self, sought: Iterable[str]) -> list[str]:
        found = set(sought)
        return [term for term in self._terms if fold(term) and term not in found]

    @staticmethod
    def _spell(term: str) -> Iterator[Spelling]:
        """Only as it is read: turned round, it would be another word."""
        if spelling := next(spellings_of(term), None):
            yield spelling._replace(term=term)

    def _find_terms(self, text: str) -> Iterator[Hit]:
        for found in self._occurrences(text):
            span = _with_outer_dashes(text, found)
            if span and self._is_as_typed(text, found) and self._stands_alone(text, span):
                yield Hit(*span, found.spelling.term)

    def _is_as_typed(self, text: str, found: Occurrence) -> bool:
        if found.splits_a_ligature:
            return False
        term = found.spelling.term
        pairs = zip(pairwise(letter_places(term)), pairwise(found.places), strict=True)
        return all(
            _is_same_gap(term[a : b + 1], text[c : d + 1]) for (a, b), (c, d) in pairs
        ) or _is_set_wide(text, found)

    def _stands_alone(self, text: str, span: Span) -> bool:
        if not self._whole_words:
            return True
        start, end = span
        if any(_is_inside_a_word(text, place) for place in span):
            return False
        behind = max(start - 2, 0), start
        if _AMOUNT.match(text, start) and _SIGN.search(text, *behind):
            return False
        if text[start] in DASHES and is_in_word(text[start - 1 : start]):
            # The dash of a range is no minus sign.
            return not text[start + 1 : end][:1].isdigit()
        has_prefix = text[start].isalpha() and _PREFIX.search(text, *behind)
        has_suffix = word_edges.NEGATION.match(text, end) or _SUFFIX.match(text, end)
        return not (
            (has_prefix and is_in_word(text[start])) or (has_suffix and is_in_word(text[end - 1]))
        )


def _with_outer_dashes(text: str, found: Occurrence) -> Span | None:
    """Folding drops them, but `-500` is not `500`. None if the page lacks them."""
    term, (start, end) = found.spelling.term, found.span
    places = letter_places(term)
    before, after = _gap(term[: places[0]]), _gap(term[places[-1] + 1 :])
    start, end = start - len(before), end + len(after)
    on_page = _gap(text[max(start, 0) : found.span[0]]), _gap(text[found.span[1] : end])
    return (start, end) if on_page == (before, after) else None


def _gap(between: str) -> str:
    """Every dash is a hyphen, as keyboards have no other."""
    return _SPACES.sub(" ", _NEITHER_SPACE_NOR_DASH.sub("", _DASH.sub("-", between)))


def _is_same_gap(typed: str, printed: str) -> bool:
    """Each is two neighbouring letters, with what stands between them."""
    one, between, other = printed[0], printed[1:-1], printed[-1]
    wanted = _gap(typed[1:-1])
    if between == SHIFT:
        # Raised, as in 1st and m². But 250 with a footnote's 1 is not 2501.
        return wanted == " " or not (wanted or (typed[0] + typed[-1]).isdecimal())
    seen = _gap(between)
    if wanted in (seen, _gap(_WRAP_AT_A_DASH.sub("", _DASH.sub("-", between)))):
        return True
    if {wanted, seen} == {"", " "}:
        if other in _SPACED_PUNCTUATION or word_edges.UNSPACED_SCRIPT.search(one + other):
            return not _has_korean_space(printed)
        is_address = one in _ADDRESS_MARKS and other.islower()
        return not wanted and "\n" in between and is_address
    is_letters = not (one.isdigit() or other.isdigit())
    return not wanted and is_letters and bool(_HYPHENATION.fullmatch(between))


def _has_korean_space(printed: str) -> bool:
    """Korean has spaces between its words, though a line may end anywhere."""
    return " " in printed and all("가" <= it <= "힣" for it in (printed[0], printed[-1]))


def _is_set_wide(text: str, found: Occurrence) -> bool:
    letters = text[slice(*found.span)].split(" ")
    return (
        len(letters) >= _FEWEST_SPACED_LETTERS
        and all(len(it) == 1 and not it.isdigit() for it in letters)
        and not _DASH.search(found.spelling.term + "".join(letters))
        and word_edges.with_lone_letters(text, found.span) == found.span
    )


def _is_inside_a_word(text: str, place: int) -> bool:
    if word_edges.figures_around(text, place):
        return True
    before, after = word_edges.neighbours(text, place)
    if after == SHIFT:
        return before.isdigit() and text[place + 1 : place + 2].isalpha()
    # A footnote's mark may follow a word closely.
    is_note = bool(after) and unicodedata.category(after) == "No" and before.isalpha()
    return is_in_word(before) and is_in_word(after) and not is_note
