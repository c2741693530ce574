"""Where each glyph of a page is, in a form small enough to keep for a whole document."""

import math
from array import array
from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from lembar.pdf.content.glyphs import DESCENT_TO_ASCENT
from lembar.pdf.document.geometry import grown, touches, union
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.syntax.objects import Rectangle

_LEAST_SIDE = 0.5
_SLACK_OF_OCR = 0.2


class GlyphStyle(NamedTuple):
    size: float
    """In points, as the page is seen."""
    degrees: int
    """The way that the line runs, clockwise from level, as the page is seen."""
    is_invisible: bool


class GlyphTable:
    """The glyphs are numbered in the order drawn. Places are in user space."""

    def __init__(self, display_list: DisplayList) -> None:
        self._edges = _edges_of(display_list)
        self._firsts: list[int] = []
        self._looks: list[GlyphStyle] = []
        for text_run in display_list.text_runs:
            look = _look(text_run)
            if not self._looks or look != self._looks[-1]:
                self._firsts.append(display_list.glyphs.firsts.item(text_run.order))
                self._looks.append(look)

    def __len__(self) -> int:
        return len(self._edges) // 4

    def look(self, glyph: int) -> GlyphStyle:
        return self._looks[bisect_right(self._firsts, glyph) - 1]

    def box(self, glyph: int) -> Rectangle:
        left, bottom, right, top = self._edges[4 * glyph : 4 * glyph + 4]
        return left, bottom, right, top

    def widest_gap(self, glyphs: Iterable[int]) -> float:
        """Between one glyph and the next, in ems."""
        widest = 0.0
        for one, other in pairwise(glyphs):
            a, b = self.box(one), self.box(other)
            gap = max(b[0] - a[2], a[0] - b[2], b[1] - a[3], a[1] - b[3])
            widest = max(widest, gap / (self.look(one).size or 1))
        return widest

    def marks(self, glyphs: Iterable[int], *, are_recognised: bool) -> list[Rectangle]:
        lines = line_boxes(map(self.box, glyphs))
        if not are_recognised:
            return lines
        # Recognised text lies only roughly over the ink of the scan.
        margins = [min(_sides(line)) * _SLACK_OF_OCR for line in lines]
        return list(map(grown, lines, margins, margins))


def _edges_of(display_list: DisplayList) -> "array[float]":
    """`GlyphRun.box_of` for all the glyphs at once."""
    import numpy as np  # A tool that only may search does not wait for it.

    if not display_list.text_runs:
        return array("f")
    glyphs = display_list.glyphs
    a, b, c, d, e, f = glyphs.matrices[:, glyphs.run]
    em, is_vertical = glyphs.em[glyphs.run], glyphs.is_vertical[glyphs.run]
    low, high = DESCENT_TO_ASCENT
    with np.errstate(all="ignore"):
        along = np.array([glyphs.start, glyphs.start + glyphs.advance * glyphs.size[glyphs.run]])
        half = (high - low) * em / 2
        xs = np.where(is_vertical, [-half, half], along)
        ys = np.where(is_vertical, along, [low * em, high * em])
        edges = [
            extreme(*(by_x * xs)) + extreme(*(by_y * ys)) + origin
            for extreme in (np.minimum, np.maximum)
            for by_x, by_y, origin in ((a, c, e), (b, d, f))
        ]
        return array("f", np.array(edges, np.float32).T.tobytes())


def line_boxes(boxes: Iterable[Rectangle]) -> list[Rectangle]:
    """One rectangle for the letters of each line. Slanting text gets a staircase of them."""
    lines: list[Rectangle] = []
    previous = None
    for box in boxes:
        if not all(map(math.isfinite, box)):
            continue
        box = grown(box, *(max(_LEAST_SIDE - side, 0) / 2 for side in _sides(box)))
        if previous and _is_in_line(lines[-1], previous, box):
            lines[-1] = union((lines[-1], box))
        else:
            lines.append(box)
        previous = box
    return lines


def _is_in_line(line: Rectangle, previous: Rectangle, box: Rectangle) -> bool:
    reach = max(*_sides(previous), *_sides(box))
    if not touches(grown(previous, 1.5 * reach, 1.5 * reach), box):
        return False
    joined, pair = _sides(union((line, box))), _sides(union((previous, box)))
    return any(
        joined[axis] < 1.3 * max(_sides(line)[axis], _sides(box)[axis])
        and joined[axis] < 2.5 * reach
        and pair[axis] < 1.6 * max(_sides(previous)[axis], _sides(box)[axis])
        for axis in (0, 1)
    )


def _sides(box: Rectangle) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _look(text_run: TextRun) -> GlyphStyle:
    a, b, c, d, _e, _f = text_run.matrix
    x, y = (-c, -d) if text_run.run.font.is_vertical else (a, b)
    degrees = math.degrees(math.atan2(y, x)) + 180 * (text_run.run.size < 0)
    return GlyphStyle(
        abs(text_run.run.em) * math.hypot(c, d),
        round(degrees) % 360 if math.isfinite(degrees) else 0,
        text_run.is_invisible,
    )
