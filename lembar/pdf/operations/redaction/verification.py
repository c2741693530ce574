"""Checks an edited page through PDFium, which shares no code with the editing."""

from dataclasses import dataclass

from lembar.pdf.document.geometry import centre, grown
from lembar.pdf.operations.redaction.editor import Target
from lembar.pdf.operations.redaction.marks import Marks
from lembar.pdf.operations.redaction.page_text import PageText
from lembar.pdf.syntax.objects import Rectangle

_CELL = 0.6
"""Text may move by about this much, from the rounding of widths."""
_EDGE = 0.1


@dataclass(frozen=True)
class Letters:
    """Where a page's letters are, seen before it is edited."""

    covered_origins: list[Rectangle]
    others: list[Rectangle]

    @classmethod
    def of(cls, text: PageText, marks: Marks) -> "Letters":
        letters = cls([], [])
        for index in text.inked:
            box = text.ink_box(index)
            if marks.touching(centre(box)):
                x, y = text.origin(index)
                letters.covered_origins.append((x, y, x, y))
            else:
                letters.others.append(box)
        return letters


def is_cleanly_edited(before: Letters, after: PageText, target: Target) -> bool:
    """No letter is left under a mark, and every other one is where it was."""
    places = [centre(after.ink_box(index)) for index in after.inked]
    inner = Marks(grown(mark, -_EDGE, -_EDGE) for mark in target.marks)
    if any(map(inner.touching, places)):
        return False
    cells = set(map(_cell, places))
    excused = Marks((*target.marks, *target.disturbed))
    return all(_is_near(centre(box), cells) or excused.touching(box) for box in before.others)


def _cell(place: Rectangle) -> tuple[float, float]:
    return place[0] // _CELL, place[1] // _CELL


def _is_near(place: Rectangle, cells: set[tuple[float, float]]) -> bool:
    x, y = _cell(place)
    return any((x + dx, y + dy) in cells for dx in (0, -1, 1) for dy in (0, -1, 1))
