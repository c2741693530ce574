"""Line breaking and justification of a changed text block. An untouched line stays as it was."""

from collections.abc import Sequence
from itertools import accumulate

from lembar.pdf.graphics.text.bidi import in_visual_order, levels_of
from lembar.pdf.graphics.text.line_breaking import break_lines
from lembar.pdf.operations.editing.measure import Measure
from lembar.pdf.operations.editing.pieces import TextCluster, TextLine
from lembar.pdf.operations.editing.text_blocks import TextBlock

_SLACK = 0.3
"""In points."""
_JUSTIFIED_SQUEEZE = 0.85
_SAME_PLACE = 0.005
_WIDEST_LETTER_SPACING = 0.2
"""In ems, in a justified line without spaces."""
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


class Reflow:
    def __init__(self, passage: TextBlock, pieces: Sequence[TextCluster], former: Measure) -> None:
        """`former` is the measure in which the page has it."""
        self._passage, self._pieces, self._former = passage, list(pieces), former
        self._rows = {next(iter(row.places)): at for at, row in enumerate(passage.rows)}
        self._initials = "".join(piece.initial for piece in pieces)
        mark = _RIGHT_TO_LEFT_MARK if passage.is_right_to_left else _LEFT_TO_RIGHT_MARK
        self._levels = levels_of(mark + self._initials.replace("\n", " "))[1:]
        self._advances = [
            _advance(piece, following)
            for piece, following in zip(pieces, [*pieces[1:], None], strict=False)
        ]

    def lines(self, measure: Measure, squeeze: float = 1) -> list[TextLine]:
        """A line that has not changed is the passage's own. Spaces may shrink to `squeeze`."""
        if measure.alignment == "justify":
            squeeze *= _JUSTIFIED_SQUEEZE
        squeezed = (
            advance * squeeze if piece.is_blank else advance
            for piece, advance in zip(self._pieces, self._advances, strict=True)
        )
        pens = list(accumulate(squeezed, initial=0.0))
        lines: list[TextLine] = []
        at = 0
        while at < len(self._pieces):
            edges, baseline = measure.edges_of(len(lines)), measure.baseline_of(len(lines))
            line = self._former_line(at, edges, baseline)
            end = at + len(line.places) if line else self._end(at, pens, edges[1] - edges[0])
            lines.append(line or self._new_line(at, end, measure, edges, baseline))
            at = end
        return lines

    def _former_line(self, at: int, edges: tuple[float, float], baseline: float) -> TextLine | None:
        if (index := self._rows.get(self._pieces[at])) is None:
            return None
        row, (left, right) = self._passage.rows[index], self._former.edges_of(index)
        *own, last = row.places
        is_whole = self._pieces[at : at + len(own) + 2] == [
            *own,
            last,
            *filter(None, [last.follower]),
        ]
        if not is_whole or abs(edges[1] - edges[0] - (right - left)) > _SLACK * self._passage.size:
            return None
        shift = edges[0] - left if abs(edges[0] - left) > _SAME_PLACE else 0
        if not shift and abs(baseline - row.baseline) < _SAME_PLACE:
            return row
        return TextLine({it: x + shift for it, x in row.places.items()}, baseline, row.size)

    def _end(self, at: int, pens: list[float], room: float) -> int:
        """After the spaces that end the line."""
        text, newline, _rest = self._initials[at:].partition("\n")

        def width_of(start: int, end: int) -> float:
            last = self._pieces[at + end - 1]
            return pens[at + end] - pens[at + start] + (0 if last.text else last.width)

        _start, end = next(break_lines(text, width_of, lambda _line: room + _SLACK))
        end = len(text) - len(text[max(end, 1) :].lstrip())
        return at + end + (len(newline) if end == len(text) else 0)

    def _new_line(
        self, start: int, end: int, measure: Measure, edges: tuple[float, float], baseline: float
    ) -> TextLine:
        pieces, (left, right) = self._pieces, edges
        inked = start + len(self._initials[start:end].rstrip())
        shown = [at for at in range(start, inked) if pieces[at].text or at == end - 1]
        advances = {at: self._advances[at] or pieces[at].width for at in shown}
        is_last = end == len(pieces) or "\n" in self._initials[start:end]
        spare = right - left - sum(advances.values())
        if shown and (spare < -_SLACK or (measure.alignment == "justify" and not is_last)):
            spare -= self._spread(advances, spare)
        is_reversed = self._passage.is_right_to_left
        share = {"left": 0, "center": 0.5, "right": 1, "justify": float(is_reversed)}
        pen = first = left + spare * share[measure.alignment]
        places: dict[int, float] = {}
        for at in in_visual_order([(self._levels[at], at) for at in shown]):
            runs_leftwards = self._levels[at] % 2 == 1
            places[at] = pen + (advances[at] - pieces[at].width) if runs_leftwards else pen
            pen += advances[at]
        ending = {
            pieces[at]: first - pieces[at].width if is_reversed else pen for at in range(inked, end)
        }
        ordered = {pieces[at]: places[at] for at in shown}
        return TextLine(ordered | ending, baseline, self._passage.size)

    def _spread(self, advances: dict[int, float], spare: float) -> float:
        """Shares it among the spaces, or else among the letters, and gives how much that took."""
        gaps = [at for at in advances if self._pieces[at].is_blank]
        if not gaps:
            gaps = list(advances)[:-1]
            if not 0 < spare < _WIDEST_LETTER_SPACING * self._passage.size * len(gaps):
                return 0
        for at in gaps:
            advances[at] += spare / len(gaps)
        return spare


def _advance(piece: TextCluster, following: TextCluster | None) -> float:
    """Kerning holds only before the old neighbour. Inside a line, a soft hyphen takes no room."""
    if not piece.text:
        return 0.0
    return piece.width + piece.gap if following is piece.follower else piece.width
