"""Finds terms in text, however the page happened to set them.

Both sides are folded: case, accents and ligatures are levelled, and spaces and hyphens are taken
out. A match may then run over a gap that the term does not have, such as in `S E C R E T`, only if
it covers whole words. Otherwise `Tom` would be found in `to me`.

`Matcher` would rather find too much, as redaction must. See `covering` for what a match takes in.
The tools that must not find too much use `named.NamedMatcher`.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lembar.pdf.reading.search import covering
from lembar.pdf.reading.search.identifiers import Span
from lembar.pdf.reading.search.own_pattern import OwnPattern
from lembar.pdf.reading.search.patterns import Pattern, find_pattern
from lembar.pdf.reading.search.word_edges import HYPHENATION

PLACEHOLDER = "___"
"""Stands for a match in text that is not on a page. It is valid in names, addresses and XML."""

_JOINT = re.compile(rf"(?:{HYPHENATION}|[^\s\-‐‑‒–—−])*")
_IGNORED = re.compile(
    r"[\s\0-\x1f\-‐‑‒–—−¬\xad\ufffe\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufe00-\ufe0f"
    r"\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670ˆˇ]"
)
_LOOKALIKES = str.maketrans("ı‘’ʼ“”ςیک", "i'''\"\"σيك")
_SHORTEST_WORD = 3
_HYPHENS = tuple("-‐‑¬\xad")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]")


class Hit(NamedTuple):
    start: int
    end: int
    sought: str
    """The term as its matcher knows it, or the pattern's name in angle brackets."""


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        levelled = unicodedata.normalize(
            "NFKD", unicodedata.normalize("NFKD", chr(code)).casefold()
        )
        self[code] = _IGNORED.sub("", levelled).translate(_LOOKALIKES)
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    return text.translate(_FOLDING)


def letter_places(text: str) -> list[int]:
    """Where each character of the folded text comes from."""
    return [at for at, character in enumerate(text) for _ in _FOLDING[ord(character)]]


class Spelling(NamedTuple):
    letters: str
    gaps: frozenset[int]
    """The places in `letters` before which the term has a space or a hyphen."""
    term: str


class Occurrence(NamedTuple):
    """The letters of a term, in a row, whatever stands around them and between them."""

    span: Span
    spelling: Spelling
    places: list[int]
    """Of each of its letters."""
    splits_a_ligature: bool


