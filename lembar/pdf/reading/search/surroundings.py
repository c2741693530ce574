"""What stands around a match: the words in its way, and room for new ones."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lembar.pdf.document.geometry import Box, Matrix, PageView, union
from lembar.pdf.reading.search.passages import MappedText
from lembar.pdf.reading.search.readings import Readings

Side = Literal["right", "below", "above", "left"]

_INK = re.compile(r"[^\s_.…¶]+")
"""Rows of dots and underscores are there to be written on."""
_BLANK = re.compile(r"[_.…]{5,}")


class Phrase(NamedTuple):
    passage: MappedText
    box: Box


def inked_boxes(page: Readings, view: PageView) -> list[Box]:
    """Of the words, in viewport space."""
    return [word.box for word in pieces_of(_INK, page, view)]


def blank_boxes(page: Readings, view: PageView) -> list[Box]:
    """Of the rows of dots and underscores."""
    return [blank.box for blank in pieces_of(_BLANK, page, view)]


def box_beside(anchor: Box, side: Side, width: float, height: float, gap: float) -> Box:
    """To the right and the left, their middles are level."""
    level = anchor.centre[1] - height / 2
    left, top = {
        "right": (anchor.right + gap, level),
        "left": (anchor.left - gap - width, level),
        "below": (anchor.left, anchor.bottom + gap / 4),
        "above": (anchor.left, anchor.top - gap / 4 - height),
    }[side]
    return Box(left, top, width, height)


def slid_clear(box: Box, side: Side, obstacles: list[Box], reach: float) -> Box | None:
    """Moved on towards that side until it lies on nothing, if that is within reach."""
    start = box
    while struck := [it for it in obstacles if it.overlap(box.inset(min(box.height / 8, 2)))]:
        left, top, right, bottom = union(it.edges for it in struck)
        gap = min(box.height / 3, 5)
        x, y = {
            "right": (right + gap - box.left, 0.0),
            "left": (left - gap - box.right, 0.0),
            "below": (0.0, bottom - box.top),
            "above": (0.0, top - box.bottom),
        }[side]
        box = Matrix.translation(x, y).box(box)
        if abs(box.left - start.left) + abs(box.top - start.top) > reach:
            return None
    return box


def pieces_of(shape: re.Pattern[str], page: Readings, view: PageView) -> Iterator[Phrase]:
    for found in shape.finditer(page.stacks.text):
        if (passage := page.stacks[found.start() : found.end()]).all_glyphs():
            yield Phrase(passage, box_of(passage, page, view))


def box_of(passage: MappedText, page: Readings, view: PageView) -> Box:
    glyphs = passage.all_glyphs()
    return view.viewport_box(union(map(page.table.box, (glyphs[0], glyphs[-1]))))
