"""A drop capital, which Word sets in a frame of its own before its paragraph."""

from dataclasses import replace

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word

_MOST_LINES = 10
"""Word's limit."""


def without_drop_capital(paragraph: Paragraph) -> tuple[Paragraph, Word | None, int]:
    """With the capital, and how many lines it stands beside."""
    first, *later = paragraph.lines
    capital = first.words[0]
    is_large = len(capital.text) == 1 and capital.size > LAYOUT.drop_capital_size * first.size
    beside = (
        [it for it in later if it.baseline < capital.baseline + it.size / 2] if is_large else []
    )
    if not (first.words[1:] and 0 < len(beside) < _MOST_LINES):
        return paragraph, None, 0
    lines = [Line.of(first.words[1:]), *(Line.of(it.words) for it in beside), *later[len(beside) :]]
    return replace(paragraph, lines=lines), capital, len(beside) + 1
