"""Line breaking: UAX #14."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from lembar.pdf.graphics.text.shaping import is_attached

_CHUNK = re.compile(r"[^ ]* *")
_PLAIN_WORD = re.compile(r"[(\"']?[A-Za-z0-9'’]*[.,;:!?)\"']* *")
_THAI_LEADING_VOWELS = "เแโใไ"
_THAI_TRAILING_VOWELS = "ะาำๅๆ"


def break_lines(
    text: str, width_of: Callable[[int, int], float], room: Callable[[int], float]
) -> Iterator[tuple[int, int]]:
    """The start and end of each line, without its last spaces. `room` is a line's, by its index.

    A word that is too long for any line is cut between its letters.
    """

    def trimmed(start: int, end: int) -> tuple[int, int]:
        return start, start + len(text[start:end].rstrip())

    start, used, count = 0, 0.0, 0
    needs_breaking = width_of(0, len(text)) > room(0)
    for word in _words(text) if needs_breaking else ():
        is_too_long = width_of(*trimmed(*word)) > room(count + 1)
        for begin, end in _letters(text, *word) if is_too_long else [word]:
            if begin > start and used + width_of(*trimmed(begin, end)) > room(count):
                yield trimmed(start, begin)
                start, used, count = begin, 0.0, count + 1
            used += width_of(begin, end)
    yield trimmed(start, len(text))


def _words(text: str) -> Iterator[tuple[int, int]]:
    for chunk in _CHUNK.finditer(text):
        yield from pairwise(chunk.start() + at for at in (0, *_breaks_in(chunk[0])))


@lru_cache(maxsize=4096)
def _breaks_in(chunk: str) -> tuple[int, ...]:
    """The library is slow, so it is spared the plain words."""
    if _PLAIN_WORD.fullmatch(chunk):
        return (len(chunk),) if chunk else ()
    from uniseg.linebreak import line_break_boundaries

    return tuple(line_break_boundaries(chunk))


def _letters(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    def may_cut(before: str, after: str) -> bool:
        held = is_attached(after) or after == " " or after in _THAI_TRAILING_VOWELS
        return not (held or before in _THAI_LEADING_VOWELS)

    cuts = (at for at in range(start + 1, end) if may_cut(text[at - 1], text[at]))
    return pairwise([start, *cuts, end])
