"""Whether the hyphen at the end of a line belongs to the word, or only broke it."""

import re
from collections.abc import Iterable

from lembar.pdf.reading.words import Line

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"\b\w++[-\xad]\n\w*")
_MOST_WORDS = 200_000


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
        return self._broken > 0.02 * self._lines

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
        start, end = re.search(r"([\w-]*\w)[-‐]$", before), _WORD.match(after)
        if not (start and end and start[1][-1].isalpha() and end[0][0].isalpha()):
            return False
        head, tail = start[1].lower(), end[0].lower()
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or end[0][0].isupper() != start[1].isupper():
            return False
        return not (
            "-" in head or (len(head) > 2 and len(tail) > 3 and {head, tail} <= self._words)
        )
