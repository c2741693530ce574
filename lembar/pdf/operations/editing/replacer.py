"""Which words a replacement is meant for, and what they become."""

import re
import unicodedata
from collections.abc import Sequence

import msgspec

from lembar.pdf.reading.search.identifiers import Span
from lembar.pdf.reading.search.matcher import Hit, Occurrence, letter_places
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.search import Match
from lembar.pdf.reading.search.word_edges import TAB, is_in_word

_LONGEST = 5000
_ACCENTS = re.compile("[\u0300-\u036f]")
_LINK = re.compile(
    r"(?<=[^\W_])(?:[-‐‑]\n?(?=[^\W_])|@(?=\w)|\.(?=[a-z]))"  # re-sign, INV-2024, ann@example.org
    r"|(?<=\d)[–‒/:](?=\d)"  # 20–24, 1/2, 10:30
    r"|(?<=\d)(?<!\d{4})(?<![.,]\d\d)[ \xa0\u2009\u202f](?=\d{3}(?!\d))"  # 12 500
    r"|(?<!\w)\+(?=\d)"  # +500
)
"""What makes one word or number of two parts."""
_LINK_REACH = 6


class TextReplacement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    find: str
    replace: str

    def __post_init__(self) -> None:
        if max(len(self.find), len(self.replace)) > _LONGEST:
            raise ValueError


class Replacer(NamedMatcher):
    """Stricter still, as a wrong match would change what the page says.

    A capital or an accent that was typed must be there, and no part of a compound is a match.
    """

    def __init__(self, replacements: Sequence[TextReplacement], *, whole_words: bool) -> None:
        super().__init__([it.find for it in replacements], whole_words=whole_words)
        self._new = {it.find.strip(): _new_words(it) for it in reversed(replacements)}

    def find(self, text: str) -> list[Hit]:
        """Of two that overlap, the first counts, or else the longer, or else the more exact."""

        def precedence(hit: Hit) -> tuple[int, int, bool, int]:
            is_exact = hit.sought == text[hit.start : hit.end]
            return hit.start, -hit.end, not is_exact, -sum(map(str.isupper, hit.sought))

        hits: list[Hit] = []
        for hit in sorted(super().find(text), key=precedence):
            is_free = not hits or hit.start >= hits[-1].end
            if is_free and not self._is_in_compound(text, hit) and self._keeps_cells(text, hit):
                hits.append(hit)
        return hits

    def count_in_compounds(self, text: str) -> int:
        """The places that it leaves, though the person may have meant them."""
        taken = self.find(text)
        return sum(
            not any(it.start < hit.end and hit.start < it.end for it in taken)
            for hit in super().find(text)
            if self._is_in_compound(text, hit)
        )

    def new_text(self, match: Match) -> str:
        """Where the page has capitals that the sought words lack, the new ones get them too."""
        if match.is_continuation:
            return ""
        old, found, new = match.sought, match.text, self._new[match.sought]
        if old.casefold() == new.casefold():
            return new
        if found.isupper() and len(found) > 1 and not old.isupper():
            return new.upper()
        return new[:1].upper() + new[1:] if found[:1].isupper() and old[:1].islower() else new

    def _is_as_typed(self, text: str, found: Occurrence) -> bool:
        term = found.spelling.term
        return super()._is_as_typed(text, found) and all(
            _is_as_marked(term, typed, text, printed)
            for typed, printed in zip(letter_places(term), found.places, strict=True)
        )

    def _is_in_compound(self, text: str, hit: Hit) -> bool:
        return self._whole_words and _is_linked(text, (hit.start, hit.end))

    def _keeps_cells(self, text: str, hit: Hit) -> bool:
        """A value is replaced along with the label in the cell beside it only if that stays."""
        label = text[hit.start : hit.end].rpartition(TAB)[0]
        return _squeezed(self._new[hit.sought]).startswith(_squeezed(label))


def after_label(new: str, label: str) -> str | None:
    """The rest of the new words, if they start with the label."""
    heads = (end for end in range(len(new) + 1) if _squeezed(new[:end]) == _squeezed(label))
    return next((new[end:].lstrip() for end in heads), None)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _new_words(replacement: TextReplacement) -> str:
    """Spaces around the old words stay on the page, so they are not written again."""
    old, new = replacement.find, unicodedata.normalize("NFC", replacement.replace)
    new = new.lstrip() if old[:1].isspace() else new
    return new.rstrip() if old[-1:].isspace() else new


def _is_as_marked(term: str, typed: int, text: str, printed: int) -> bool:
    if term[typed].isupper() and not text[printed].isupper():
        return False
    if term[typed].isdecimal() and not text[printed].isdecimal():
        return False
    accents = _accents_at(term, typed)
    # An accent that is drawn by itself may come before its letter.
    is_apart = printed > 0 and unicodedata.category(text[printed - 1]) == "Sk"
    return not accents or accents == _accents_at(text, printed) or is_apart


def _accents_at(text: str, place: int) -> set[str]:
    end = place + 1
    while _ACCENTS.match(text, end):
        end += 1
    return set(_ACCENTS.findall(unicodedata.normalize("NFD", text[place:end])))


def _is_linked(text: str, span: Span) -> bool:
    start, end = span
    for edge, own in ((start, text[start]), (end, text[end - 1])):
        near = _LINK.finditer(text, max(edge - _LINK_REACH, 0), edge + _LINK_REACH)
        if is_in_word(own) and any(edge in link.span() for link in near):
            return True
    return False
