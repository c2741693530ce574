"""The words that are printed around a page's fields, and which of them label each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lembar.pdf.reading.extent import Extent, edges_around
from lembar.pdf.reading.words import Line, Word

_FILLER = re.compile(r"[_.…·]{3,}|[▶►→☐□]")
_LONGEST_CODE = 4
"""Such as a line's number, which stands between a label and its box."""
# In ems.
_BESIDE_A_TICK, _BESIDE, _OVER, _HEADING_A_COLUMN = 3, 4, 0.9, 3
_HUGGING = 1
_LEAST_SHARED_HEIGHT = 0.3
_DEEPEST_INSIDE_BOX = 1.6
_WIDEST_LEADING_BESIDE = 1.45
_TIGHTEST_LEADING_ABOVE, _WIDEST_LEADING_ABOVE = 0.5, 1.3
"""Between the lines of one label."""
# In points.
_SAME_EDGE, _ROUGHLY_SAME_EDGE = 1.5, 8
_BORDER_OVERLAP = 2
"""Neighbouring boxes may overlap by their borders."""
_QUESTION_OUTDENT = 30
_FURTHEST_IN_STACK = 60
_TOUCHING = 6
"""In points: boxes this close are one row or one column of a table."""
_MOST_OFF_CENTRE, _LEAST_SHARED_WIDTH = 0.1, 0.8
"""Of a box's width: for a caption that is centred on it, and for a box in its column."""
_LEFT_GAP_WEIGHT = 1.5
"""A check box's label is usually on its right, so a gap on its left counts for more."""
_ROW_WEIGHT = 3
"""A point up or down counts as this many across."""
_LEFT, _RIGHT = -1, 1


@dataclass(slots=True, eq=False)
class LabelFragment(Extent):
    """A phrase, or the part of one between two blanks."""

    text: str
    size: float


class PrintedLabel(NamedTuple):
    label: str
    others: tuple[str, ...] = ()
    """What stands on its other sides, and may be what a person calls it."""


