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
_TOUCHING = 6
"""In points: boxes this close are one row or one column of a table."""


@dataclass(slots=True, eq=False)
class Scrap(Extent):
    """A phrase, or the part of one between two blanks."""

    text: str
    size: float


class Printed(NamedTuple):
    label: str
    others: tuple[str, ...] = ()
    """What stands on its other sides, and may be what a person calls it."""


class PrintedLabels:
    def __init__(self, phrases: Iterable[Line], boxes: list[Extent]) -> None:
        self._boxes = boxes
        self.scraps = [scrap for phrase in phrases for scrap in self._scraps_of(phrase)]

    def of_tick(self, box: Extent) -> Printed:
        left, right = self._beside(box, -1), self._beside(box, 1)
        gaps = {it: -it.shared_width(box) for it in (right, left) if it}
        near = [it for it in gaps if gaps[it] < _BESIDE_A_TICK * it.size]
        nearest = min(near, key=lambda it: gaps[it] * (1 if it is right else 1.5), default=None)
        if right and nearest is right and _may_be_a_choice(right, gaps[right]):
            return Printed(self._with_its_lines(right, box))
        if left and (nearest or self._is_clear_of_column(box)):
            return Printed(self._row_label(left, box))
        return Printed(self._column_head(box))

    def question_of(self, boxes: list[Extent]) -> str:
        """Of a group of ticks: the words before the first that are not its own, or over it."""
        first = min(boxes, key=lambda box: (round(box.top / _TOUCHING), box.left))
        left = self._beside(first, -1)
        if left and self.of_tick(first).label.endswith(left.text):
            left = self._beside(left, -1)
        over = left or self._nearest_over(first, _HEADING_A_COLUMN, slack=30)
        return over.text if over else ""

    def of_box(self, box: Extent) -> Printed:
        left, above, below = self._beside(box, -1), self._above(box), self._below(box)
        row = self._row_label(left, box) if left else ""
        if below and self._is_captioned(box):
            is_near = left and box.left - left.right < _BESIDE * left.size
            return Printed(f"{row} {below.text}" if is_near else below.text, (below.text, row))
        is_row_sure = left and (row.endswith(":") or box.left - left.right < _BESIDE * left.size)
        if above and not is_row_sure:
            return Printed(self._with_lines_above(above))
        if row:
            return Printed(row, (self._column_head(box),))
        before = next((it for it in self._boxes if _adjoins_on_left(it, box)), None)
        return Printed(self._column_head(box) or (self.of_box(before).label if before else ""))

    def _scraps_of(self, phrase: Line) -> Iterator[Scrap]:
        level = [it for it in self._boxes if it.top < phrase.centre_y < it.bottom]
        pieces: list[tuple[int, Word]] = []
        blanks = 0
        for word in phrase.words:
            if word.is_leader or not _FILLER.sub("", word.text).strip("._"):
                blanks += 1
            elif not word.shift:
                pieces.append((blanks + sum(it.left < word.left - 1 for it in level), word))
                blanks += word.text.endswith("___")
        for _place, group in groupby(pieces, lambda piece: piece[0]):
            words = [word for _place, word in group]
            inked = [it for word in words for it in word.letters if it.text != "_"]
            spelt = "".join(" " * word.follows_space + word.text for word in words)
            left, right = min(it.left for it in inked), max(it.right for it in inked)
            _left, top, _right, bottom = edges_around(words)
            yield Scrap(left, top, right, bottom, _FILLER.sub(" ", spelt).strip(), phrase.size)

    def _beside(self, box: Extent, way: int) -> Scrap | None:
        """The nearest on its row, to the left for -1, unless another box comes between."""

        def distance(other: Extent) -> float:
            return way * (other.centre_x - box.centre_x) - (other.width + box.width) / 2

        level = [
            it
            for it in self.scraps
            if distance(it) > -it.size and it is not box and it.shared_height(box) > 0.3 * it.size
        ]
        scrap = min(
            level, key=lambda it: distance(it) + 3 * abs(it.centre_y - box.centre_y), default=None
        )
        is_cut_off = scrap and any(
            it is not box and it.shared_height(box) > 2 and -2 < distance(it) < distance(scrap)
            for it in self._boxes
        )
        return None if is_cut_off else scrap

    def _row_label(self, left: Scrap, box: Extent) -> str:
        further = self._beside(left, -1) if len(left.text) <= _LONGEST_CODE else None
        if further and not left.text.endswith(":") and len(further.text) > _LONGEST_CODE:
            return f"{self._with_its_lines(further, box)} ({left.text})"
        return self._with_its_lines(left, box)

    def _with_its_lines(self, scrap: Scrap, box: Extent) -> str:
        lines = [
            it
            for it in self.scraps
            if it is scrap
            or (
                min(abs(it.left - scrap.left), abs(it.right - scrap.right)) < 1.5
                and abs(it.centre_y - scrap.centre_y) < 1.45 * scrap.size
                and it.shared_height(box) > 0
            )
        ]
        return " ".join(it.text for it in sorted(lines, key=lambda it: it.top))

    def _with_lines_above(self, scrap: Scrap) -> str:
        for it in self.scraps:
            is_just_over = 0.5 < (scrap.top - it.top) / scrap.size < 1.3
            if is_just_over and abs(it.left - scrap.left) < 1 and scrap.text[:1].islower():
                return f"{self._with_lines_above(it)} {scrap.text}"
        return scrap.text

    def _above(self, box: Extent) -> Scrap | None:
        """Just over it, or inside its top, and starting where it does."""
        near = [
            it
            for it in self.scraps
            if -_OVER * it.size < it.bottom - box.top < min(box.height / 2, 1.6 * it.size)
            and _is_aligned(it, box)
        ]
        return max(near, key=lambda it: (round(it.bottom), -it.left), default=None)

    def _below(self, box: Extent) -> Scrap | None:
        near = [
            it
            for it in self.scraps
            if -it.size / 2 < it.top - box.bottom < _OVER * it.size and _is_aligned(it, box)
        ]
        return min(near, key=lambda it: (round(it.top), it.left), default=None)

    def _is_captioned(self, box: Extent) -> bool:
        """Words between two boxes could label either. The ends of such a pile tell which."""
        top = bottom = box
        while (words := self._above(top)) and (
            upper := next((it for it in self._over(top) if self._below(it) is words), None)
        ):
            top = upper
        while (words := self._below(bottom)) and (
            lower := next((it for it in self._under(bottom) if self._above(it) is words), None)
        ):
            bottom = lower
        return not self._above(top) and bool(self._below(bottom))

    def _over(self, box: Extent) -> list[Extent]:
        return [it for it in self._boxes if 0 < box.top - it.centre_y < 60 and it.top < box.top]

    def _under(self, box: Extent) -> list[Extent]:
        return [it for it in self._boxes if 0 < it.centre_y - box.bottom < 60 and it.top > box.top]

    def _is_clear_of_column(self, box: Extent) -> bool:
        return not any(_adjoins_above(it, box) or _adjoins_above(box, it) for it in self._boxes)

    def _column_head(self, box: Extent) -> str:
        while upper := next((it for it in self._boxes if _adjoins_above(it, box)), None):
            box = upper
        head = self._nearest_over(box, _HEADING_A_COLUMN)
        return self._with_lines_above(head) if head else ""

    def _nearest_over(self, box: Extent, ems: float, slack: float = 0) -> Scrap | None:
        over = [
            it
            for it in self.scraps
            if 0 < box.top - it.centre_y < ems * it.size and it.shared_width(box) > -slack
        ]
        return max(over, key=lambda it: (round(it.bottom / 2), -it.left), default=None)


def _is_aligned(scrap: Scrap, box: Extent) -> bool:
    is_centred = abs(scrap.centre_x - box.centre_x) < 0.1 * box.width and scrap.width < box.width
    return is_centred or abs(scrap.left - box.left) < 8


def _adjoins_above(upper: Extent, box: Extent) -> bool:
    is_over = upper.top < box.top - 1 and box.top - upper.bottom < _TOUCHING
    return is_over and upper.shared_width(box) > 0.8 * max(upper.width, box.width)


def _adjoins_on_left(other: Extent, box: Extent) -> bool:
    is_before = other.left < box.left - 1 and box.left - other.right < 2 * _TOUCHING
    return is_before and other.shared_height(box) > box.height / 2


def _may_be_a_choice(scrap: Scrap, gap: float) -> bool:
    """A short code is a line's number, unless it hugs the tick, as in a scale from 1 to 5."""
    return len(scrap.text) > _LONGEST_CODE or scrap.text.isalpha() or gap < _HUGGING * scrap.size
