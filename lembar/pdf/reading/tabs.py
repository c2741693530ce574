"""The parts of a line that stand apart, as the cells of a row do."""

from itertools import pairwise

from lembar.pdf.reading.spans import tabs_in
from lembar.pdf.reading.words import Line, Word

_WIDEST_STRETCH = 4
"""In ems. Rows of cells whose edges line up look justified too, but no space is as wide."""


def between_tabs(line: Line, is_stretched: bool) -> list[Line]:
    """`is_stretched` is for the full lines of a justified paragraph."""
    tabs, parts = tabs_in(line), [[line.words[0]]]
    gaps = (gap_between(*pair) for pair in pairwise(line.words))
    if not tabs or (is_stretched and max(gaps) < _WIDEST_STRETCH * line.size):
        return [line]
    for before, word in pairwise(line.words):
        if word.is_leader != before.is_leader or (word in tabs and adjoin(before, word, line)):
            parts.append([])
        parts[-1].append(word)
    return list(map(Line.of, parts))


def gap_between(one: Word, other: Word) -> float:
    return max(other.left - one.right, one.left - other.right)


def adjoin(one: Word, other: Word, line: Line) -> bool:
    """Where the direction of writing turns, the next word is not the one beside it."""
    low, high = sorted((one.centre_x, other.centre_x))
    return not any(low < word.centre_x < high for word in line.words)
