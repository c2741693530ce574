"""Which paragraphs share a text box, and how wide it is."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lembar.pdf.reading.blocks import Alignment, Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.spans import tabs_in
from lembar.pdf.reading.words import Line, usual_size

_WIDEST_GAP, _WIDEST_LIST_GAP = 1.6, 3.0
"""In ems, between the paragraphs of one box. A list and a centred stack may have the wider."""
_DEEPEST_INDENT = 6.0
_SAME_EDGE = 0.3
_SPACE = 0.25
_USUAL_SPARE = 0.025
"""The share of its width that a box has beyond its longest line, besides half an em."""
_TITLE_ZONE = 0.35
"""The share of the page's height."""
_TITLE_OVER_BODY, _TITLE_OF_LARGEST = 1.15, 0.6
_MOST_TITLE_LINES, _LEAST_TITLE_LETTERS = 4, 2


@dataclass
class TextBox:
    paragraphs: list[Paragraph]
    frame: ReadingFrame

    @property
    def wraps(self) -> bool:
        return any(len(it.lines) > 1 and it.role != "code" for it in self.paragraphs)

    @property
    def item_count(self) -> int:
        return sum(it.role == "item" for it in self.paragraphs)

    def sides(self) -> tuple[float, float]:
        """With some spare room at the ends of the lines, but none for another word."""
        whole, first = around(self.paragraphs), self.paragraphs[0]
        alignment = _side_of(first)
        most = min(
            _widest(it) + abs(_start(it, alignment) - _start(whole, alignment))
            for it in self.paragraphs
        )
        spare = min(max((most - whole.width) / 2, 0), _USUAL_SPARE * whole.width + first.size / 2)
        return self._sides_with(spare)

    def widened(self, share: float) -> tuple[float, float]:
        return self._sides_with(share * around(self.paragraphs).width + self.paragraphs[0].size)

    def _sides_with(self, spare: float) -> tuple[float, float]:
        whole = around(self.paragraphs)
        on_left = {"center": 0.5, "right": 1}.get(_side_of(self.paragraphs[0]), 0)
        return whole.left - spare * on_left, whole.right + spare * (1 - on_left)


def alignment_of(paragraph: Paragraph) -> Alignment:
    """A line by itself is set from its start, unless it is centred."""
    if paragraph.role == "code":
        return "left"
    if len(paragraph.lines) > 1 or (paragraph.alignment == "center" and not paragraph.marker):
        return paragraph.alignment
    return "right" if paragraph.is_right_to_left else "left"


def mark_centred(paragraphs: Sequence[Paragraph], paper: Extent) -> None:
    """A slide's text is centred on the slide, where reading knows only of its column."""
    for at, paragraph in enumerate(paragraphs):
        slack, lines = _SAME_EDGE * paragraph.size, paragraph.lines
        if paragraph.marker or any(abs(it.centre_x - paper.centre_x) > slack for it in lines):
            continue
        others = lines[1:] or paragraphs[max(at - 1, 0) : at + 2]
        if not any(abs(it.left - lines[0].left) < slack for it in others if it is not paragraph):
            paragraph.alignment = "center"


def boxes_of(paragraphs: Iterable[Paragraph], frame: ReadingFrame) -> list[TextBox]:
    """The items of a list share one, and so do paragraphs that follow each other in a column."""
    boxes: list[TextBox] = []
    for paragraph in (part for it in paragraphs for part in labels_of(it)):
        if boxes and _goes_on(boxes[-1].paragraphs, paragraph):
            boxes[-1].paragraphs.append(paragraph)
        else:
            boxes.append(TextBox([paragraph], frame))
    return boxes


