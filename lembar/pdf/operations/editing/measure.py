"""The measure (line length) and alignment of a text block, from its shape and its surroundings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lembar.pdf.operations.editing.text_blocks import TextBlock
from lembar.pdf.reading.blocks import Alignment
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.words import Line

# In points.
_SAME_EDGE = 0.6
_ROUGHLY_SAME_EDGE = 3 * _SAME_EDGE
_NEARBY = 70
_PAGE_EDGE_CLEARANCE = 2
_LEAST_MARGIN, _WIDEST_MARGIN = 18, 72
_CLEARANCE = 0.35
"""In ems: about a space is kept between the text and what lies beside it."""
_WIDEST_CENTRED_LINE = 0.7
"""Of the page's width. A wider line is in the middle however it is aligned."""
_EDGES: dict[Alignment, Callable[[Extent], float]] = {
    "left": lambda it: it.left,
    "right": lambda it: it.right,
    "center": lambda it: it.centre_x,
}


@dataclass(frozen=True)
class Measure:
    alignment: Alignment
    edges: list[tuple[float, float]]
    """The left and the right one of each line. The last pair serves all further lines too."""
    baselines: list[float]
    leading: float

    @property
    def left(self) -> float:
        return min(left for left, _right in self.edges)

    @property
    def right(self) -> float:
        return max(right for _left, right in self.edges)

    def edges_of(self, line: int) -> tuple[float, float]:
        return self.edges[min(line, len(self.edges) - 1)]

    def baseline_of(self, line: int) -> float:
        known = min(line, len(self.baselines) - 1)
        return self.baselines[known] + (line - known) * self.leading

    def widened(self, page: Extent) -> "Measure":
        """As far as the page goes, on the sides at which its lines end."""
        left, right = self.left - page.left, page.right - self.right
        sides = {"right": (left, 0), "center": (min(left, right),) * 2}
        before, after = sides.get(self.alignment, (0, right))
        before, after = (max(side - _PAGE_EDGE_CLEARANCE, 0) for side in (before, after))
        return self.shifted(-before, after, 0)

    def shifted(self, left: float, right: float, down: float) -> "Measure":
        edges = [(start + left, max(end + right, start + left + 1)) for start, end in self.edges]
        return replace(self, edges=edges, baselines=[it + down for it in self.baselines])


def measure_of(
    passage: TextBlock, others: Sequence[TextBlock], obstacles: Sequence[Extent]
) -> Measure:
    """The others and the obstacles are those of its frame."""
    box, lines = passage.extent, passage.lines
    left, right = _free_edges(passage, others, obstacles)
    alignment = passage.alignment if len(lines) > 1 else _alignment_of_line(passage, others)
    has_room_only_on_right = box.left - left < passage.size < right - box.right
    if len(lines) == 1 and alignment == "right" and has_room_only_on_right:
        alignment = "right" if passage.is_right_to_left else "left"
    if len(lines) > 1:
        # No line had room for the next one's first word.
        needed = min(a.width + passage.space + b.words[0].width for a, b in pairwise(lines))
        spare = 0 if alignment == "justify" else max(needed - box.width - 1, 0)
        left, right = max(left, box.left - spare), min(right, box.right + spare)
    reach = min(box.left - left, right - box.right)

    def edges(line: Line) -> tuple[float, float]:
        if alignment == "center":
            return box.left - reach, box.right + reach
        if alignment == "justify" and line is not lines[-1]:
            return line.left, line.right
        is_flush_right = alignment == "right" or (
            alignment == "justify" and passage.is_right_to_left
        )
        return (left, line.right) if is_flush_right else (line.left, right)

    return Measure(
        alignment, list(map(edges, lines)), [it.baseline for it in lines], passage.leading
    )


def _alignment_of_line(passage: TextBlock, others: Sequence[TextBlock]) -> Alignment:
    """By the edge that it shares with the lines above and below it."""
    box, page = passage.extent, passage.frame.page
    near = [
        line
        for other in others
        for line in other.lines
        if abs(line.top - box.top) < _NEARBY and abs(line.width - box.width) > _ROUGHLY_SAME_EDGE
    ]
    votes = {
        side: sum(abs(edge(line) - edge(box)) < _SAME_EDGE for line in near)
        for side, edge in _EDGES.items()
    }
    if passage.is_right_to_left:
        return "center" if passage.alignment == "center" and not votes["right"] else "right"
    if any(votes.values()) and (votes["left"] or not votes.get(passage.alignment)):
        return max(votes, key=votes.__getitem__)
    is_in_middle = abs(box.centre_x - page.centre_x) < _ROUGHLY_SAME_EDGE
    if is_in_middle and box.width < _WIDEST_CENTRED_LINE * page.width:
        return "center"
    return "left" if passage.alignment == "justify" else passage.alignment


def _free_edges(
    passage: TextBlock, others: Sequence[TextBlock], obstacles: Sequence[Extent]
) -> tuple[float, float]:
    box, page = passage.extent, passage.frame.page
    text_start = min(it.extent.left for it in (passage, *others))
    margin = min(max(text_start, _LEAST_MARGIN), _WIDEST_MARGIN)
    left, right = margin, page.width - margin
    # Paragraphs above and below it show how wide its column is.
    column = [it for it in others if len(it.lines) > 2 and it.extent.encloses(_beside(box, it), 2)]
    if column:
        nearest = min(column, key=lambda it: abs(it.extent.centre_y - box.centre_y))
        left, right = nearest.extent.left, max(nearest.extent.right, passage.room.right)
    clearance = _CLEARANCE * passage.size
    for other in (*obstacles, *(it.extent for it in others)):
        if other.shared_height(box) < clearance:
            continue
        if other.encloses(box, 1):
            left, right = max(left, other.left + clearance), min(right, other.right - clearance)
        elif other.left >= box.right - 1:
            right = min(right, other.left - clearance)
        elif other.right <= box.left + 1:
            left = max(left, other.right + clearance)
    return min(left, box.left), max(right, box.right)


def _beside(box: Extent, other: TextBlock) -> Extent:
    return Extent(box.left, other.extent.top, box.right, other.extent.bottom)
