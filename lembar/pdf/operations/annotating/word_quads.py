"""A page's words in the order of reading, for markup to snap to."""

from collections.abc import Iterator

from lembar.pdf.document.geometry import Point
from lembar.pdf.operations.annotating.marks import Quadrilateral
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.words import Line

_ABOVE, _BELOW = 0.86, 0.24
"""In ems, from the baseline."""


def word_areas(layout: PageLayout) -> list[list[Quadrilateral]]:
    """Line by line, in viewport space. Where a script has no spaces, each letter is a word."""
    frames = dict(layout.turned)
    for aside in layout.asides:
        frames |= {line: aside.frame for it in aside.paragraphs for line in it.lines}
    return [list(_areas(line, frames.get(line, layout.frame))) for line in layout.lines()]


def _areas(line: Line, frame: ReadingFrame) -> Iterator[Quadrilateral]:
    top, bottom = line.baseline - _ABOVE * line.size, line.baseline + _BELOW * line.size

    def seen(x: float, y: float) -> Point:
        across, down = frame.to_viewport.point(x, y)
        return round(across, 2), round(down, 2)

    for word in line.words:
        parts = word.letters if is_unspaced(word.text) else [word]
        for left, right in ((it.left, it.right) for it in parts):
            yield seen(left, top), seen(right, top), seen(left, bottom), seen(right, bottom)
