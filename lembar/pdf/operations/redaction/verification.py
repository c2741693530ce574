"""Checks an edited page through PDFium, which shares no code with the editing."""

from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.document.geometry import centre, grown
from lembar.pdf.operations.redaction.editor import RedactionTarget
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.page_text import PdfiumText
from lembar.pdf.reading.search.glyph_table import line_boxes
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.syntax.objects import Rectangle

_GRID_STEP = 0.6
"""In points. Text may move by about this much, from the rounding of widths."""
_MARK_INSET = 0.1
"""In points. A letter whose centre is on a mark's very edge is not under it."""


@dataclass(frozen=True)
class GlyphPositions:
    """Where a page's letters are, seen before it is edited."""

    covered_origins: list[Rectangle]
    others: list[Rectangle]

    @classmethod
    def of(cls, text: PdfiumText, marks: RedactionMarks) -> "GlyphPositions":
        letters = cls([], [])
        for index in text.inked:
            x0, y0, x1, y1 = box = text.ink_box(index)
            if marks.hold((x0 + x1) / 2, (y0 + y1) / 2):
                x, y = text.origin(index)
                letters.covered_origins.append((x, y, x, y))
            else:
                letters.others.append(box)
        return letters


def is_cleanly_edited(before: GlyphPositions, after: PdfiumText, target: RedactionTarget) -> bool:
    """No letter is left under a mark, and every other one is where it was."""
    boxes = set(map(after.ink_box, after.inked))
    inner = RedactionMarks(grown(mark, -_MARK_INSET, -_MARK_INSET) for mark in target.marks)
    if any(inner.hold((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in boxes):
        return False
    excused = RedactionMarks((*target.marks, *target.disturbed))
    moved = [box for box in before.others if box not in boxes and not excused.touching(box)]
    cells = {_cell(centre(box)) for box in boxes} if moved else set()
    return all(_is_near(centre(box), cells) for box in moved)


def matches_in(text: PdfiumText, matcher: Matcher) -> Iterator[list[Rectangle]]:
    """The marks of each."""
    for start, end, _sought in matcher.find(text.text):
        letters = (at for at in range(start, end) if not text.text[at].isspace())
        yield line_boxes(map(text.line_box, letters))


def _cell(place: Rectangle) -> tuple[float, float]:
    return place[0] // _GRID_STEP, place[1] // _GRID_STEP


def _is_near(place: Rectangle, cells: set[tuple[float, float]]) -> bool:
    x, y = _cell(place)
    return any((x + dx, y + dy) in cells for dx in (0, -1, 1) for dy in (0, -1, 1))