def title_among(paragraphs: Sequence[Paragraph], page_height: float) -> Paragraph | None:
    """Large type near the top comes before a figure in larger type further down."""
    candidates = [
        it
        for it in paragraphs
        if len(it.lines) <= _MOST_TITLE_LINES
        and it.role in ("heading", "body")
        and not (tabs_in(it.lines[0]) or _is_prose(it, paragraphs))
        and sum(map(str.isalpha, it.text)) >= _LEAST_TITLE_LETTERS
    ]
    if not candidates:
        return None
    least = _TITLE_OF_LARGEST * max(it.size for it in candidates)
    high = [it for it in candidates if it.top < _TITLE_ZONE * page_height and it.size >= least]
    best = max(high or candidates, key=lambda it: (round(it.size), it.role == "heading", -it.top))
    others = [line for it in paragraphs if it is not best for line in it.lines]
    stands_out = not others or best.size >= _TITLE_OVER_BODY * usual_size(others)
    return best if stands_out or best.role == "heading" else None


def _is_prose(paragraph: Paragraph, others: Sequence[Paragraph]) -> bool:
    """A sentence of several lines, or one that more in the same type follows at once."""
    return paragraph.text.endswith((".", "。")) and (
        len(paragraph.lines) > 1
        or any(
            it.size == paragraph.size and abs(it.top - paragraph.bottom) < it.size / 2
            for it in others
        )
    )


def labels_of(paragraph: Paragraph) -> list[Paragraph]:
    """A line with wide gaps is a row of labels, each of which gets a box."""
    if paragraph.role in ("item", "code") or not all(map(tabs_in, paragraph.lines)):
        return [paragraph]
    labels = []
    for line in paragraph.lines:
        tabs = tabs_in(line)
        cuts = {0, *(at for at, it in enumerate(line.words) if it in tabs), len(line.words)}
        labels += [Line.of(line.words[start:stop]) for start, stop in pairwise(sorted(cuts))]
    return list(map(Paragraph.of_line, labels))


def _goes_on(above: list[Paragraph], paragraph: Paragraph) -> bool:
    last, size = above[-1], max(above[-1].size, paragraph.size)
    is_in_list = paragraph.role == "item" and any(it.role == "item" for it in above[-2:])
    gap, alignment = paragraph.top - last.bottom, _side_of(paragraph)
    is_loose = is_in_list or alignment == "center"
    widest = _WIDEST_LIST_GAP if is_loose else _WIDEST_GAP
    if not -_SAME_EDGE * size < gap < widest * size:
        return False
    if "code" in (last.role, paragraph.role) or last.is_right_to_left != paragraph.is_right_to_left:
        return False
    if alignment != _side_of(above[0]):
        return False
    offset = abs(_start(paragraph, alignment) - _start(above[0], alignment))
    is_indented = alignment == "left" or paragraph.is_right_to_left
    if offset > (_DEEPEST_INDENT if is_indented else _SAME_EDGE) * size:
        return False
    whole = around([*above, paragraph])
    return is_loose or all(
        whole.width - abs(_start(it, alignment) - _start(whole, alignment))
        <= _widest(it) + _SAME_EDGE * size
        for it in (*above, paragraph)
    )


def _side_of(paragraph: Paragraph) -> Alignment:
    alignment = alignment_of(paragraph)
    if alignment == "justify":
        return "right" if paragraph.is_right_to_left else "left"
    return alignment


def _start(extent: Extent, alignment: Alignment) -> float:
    return {"center": extent.centre_x, "right": extent.right}.get(alignment, extent.left)


def _widest(paragraph: Paragraph) -> float:
    """The room in which its lines would still break where they do."""
    if paragraph.alignment == "justify" and len(paragraph.lines) > 1:
        return paragraph.width
    alignment = _side_of(paragraph)
    rooms = (
        abs(_start(upper, alignment) - _start(paragraph, alignment)) * (alignment != "center")
        + upper.width
        + _SPACE * upper.size
        + lower.words[0].width
        for upper, lower in pairwise(paragraph.lines)
    )
    return min((it for it in rooms if it > paragraph.width), default=math.inf)
