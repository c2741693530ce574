"""Lines that a picture stands in the midst of, and that go on beyond it."""

from itertools import pairwise

from lembar.pdf.reading.blocks import Figure
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.words import Line

_FEWEST_LINES = 3


def joined_across(figures: list[Figure], phrases: list[Line]) -> list[Line]:
    """Columns to each side of a picture are drawn one after the other. Such lines are not."""
    if not figures:
        return phrases
    drawn = pairwise(sorted(phrases, key=lambda it: it.order))
    pairs = [(a, b) for a, b in drawn if a.baseline == b.baseline and a.right + a.size < b.left]
    pairs = [(a, b) for a, b in pairs if len(a.words) > 1 and len(b.words) > 1]
    joined: dict[Line, Line | None] = {}
    for figure in figures if len(pairs) >= _FEWEST_LINES else ():
        around = [
            (left, right)
            for left, right in pairs
            if left.right <= figure.left + 1
            and figure.right - 1 <= right.left
            and figure.shared_height(left) > -left.height
            and not (left in joined or right in joined)
        ]
        running = sum(not (ends_a_sentence(a.text) or b.text[0].isupper()) for a, b in around)
        if len(around) >= _FEWEST_LINES and 2 * running > len(around):
            for left, right in around:
                joined |= {left: Line.joining([left, right]), right: None}
    return [line for it in phrases if (line := joined.get(it, it))]
