"""Tells from a page's words alone that it cannot hold a term, so that its layout is never read.

Every reading of a page is either its glyphs in the order drawn, or its whole words in some order.
The test here allows any order, so it may pass a page that lacks the term, and never turns one away
that has it. A term's letters are followed from word to word, by their places in the term ("cuts").

A match can run from one word into another in two ways, as `Matcher` and `NamedMatcher` count them:

- at a *joint*, where the term has a space, a sign or a digit, or where the word may be hyphenated.
  Its first and last words may then be longer than the term's;
- anywhere, as in `S E C R E T`, but then it is made of whole *segments*: words, or the parts of a
  made-up name such as `AnnReport2024`.
"""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lembar.pdf.reading.search.covering import is_seam
from lembar.pdf.reading.search.drawn_order import drawn_texts
from lembar.pdf.reading.search.matcher import Spelling, fold
from lembar.pdf.reading.search.readings import REACH_OVER_BREAK, PageKind, kind_of
from lembar.pdf.reading.search.word_edges import DASHES, UNSPACED_SCRIPT
from lembar.pdf.reading.text_page import TextPage

_LETTERS_OR_SIGN = re.compile(r"[^\W\d_]+|\S")
_WORD_AND_OPEN_END = re.compile(r"(?<!\S)(\S+)(?:(?<=[-‐‑¬\xad])(?!\S)|(?=\n| [-‐‑¬]))")
_LAST_HYPHEN = re.compile(r"[-‐‑¬\xad\x02\ufffe](?!\S)")
_LONGEST_SCREENED = REACH_OVER_BREAK // 4
"""In letters. A longer match may begin where a page's tail was cut off, which is no word's edge."""


@dataclass(frozen=True, slots=True)
class PageDigest:
    """What a search needs of every page. It is small enough to keep for a whole document.

    Its lists of words are folded, with a line break on both sides of each.
    """

    kind: PageKind
    asides: list[str]
    """Words that are not drawn."""
    drawn: list[str]
    words: str
    open_words: str
    """Those that may go on in another: before a hyphen, a raised word or the end of a phrase."""
    segments: str
    has_unspaced_script: bool
    may_end_in_hyphen: bool

    @classmethod
    def of(cls, text_page: TextPage) -> "PageDigest":
        text = "".join(
            [
                ("\n" if word is line.words[0] or not word.follows_space else " ") + word.text
                for line in text_page.all_phrases()
                for word in line.words
            ]
        )
        runs, drawn = set(_LETTERS_OR_SIGN.findall(text)), drawn_texts(text_page.display_list)
        return cls(
            kind_of(text_page),
            text_page.display_list.asides,
            list(map(fold, drawn)),
            _listed(text.split()),
            _listed(_WORD_AND_OPEN_END.findall(f"{text}\n")),
            _listed([segment for run in runs for segment in _segments(run)]),
            UNSPACED_SCRIPT.search(text) is not None,
            _LAST_HYPHEN.search(f"{text} {drawn[0].rstrip()[-1:]}") is not None,
        )


def may_hold(
    spelling: Spelling, before: PageDigest | None, page: PageDigest, after: PageDigest | None
) -> bool:
    """Whether any part of a match may lie on the page, which is given with its neighbours."""
    letters = spelling.letters
    if len(letters) > _LONGEST_SCREENED:
        return True
    is_unspaced = any(it and it.has_unspaced_script for it in (before, page, after))
    trail = _Trail(letters, range(len(letters)) if is_unspaced else _joints(spelling))
    return trail.lies_on(page) or any(
        trail.runs_over(upper, lower)
        or (_may_widen_over(upper, lower, spelling) and trail.lies_on(neighbour))
        for upper, lower, neighbour in ((before, page, before), (page, after, after))
        if upper and lower and neighbour
    )


def _may_widen_over(upper: PageDigest, lower: PageDigest, spelling: Spelling) -> bool:
    """A match takes in the rest of a hyphenated word or an address, and a term's outer dashes."""
    has_address = any("@" in it.words or "@" in it.drawn[0] for it in (upper, lower))
    has_outer_dash = spelling.term != spelling.term.strip(f"{DASHES}\xad")
    return upper.may_end_in_hyphen or has_address or has_outer_dash


@dataclass(frozen=True)
class _Trail:
    """Follows a term's letters through a page's words."""

    letters: str
    joints: Set[int] | range

    def lies_on(self, page: PageDigest) -> bool:
        if any(self.letters in text for text in (page.words, *page.drawn)):
            return True
        return len(self.letters) in self._by_words(page, {0}) | self._by_segments(page, {0})

    def runs_over(self, upper: PageDigest, lower: PageDigest) -> bool:
        letters, end = self.letters, len(self.letters)
        drawn = {cut for cut in range(1, end) if upper.drawn[0].endswith(letters[:cut])}
        for follow in (self._by_words, self._by_segments):
            cuts = (follow(upper, {0}) | drawn) - {end}
            if end in follow(lower, cuts):
                return True
            if any(lower.drawn[0].startswith(letters[cut:]) for cut in cuts):
                return True
        return False

    def _by_words(self, page: PageDigest, starts: Set[int]) -> set[int]:
        """The cuts that are reached from these, through joints."""
        letters, reached = self.letters, set[int]()
        for start in range(len(letters)):
            if start not in starts and start not in reached:
                continue
            edge = "\n" if start else ""
            for cut in range(start + 1, len(letters) + 1):
                if (part := edge + letters[start:cut]) not in page.words:
                    break
                ends = page.words if cut in self.joints else page.open_words
                if cut == len(letters) or f"{part}\n" in ends:
                    reached.add(cut)
        return reached

    def _by_segments(self, page: PageDigest, starts: Set[int]) -> set[int]:
        letters, reached = self.letters, set[int]()
        for start in range(len(letters)):
            if start not in starts and start not in reached:
                continue
            for cut in range(start + 1, len(letters) + 1):
                if (part := f"\n{letters[start:cut]}") not in page.segments:
                    break
                if f"{part}\n" in page.segments:
                    reached.add(cut)
        return reached


@lru_cache(maxsize=1024)
def _joints(spelling: Spelling) -> frozenset[int]:
    letters = spelling.letters
    # A soft hyphen in a term stands for a hyphen, but leaves no gap in its spelling.
    has_hidden_gaps = "\xad" in spelling.term
    return spelling.gaps | {
        cut
        for cut in range(1, len(letters))
        if has_hidden_gaps or not letters[cut - 1 : cut + 1].isalpha()
    }


def _segments(run: str) -> list[str]:
    """Of a run of letters, or a single sign."""
    if run.isascii() and (run[1:].islower() or run.isupper()):
        return [run]
    seams = [0, *(place for place in range(1, len(run)) if is_seam(run, place)), len(run)]
    return [run[start:end] for start, end in pairwise(seams)]


def _listed(words: Iterable[str]) -> str:
    return "\n".join(["", *map(fold, set(words)), ""])
