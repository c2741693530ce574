"""Whether the hyphen at the end of a line belongs to the word, or only broke it."""

import re
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_WORD = re.compile(r"\w+(?:-\w+)*")
_WHOLE_WORD = re.compile(rf"(?<!\w)(?<!\w-){_WORD.pattern}")
_BROKEN = re.compile(r"\b\w++[-\xad]\n\w*")
_HALF_WORD = re.compile(r"(?<![\w-])([\w-]*\w)[-‐]$")
# English compounds that keep a hyphen. Other languages' are known only from the document's words.
_COMPOUND_HEADS = re.compile(
    r"well|self|half|cross|two|three|four|five|seven|eight|nine|twenty|thirty|forty|fifty|sixty"
    r"|seventy|eighty|ninety|third|high|long|short|full|large|small|real|open|all"
)
_COMPOUND_TAILS = re.compile(
    r"based|known|related|specific|oriented|driven|dependent|free|term|level|scale|friendly|owned"
    r"|defined|sized|called|makers?|making|year|old|quality|effective|range|order|party"
)
_SUFFIX = re.compile(
    r"(?:ness|less|ish|ly|ers?|est|ings?|ed|en(?:ed|ing)?|ages?|ty|ties|teen(?:th)?|way|ways|light\w*"
    r"|ity|ism|i[sz]\w+|fold|some|hand|land\w*|cuts?|falls?|comings?|words?|roads?|back)"
)
"""With these, a compound's head makes one word."""
_LONGEST_PREFIX = 3


class _PageWords:
    """Few are ever asked for, so the text is searched and not cut up."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.text = "\n".join([it.text for it in sorted(lines, key=attrgetter("order"))]).lower()
        self.line_ends = self.text.count("\n")

    def has_word(self, word: str) -> bool:
        text, at = self._without_broken[0], -1
        while (at := text.find(word, at + 1)) >= 0:
            if (found := _WHOLE_WORD.match(text, at)) and found[0] == word:
                return True
        return False

    @property
    def broken(self) -> int:
        return self._without_broken[1]

    @cached_property
    def _without_broken(self) -> tuple[str, int]:
        """The halves of broken words are no words."""
        has_any = "-\n" in self.text or "\xad\n" in self.text
        return _BROKEN.subn(" ", self.text) if has_any else (self.text, 0)


class Vocabulary:
    """The words of some pages."""

    def __init__(self) -> None:
        self._pages: list[_PageWords] = []

    @staticmethod
    def union(parts: Iterable["Vocabulary"]) -> "Vocabulary":
        united = Vocabulary()
        united._pages = [page for part in parts for page in part._pages]
        return united

    def __contains__(self, word: str) -> bool:
        """It is given in lower case."""
        return any(page.has_word(word) for page in self._pages if word in page.text)

    @property
    def is_hyphenated(self) -> bool:
        return self._broken > LAYOUT.hyphenated_share * self._lines

    @property
    def _broken(self) -> int:
        return sum(page.broken for page in self._pages)

    @property
    def _lines(self) -> int:
        return sum(page.line_ends for page in self._pages)

    def learn(self, lines: Iterable[Line]) -> None:
        self._pages.append(_PageWords(lines))

    def is_broken(self, before: str, after: str) -> bool:
        """`before` is the end of a line, and `after` the start of the next."""
        if before.endswith("\xad"):
            return True
        if not before.endswith(("-", "‐")):
            return False
        start, end = _HALF_WORD.search(before.rpartition(" ")[2]), _WORD.match(after)
        if not (start and end and start[1][-1].isalpha() and end[0][0].isalpha()):
            return False
        head, tail = start[1].lower(), end[0].lower()
        if head + tail in self:
            return True
        if f"{head}-{tail}" in self or end[0][0].isupper() != start[1].isupper():
            return False
        if _SUFFIX.fullmatch(tail):
            return True
        are_words = len(head) > 2 and len(tail) > 3 and head in self and tail in self
        return not (_is_compound(head, tail) or are_words or self._is_unhyphenated)

    @property
    def _is_unhyphenated(self) -> bool:
        """Word and browsers break a line only at a hyphen that was typed."""
        is_telling = self._lines >= LAYOUT.fewest_lines_to_tell_hyphenation
        return is_telling and self._broken < LAYOUT.unhyphenated_share * self._lines


def _is_compound(head: str, tail: str) -> bool:
    """No program breaks off one letter, as in `e-mail`."""
    is_usual_tail = len(head) > _LONGEST_PREFIX and _COMPOUND_TAILS.fullmatch(tail)
    return len(head) == 1 or "-" in head or bool(is_usual_tail or _COMPOUND_HEADS.fullmatch(head))
