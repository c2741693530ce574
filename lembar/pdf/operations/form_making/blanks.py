"""Where a page leaves room to write: on lines, in boxes and in cells. Places are in its frame."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from lembar.pdf.operations.form_making.cells import cells_of
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.tables.rules import Rulings
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line

TYPED_BLANK = re.compile(r"_{3,}|[.·]{6,}|…{2,}[.…]*")
_SQUARES = "☐□▢❏❐❑❒◻⬜\uf06f\uf071\uf072\uf0a8"
_CIRCLES = "○◯❍⭘\uf06d\uf0a1"
# In points.
_SMALLEST_TICK, _LARGEST_TICK = 5.5, 22
_TALLEST_COMB_CELL = 1.5 * _LARGEST_TICK
_WIDEST_COMB_GAP = 4
_TOLERANCE = 2
"""Edges and widths that differ by less are the same, and so little overlap is none."""
_EDGE_CLEARANCE = 1.5
_LEAST_WIDTH, _LEAST_HEIGHT = 16, 8
_LINE_HEIGHT = 15
_TALLEST_SHADED_BOX = 8 * _LINE_HEIGHT
_HIGHEST_PROMPT, _PROMPT_OVERHANG = 2.4 * _LINE_HEIGHT, 5
_CAPTION_HEIGHT, _CAPTION_INSET, _TALLEST_SMALL_PRINT = 12, 6, 9.5
_GAP_AFTER_LABEL = 3
_DOUBLE_RULE_GAP = 3
_SHORTEST_LINE = 30
_LEAST_ROOM_AFTER_LABEL = 60
_FARTHEST_LABEL = 220
# In ems.
_LEADER_DOT_GAP, _PAGE_NUMBER_REACH = 0.5, 3
# Shares and counts.
_BOX_GLYPH_ASCENT, _BOX_GLYPH_DESCENT = 0.85, 0.15
"""Of the side of a typed check box, over and under the baseline."""
_MOST_OUT_OF_SQUARE = 0.25
_WIDEST_WRITING_LINE = 0.7
"""Of the page's width."""
_LEAST_SHARED_EDGE = 0.8
"""Of a cell's width, for a rule to be its border."""
_MOST_CAPTION_LINES, _MOST_CAPTION_WORDS = 2.6, 5
_FEWEST_IN_COMB = 3
_LIGHTEST_PAINT = 0.8
"""From black at 0 to white at 1. Nobody writes on anything darker."""
_MOST_RULES = 3000


@dataclass(slots=True, eq=False)
class Blank(Extent):
    shape: Literal["line", "box", "square", "circle"]
    cells: int = 0
    label: str = ""
    """What is printed in its own box."""