class PrintedLabels:
    def __init__(self, phrases: Iterable[Line], boxes: list[Extent]) -> None:
        self._boxes = boxes
        self.fragments = [fragment for phrase in phrases for fragment in self._fragments_of(phrase)]

    def of_tick(self, box: Extent) -> PrintedLabel:
        left, right = self._beside(box, _LEFT), self._beside(box, _RIGHT)
        gaps = {it: -it.shared_width(box) for it in (right, left) if it}
        near = [it for it in gaps if gaps[it] < _BESIDE_A_TICK * it.size]
        nearest = min(
            near, key=lambda it: gaps[it] * (1 if it is right else _LEFT_GAP_WEIGHT), default=None
        )
        if right and nearest is right and _may_be_a_choice(right, gaps[right]):
            return PrintedLabel(self._with_its_lines(right, box))
        if left and (nearest or self._is_clear_of_column(box)):
            return PrintedLabel(self._row_label(left, box))
        return PrintedLabel(self._column_head(box))

    def question_of(self, boxes: list[Extent]) -> str:
        """Of a group of ticks: the words before the first that are not its own, or over it."""
        first = min(boxes, key=lambda box: (round(box.top / _TOUCHING), box.left))
        left = self._beside(first, _LEFT)
        if left and self.of_tick(first).label.endswith(left.text):
            left = self._beside(left, _LEFT)
        over = left or self._nearest_over(first, _HEADING_A_COLUMN, slack=_QUESTION_OUTDENT)
        return over.text if over else ""

    def of_box(self, box: Extent) -> PrintedLabel:
        left, above, below = self._beside(box, _LEFT), self._above(box), self._below(box)
        row = self._row_label(left, box) if left else ""
        if below and self._is_captioned(box):
            is_near = left and box.left - left.right < _BESIDE * left.size
            return PrintedLabel(f"{row} {below.text}" if is_near else below.text, (below.text, row))
        is_row_sure = left and (row.endswith(":") or box.left - left.right < _BESIDE * left.size)
        if above and not is_row_sure:
            return PrintedLabel(self._with_lines_above(above))
        if row:
            return PrintedLabel(row, (self._column_head(box),))
        before = next((it for it in self._boxes if _adjoins_on_left(it, box)), None)
        return PrintedLabel(self._column_head(box) or (self.of_box(before).label if before else ""))

    def _fragments_of(self, phrase: Line) -> Iterator[LabelFragment]:
        level = [it for it in self._boxes if it.top < phrase.centre_y < it.bottom]
        pieces: list[tuple[int, Word]] = []
        blanks = 0
        for word in phrase.words:
            if word.is_leader or not _FILLER.sub("", word.text).strip("._"):
                blanks += 1
            elif not word.shift:
                boxes_before = sum(box.left < word.left - 1 for box in level)
                pieces.append((blanks + boxes_before, word))
                if word.text.endswith("___"):
                    blanks += 1
        for _place, group in groupby(pieces, lambda piece: piece[0]):
            words = [word for _place, word in group]
            inked = [it for word in words for it in word.letters if it.text != "_"]
            spelt = "".join(f" {word.text}" if word.follows_space else word.text for word in words)
            left, right = min(it.left for it in inked), max(it.right for it in inked)
            _left, top, _right, bottom = edges_around(words)
            yield LabelFragment(
                left, top, right, bottom, _FILLER.sub(" ", spelt).strip(), phrase.size
            )

    def _beside(self, box: Extent, way: int) -> LabelFragment | None:
        """The nearest on its row, `_LEFT` or `_RIGHT`, unless another box comes between."""

        def distance(other: Extent) -> float:
            return way * (other.centre_x - box.centre_x) - (other.width + box.width) / 2

        level = [
            it
            for it in self.fragments
            if distance(it) > -it.size
            and it is not box
            and it.shared_height(box) > _LEAST_SHARED_HEIGHT * it.size
        ]
        fragment = min(
            level,
            key=lambda it: distance(it) + _ROW_WEIGHT * abs(it.centre_y - box.centre_y),
            default=None,
        )
        is_cut_off = fragment and any(
            it is not box
            and it.shared_height(box) > _BORDER_OVERLAP
            and -_BORDER_OVERLAP < distance(it) < distance(fragment)
            for it in self._boxes
        )
        return None if is_cut_off else fragment

    def _row_label(self, left: LabelFragment, box: Extent) -> str:
        further = self._beside(left, _LEFT) if len(left.text) <= _LONGEST_CODE else None
        if further and not left.text.endswith(":") and len(further.text) > _LONGEST_CODE:
            return f"{self._with_its_lines(further, box)} ({left.text})"
        return self._with_its_lines(left, box)

    def _with_its_lines(self, fragment: LabelFragment, box: Extent) -> str:
        lines = [
            it
            for it in self.fragments
            if it is fragment
            or (
                min(abs(it.left - fragment.left), abs(it.right - fragment.right)) < _SAME_EDGE
                and abs(it.centre_y - fragment.centre_y) < _WIDEST_LEADING_BESIDE * fragment.size
                and it.shared_height(box) > 0
            )
        ]
        return " ".join(it.text for it in sorted(lines, key=lambda it: it.top))

    def _with_lines_above(self, fragment: LabelFragment) -> str:
        for it in self.fragments:
            ems_above = (fragment.top - it.top) / fragment.size
            is_just_over = _TIGHTEST_LEADING_ABOVE < ems_above < _WIDEST_LEADING_ABOVE
            if is_just_over and abs(it.left - fragment.left) < 1 and fragment.text[:1].islower():
                return f"{self._with_lines_above(it)} {fragment.text}"
        return fragment.text

    def _above(self, box: Extent) -> LabelFragment | None:
        """Just over it, or inside its top, and starting where it does."""
        near = [
            it
            for it in self.fragments
            if -_OVER * it.size
            < it.bottom - box.top
            < min(box.height / 2, _DEEPEST_INSIDE_BOX * it.size)
            and _is_aligned(it, box)
        ]
        return max(near, key=lambda it: (round(it.bottom), -it.left), default=None)

    def _below(self, box: Extent) -> LabelFragment | None:
        near = [
            it
            for it in self.fragments
            if -it.size / 2 < it.top - box.bottom < _OVER * it.size and _is_aligned(it, box)
        ]
        return min(near, key=lambda it: (round(it.top), it.left), default=None)

    def _is_captioned(self, box: Extent) -> bool:
        """Words between two boxes could label either. The ends of such a pile tell which."""
        top = bottom = box
        while upper := self._box_beyond_words_above(top):
            top = upper
        while lower := self._box_beyond_words_below(bottom):
            bottom = lower
        return not self._above(top) and bool(self._below(bottom))

    def _box_beyond_words_above(self, box: Extent) -> Extent | None:
        if not (words := self._above(box)):
            return None
        return next((upper for upper in self._over(box) if self._below(upper) is words), None)

    def _box_beyond_words_below(self, box: Extent) -> Extent | None:
        if not (words := self._below(box)):
            return None
        return next((lower for lower in self._under(box) if self._above(lower) is words), None)

    def _over(self, box: Extent) -> list[Extent]:
        return [
            it
            for it in self._boxes
            if 0 < box.top - it.centre_y < _FURTHEST_IN_STACK and it.top < box.top
        ]

    def _under(self, box: Extent) -> list[Extent]:
        return [
            it
            for it in self._boxes
            if 0 < it.centre_y - box.bottom < _FURTHEST_IN_STACK and it.top > box.top
        ]

    def _is_clear_of_column(self, box: Extent) -> bool:
        return not any(_adjoins_above(it, box) or _adjoins_above(box, it) for it in self._boxes)

    def _column_head(self, box: Extent) -> str:
        while upper := next((it for it in self._boxes if _adjoins_above(it, box)), None):
            box = upper
        head = self._nearest_over(box, _HEADING_A_COLUMN)
        return self._with_lines_above(head) if head else ""

    def _nearest_over(self, box: Extent, ems: float, slack: float = 0) -> LabelFragment | None:
        over = [
            it
            for it in self.fragments
            if 0 < box.top - it.centre_y < ems * it.size and it.shared_width(box) > -slack
        ]
        return max(over, key=lambda it: (round(it.bottom / 2), -it.left), default=None)


def _is_aligned(fragment: LabelFragment, box: Extent) -> bool:
    is_centred = (
        abs(fragment.centre_x - box.centre_x) < _MOST_OFF_CENTRE * box.width
        and fragment.width < box.width
    )
    return is_centred or abs(fragment.left - box.left) < _ROUGHLY_SAME_EDGE


def _adjoins_above(upper: Extent, box: Extent) -> bool:
    is_over = upper.top < box.top - 1 and box.top - upper.bottom < _TOUCHING
    return is_over and upper.shared_width(box) > _LEAST_SHARED_WIDTH * max(upper.width, box.width)


def _adjoins_on_left(other: Extent, box: Extent) -> bool:
    is_before = other.left < box.left - 1 and box.left - other.right < 2 * _TOUCHING
    return is_before and other.shared_height(box) > box.height / 2


def _may_be_a_choice(fragment: LabelFragment, gap: float) -> bool:
    """A short code is a line's number, unless it hugs the tick, as in a scale from 1 to 5."""
    return (
        len(fragment.text) > _LONGEST_CODE
        or fragment.text.isalpha()
        or gap < _HUGGING * fragment.size
    )
