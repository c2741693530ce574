"""Tells a forced line break from the end of a paragraph, among lines with no space between them."""

from itertools import pairwise

from lembar.pdf.reading.alignment import are_centred
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.list_markers import marker_of, text_start
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import ends_a_sentence
from lembar.pdf.reading.spans import tabs_in


def mark_line_breaks(stack: list[Paragraph], spacings: list[float]) -> None:
    """`spacings` are the distances, in lines, between the column's spaced paragraphs.

    Where a style makes that space, a break without it ends no paragraph. Where empty lines make it,
    any break may, so only an address and the inside of an item are held together.
    """
    if len(stack) < 2:
        return
    is_styled = bool(spacings) and all(
        abs(it - round(it)) > LAYOUT.blank_line_slack for it in spacings
    )
    is_address = len(stack) <= LAYOUT.most_address_lines and all(map(_fits_an_address, stack))
    hang: float | None = None
    for upper, lower in pairwise(stack):
        first, line = upper.lines[0], lower.lines[0]
        if marker_of(first):
            hang = text_start(first)
        if marker_of(line) or tabs_in(line):
            continue
        edge = LAYOUT.same_margin * line.size
        is_in_line = (
            abs(upper.lines[-1].left - line.left) < edge and abs(lower.left - line.left) < edge
        )
        if upper.tag and lower.tag:
            lower.follows_line_break = upper.tag.block == lower.tag.block
        elif hang is not None:
            lower.follows_line_break = abs(hang - line.left) < edge
        elif is_address:
            lower.follows_line_break = is_in_line or are_centred(first, line)
        else:
            lower.follows_line_break = is_styled and is_in_line


def _fits_an_address(paragraph: Paragraph) -> bool:
    """Its longest line looks full, and so may have taken the next with it."""
    lines = paragraph.lines
    is_prose = len(lines) > 2 or (len(lines) == 2 and ends_a_sentence(lines[1].text))
    is_short = all(len(it.text) <= LAYOUT.longest_address_line for it in lines)
    return is_short and not is_prose and not marker_of(lines[0])
