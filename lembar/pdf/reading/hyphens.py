"""Whether the hyphen at the end of a line belongs to the word, or only broke it."""

import re
from collections.abc import Iterable

from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"\b\w++[-\xad]\n\w*")
_HALF_WORD = re.compile(r"(?<![\w-])([\w-]*\w)[-‐]$")
_MOST_WORDS = 200_000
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


class Vocabulary:
    """The words that a document has used so far."""

    def __init__(self) -> None:
        self._words: set[str] = set()
        self._broken = self._lines = 0

    @staticmethod
    def union(parts: Iterable["Vocabulary"]) -> "Vocabulary":
        united = Vocabulary()
        for part in parts:
            united._words |= part._words
            united._broken += part._broken
            united._lines += part._lines
        return united

    @property
    def is_hyphenated(self) -> bool:
        return self._broken > LAYOUT.hyphenated_share * self._lines

    def learn(self, lines: Iterable[Line]) -> None:
        if len(self._words) < _MOST_WORDS:
            text = "\n".join([line.text for line in sorted(lines, key=lambda it: it.order)]).lower()
            # The halves of broken words are no words.
            whole, broken = _BROKEN.subn(" ", text)
            self._words.update(_WORD.findall(whole))
            self._broken, self._lines = self._broken + broken, self._lines + text.count("\n")

    def is_broken(self, before: str, after: str) -> bool:
        """`before` is the end of a line, and `after` the start of the next."""
        if before.endswith("\xad"):
            return True
        if not before.endswith(("-", "‐")):
            return False
        start, end = _HALF_WORD.search(before), _WORD.match(after)
        if not (start and end and start[1][-1].isalpha() and end[0][0].isalpha()):
            return False
        head, tail = start[1].lower(), end[0].lower()
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or end[0][0].isupper() != start[1].isupper():
            return False
        if _SUFFIX.fullmatch(tail):
            return True
        are_words = len(head) > 2 and len(tail) > 3 and {head, tail} <= self._words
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