class Matcher:
    def __init__(
        self,
        terms: Sequence[str],
        patterns: Iterable[Pattern] = (),
        own: OwnPattern | None = None,
        *,
        whole_words: bool = False,
    ) -> None:
        self._terms, self._whole_words = terms, whole_words
        self._spellings = {spelling for term in terms for spelling in self._spell(term)}
        self._patterns, self._own = set(patterns), own

    def __bool__(self) -> bool:
        return bool(self._spellings or self._patterns or self._own)

    @property
    def spellings(self) -> Set[Spelling] | None:
        """All that it can match. None if it has a pattern, which no letters describe."""
        return None if self._patterns or self._own else self._spellings

    def only(self, patterns: Set[Pattern]) -> "Matcher":
        """For its terms, and those of its patterns that are among these."""
        fewer = copy(self)
        fewer._patterns, fewer._own = self._patterns & patterns, None
        return fewer

    def missing(self, sought: Iterable[str]) -> list[str]:
        """Its terms that are not among what these matches sought."""
        found = set(sought)
        return [term for term in self._terms if fold(term) and fold(term) not in found]

    def single_words(self) -> "Matcher":
        """For the words of the terms that have several."""
        phrases = (words for term in self._terms if len(words := term.split()) > 1)
        long = {word for phrase in phrases for word in phrase if len(fold(word)) >= _SHORTEST_WORD}
        return Matcher(sorted(long), whole_words=True)

    def may_run_on(self, lines: Iterable[str]) -> bool:
        """Whether a match may begin at the end of one of these lines, and go on elsewhere."""
        if self._patterns or self._own or any(not it.term.isascii() for it in self._spellings):
            return True
        anywhere, at_hyphen = self._beginnings
        return any(
            fold(line).endswith(at_hyphen if line.endswith(_HYPHENS) else anywhere)
            for line in lines
        )

    @cached_property
    def _beginnings(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those that may end any line, and those that may come before a hyphen."""
        cuts = [(it, cut) for it in self._spellings for cut in range(1, len(it.letters))]
        plain = (it.letters[:cut] for it, cut in cuts if cut in it.gaps or cut > _SHORTEST_WORD)
        return tuple(plain), tuple(it.letters[:cut] for it, cut in cuts)

    def find(self, text: str) -> list[Hit]:
        hits = set(self._find_terms(text))
        for pattern in self._patterns:
            hits.update(Hit(*span, f"<{pattern}>") for span in find_pattern(pattern, text))
        if self._own:
            hits.update(Hit(*span, "<own>") for span in self._own.spans(text))
        return sorted(hits)

    def scrub(self, text: str) -> str:
        """The text with a placeholder for each match."""
        pieces, done = [], 0
        for start, end, _sought in self.find(text):
            if start >= done:
                pieces += [text[done:start], PLACEHOLDER]
            done = max(done, end)
        return "".join(pieces) + text[done:]

    @staticmethod
    def _spell(term: str) -> Iterator[Spelling]:
        return spellings_of(term)

    def _find_terms(self, text: str) -> Iterator[Hit]:
        for found in self._occurrences(text):
            if self._counts(text, found):
                yield Hit(*covering.covered(text, found.span), found.spelling.term)

    def _counts(self, text: str, found: Occurrence) -> bool:
        if covering.stands_apart(text, found.span) and not found.splits_a_ligature:
            return True
        # A number is set in groups in many ways.
        letters = found.spelling.letters
        if self._whole_words or (_has_stray_gap(text, found) and not letters.isdecimal()):
            return False
        is_long = len(letters) > covering.LONGEST_SHORT_TERM
        return is_long or covering.is_name_with_affix(text, found.span)

    def _occurrences(self, text: str) -> Iterator[Occurrence]:
        folded = fold(text) if self._spellings else ""
        present = [spelling for spelling in self._spellings if spelling.letters in folded]
        if not present:
            return
        origins = letter_places(text)
        for spelling in present:
            for found in re.finditer(f"(?={re.escape(spelling.letters)})", folded):
                first, stop = found.start(), found.start() + len(spelling.letters)
                places = origins[first:stop]
                outside = origins[max(first - 1, 0) : first] + origins[stop : stop + 1]
                yield Occurrence(
                    (places[0], _past_accents(text, places[-1] + 1)),
                    spelling,
                    places,
                    places[0] in outside or places[-1] in outside,
                )


def spellings_of(term: str) -> Iterator[Spelling]:
    words = [folded for word in re.split(r"[\s\-‐‑‒–—−]", term) if (folded := fold(word))]
    orders = [words] if words else []
    if _RIGHT_TO_LEFT.search("".join(words)):
        # Pages hold such text from left to right, and readers turn it back in different ways.
        mirrored = [word[::-1] for word in words]
        with_ligatures = [word.replace("ال", "لا") for word in mirrored]
        orders += [words[::-1], mirrored[::-1], with_ligatures[::-1]]
        orders += [[word[::-1] for word in with_ligatures]]
    for order in orders:
        yield Spelling("".join(order), frozenset(accumulate(map(len, order))), "".join(words))


def _has_stray_gap(text: str, found: Occurrence) -> bool:
    """A space or a hyphen that the term does not have."""
    places, spelling = found.places, found.spelling
    return any(
        not _JOINT.fullmatch(text, places[letter - 1] + 1, places[letter])
        for letter in range(1, len(places))
        if places[letter] > places[letter - 1] + 1 and letter not in spelling.gaps
    )


def _past_accents(text: str, end: int) -> int:
    while end < len(text) and unicodedata.combining(text[end]):
        end += 1
    return end