class BlankFinder:
    def __init__(self, text_page: TextPage) -> None:
        self._sheet, self._artwork = text_page, text_page.artwork
        self._rules = Rulings.drawn(text_page.artwork)
        self._words = [
            word
            for line in text_page.phrases
            for word in line.words
            if word.text.strip(f"_.·…{_SQUARES}{_CIRCLES}")
        ]
        self._cells = list(cells_of(self._rules)) if len(self._rules.level) < _MOST_RULES else []

    def blanks(self) -> list[Blank]:
        """Where two overlap, the surer one stays."""
        found: list[Blank] = []
        ways = self._typed, self._small, self._in_cells, self._on_lines, self._shaded
        for blank in (blank for way in ways for blank in way()):
            if not any(blank.is_near(other, -_TOLERANCE) for other in found):
                found.append(blank)
        return found

    def _typed(self) -> Iterator[Blank]:
        for line in self._sheet.phrases:
            letters = list(line.letters())
            for letter in letters:
                if letter.text in _SQUARES + _CIRCLES:
                    side, y = min(letter.right - letter.left, letter.size), letter.baseline
                    top, bottom = y - _BOX_GLYPH_ASCENT * side, y + _BOX_GLYPH_DESCENT * side
                    edges = letter.left, top, letter.left + side, bottom
                    yield Blank(*edges, "square" if letter.text in _SQUARES else "circle")
            for run in TYPED_BLANK.finditer("".join(it.text[0] for it in letters)):
                marks = letters[run.start() : run.end()]
                left, right = min(it.left for it in marks), max(it.right for it in marks)
                is_dotted = run[0][0] != "_"
                if right - left >= _LEAST_WIDTH and not (is_dotted and self._leads(line, marks)):
                    yield Blank(left, line.baseline - line.size, right, line.bottom, "line")

    def _leads(self, line: Line, dots: list[Letter]) -> bool:
        """Whether they are spaced, or lead to a figure, as in a table of contents."""
        reach = _PAGE_NUMBER_REACH * line.size
        end = Extent(dots[-1].right, line.top, dots[-1].right + reach, line.bottom)
        is_spaced = dots[-1].left - dots[-2].right > _LEADER_DOT_GAP * line.size
        following = [it for it in self._words if end.holds(it)]
        return is_spaced or any(re.fullmatch(r"\d+\w?|[ivx]+", it.text) for it in following)

    def _small(self) -> Iterator[Blank]:
        rows: list[list[Extent]] = []
        for cell in sorted(self._cells, key=lambda it: (round(it.top), it.left)):
            is_small = cell.width <= _LARGEST_TICK and cell.height <= _TALLEST_COMB_CELL
            if is_small and self._is_empty(cell):
                last = rows[-1][-1] if rows else None
                if last and _continues_row(last, cell):
                    rows[-1].append(cell)
                else:
                    rows.append([cell])
        for row in rows:
            is_even = all(abs(a.width - b.width) < _TOLERANCE for a, b in pairwise(row))
            if len(row) >= _FEWEST_IN_COMB or (len(row) > 1 and is_even):
                yield Blank(*around(row).edges, "box", len(row) if is_even else 0)
            else:
                yield from (Blank(*it.edges, "square") for it in row if _is_tick_sized(it))
        for ring in _outlines([it for it in self._artwork.shapes if it.width <= _LARGEST_TICK]):
            if _is_tick_sized(ring) and self._is_empty(ring) and self._has_words_after(ring):
                yield Blank(*ring.edges, "circle")

    def _in_cells(self) -> Iterator[Blank]:
        for cell in self._cells:
            if cell.width < _LEAST_WIDTH or cell.height < _LEAST_HEIGHT or self._is_taken(cell):
                continue
            left, top, right, bottom = cell.left + 1, cell.top + 1, cell.right - 1, cell.bottom - 1
            words = [it for it in self._words if cell.holds(it)]
            if not words:
                yield Blank(left, top, right, bottom, "box")
                continue
            printed, label = around(words), " ".join(it.text for it in words)
            word_height = words[0].height
            is_at_top = printed.top - cell.top < _CAPTION_INSET
            is_caption = is_at_top and printed.height < _MOST_CAPTION_LINES * word_height
            is_small = word_height < min(cell.height / 2, _TALLEST_SMALL_PRINT)
            if (
                is_caption
                and (is_small or label.endswith(":"))
                and bottom - printed.bottom >= _LEAST_HEIGHT
            ):
                if not self._has_text_below(cell, printed):
                    yield Blank(left, printed.bottom, right, bottom, "box", label=label)
            elif label.endswith(":") and right - printed.right >= _LEAST_ROOM_AFTER_LABEL:
                yield Blank(
                    printed.right + _GAP_AFTER_LABEL, top, right, bottom, "box", label=label
                )

    def _on_lines(self) -> Iterator[Blank]:
        page = self._sheet.frame.page
        for y, start, end in self._rules.level[:_MOST_RULES]:
            room = Extent(start, y - _LINE_HEIGHT, end, y)
            if room.width < _SHORTEST_LINE or any(_bounds(y, room, it) for it in self._cells):
                continue
            above = [it for it in (*self._words, *self._rules_over(room)) if it.is_near(room, -1)]
            room.top = max([room.top, *(it.bottom for it in above)])
            # A line across the page parts its sections, unless something asks for an answer.
            is_labelled = room.width < _WIDEST_WRITING_LINE * page.width and self._has_caption(room)
            is_free = room.height >= _LEAST_HEIGHT and self._is_empty(room)
            if is_free and (is_labelled or self._has_prompt_above(room)):
                yield Blank(*room.edges, "line", self._teeth_on(room))

    def _teeth_on(self, room: Extent) -> int:
        """The cells of a comb, whose short strokes stand on the line."""
        strokes = self._rules.within(room).upright
        teeth = [stroke.place for stroke in strokes if stroke.end > room.bottom - _TOLERANCE]
        steps = [right - left for left, right in pairwise(teeth)]
        is_comb = len(steps) >= _FEWEST_IN_COMB and max(steps) - min(steps) < _TOLERANCE
        return round(room.width / steps[0]) if is_comb else 0

    def _shaded(self) -> Iterator[Blank]:
        """Boxes without an outline: pale ones on paper, and white ones on a tint."""
        fills = self._artwork.fills[:_MOST_RULES]
        for at, fill in enumerate(fills):
            is_sized = (
                fill.width >= _SHORTEST_LINE and _LEAST_HEIGHT <= fill.height < _TALLEST_SHADED_BOX
            )
            if is_sized and self._is_empty(fill):
                under = next((it for it in reversed(fills[:at]) if it.encloses(fill, 0.5)), None)
                stands_out = under.colour != fill.colour if under else not fill.is_white
                if stands_out and (self._has_caption(fill) or self._has_prompt_above(fill)):
                    yield Blank(*fill.edges, "box")

    def _rules_over(self, room: Extent) -> Iterator[Extent]:
        for y, start, end in self._rules.level:
            if room.top < y < room.bottom - _DOUBLE_RULE_GAP:
                yield Extent(start, y, end, y)

    def _has_caption(self, room: Extent) -> bool:
        """Words just before it on its line, or a few just under it."""
        before = Extent(
            room.left - _FARTHEST_LABEL, room.bottom - _CAPTION_HEIGHT, room.left, room.bottom
        )
        under = Extent(room.left, room.bottom, room.right, room.bottom + _CAPTION_HEIGHT)
        below = [it for it in self._words if under.holds(it)]
        is_brief = 0 < len(below) <= _MOST_CAPTION_WORDS and not below[0].text[0].isdigit()
        is_caption = (
            is_brief and around(below).width < room.width and not self._has_text_below(under, under)
        )
        return is_caption or any(before.holds(it) for it in self._words)

    def _has_prompt_above(self, room: Extent) -> bool:
        """A question, or another line to write on."""
        left, right = room.left - _PROMPT_OVERHANG, room.right + _PROMPT_OVERHANG
        above = Extent(left, room.bottom - _HIGHEST_PROMPT, right, room.top)
        words = [it for it in self._words if above.holds(it)]
        lines = [
            it
            for it in self._rules.within(above, 0).level
            if it.place < room.bottom - _LEAST_HEIGHT
        ]
        if lines:
            line = lines[-1]
            ends_alike = abs(line.end - room.right) < _TOLERANCE
            is_twin = ends_alike and line.start >= room.left - _TOLERANCE
            return is_twin and all(word.right <= line.start + 1 for word in words)
        last = max(words, key=lambda it: (round(it.bottom), it.right), default=None)
        return last is not None and last.text.endswith((":", "?"))

    def _has_text_below(self, box: Extent, printed: Extent) -> bool:
        under = Extent(box.left, printed.bottom, box.right, printed.bottom + _LEAST_HEIGHT)
        return any(under.holds(it) for it in self._words)

    def _has_words_after(self, ring: Extent) -> bool:
        after = Extent(ring.right, ring.top, ring.right + ring.width, ring.bottom)
        return any(after.is_near(it, 0) for it in self._words)

    def _is_empty(self, box: Extent) -> bool:
        has_words = any(word.is_near(box, -_EDGE_CLEARANCE) for word in self._words)
        return not (has_words or self._is_painted(box))

    def _is_taken(self, cell: Extent) -> bool:
        """By paint, a drawing or smaller cells."""
        inner = (it for it in (*self._cells, *self._artwork.shapes) if it is not cell)
        return self._is_painted(cell) or any(cell.encloses(it, -0.5) for it in inner)

    def _is_painted(self, box: Extent) -> bool:
        topmost_first = reversed(self._artwork.fills)
        fill = next((fill for fill in topmost_first if fill.encloses(box, _EDGE_CLEARANCE)), None)
        is_dark = fill is not None and sum(fill.colour) / 3 < _LIGHTEST_PAINT
        pictures = () if self._sheet.is_scan else self._artwork.pictures
        return is_dark or any(picture.is_near(box, -_TOLERANCE) for picture in pictures)


def _continues_row(last: Extent, cell: Extent) -> bool:
    return abs(last.top - cell.top) < 1 and cell.left - last.right < _WIDEST_COMB_GAP


def _is_tick_sized(box: Extent) -> bool:
    is_square = abs(box.width - box.height) < _MOST_OUT_OF_SQUARE * box.width
    return is_square and _SMALLEST_TICK <= box.width <= _LARGEST_TICK


def _bounds(y: float, room: Extent, cell: Extent) -> bool:
    return (
        min(abs(cell.top - y), abs(cell.bottom - y)) < _TOLERANCE
        and cell.shared_width(room) > _LEAST_SHARED_EDGE * cell.width
    )


def _outlines(arcs: list[Extent]) -> Iterator[Extent]:
    """A stroked circle is four arcs in a row, each a quarter of its box."""
    for at in range(len(arcs) - 3):
        four = arcs[at : at + 4]
        ring = around(four)
        is_quartered = all(
            abs(2 * it.width - ring.width) + abs(2 * it.height - ring.height) < 1 for it in four
        )
        if is_quartered and len({(round(it.left), round(it.top)) for it in four}) == 4:
            yield ring
