"""Running headers and footers: the rows at a page's edge that its neighbours repeat exactly, apart
from a number that follows the page's own.

A line beside the page's number, or one that the file marks as furniture, belongs to the margin even
if it is not repeated. So a writer may leave out only what it has itself seen on the page before.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.page_numbers import (
    Numeral,
    is_page_number,
    labels_a_number,
    numerals_in,
    without_numbers,
)
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word, usual_size

_SUM = re.compile(
    r"(?:[$€£¥₹]|\bRp\.?) ?\d|\d ?€|\b(?:total\w*|subtotal|amount|balance|jumlah|saldo|summe"
    r"|betrag|montant|importe|importo|totaal)\b\D{0,20}\d+[.,]\d",
    re.IGNORECASE,
)


@dataclass(eq=False)
class _OuterRow:
    lines: Row
    above: str
    is_apart: bool
    """White space parts it from the next row inwards."""
    is_in_step: bool
    """It is set as the next rows are: it is a row of their table, or a line of their text."""

    @cached_property
    def numerals(self) -> dict[Line, list[Numeral]]:
        found = list(numerals_in(self.lines, self.above))
        return {line: [it for it in found if it.line is line] for line in self.lines}

    @cached_property
    def wordings(self) -> dict[Line, str]:
        return {line: "".join(without_numbers(line.text).split()) for line in self.lines}

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def may_be_innermost(self) -> bool:
        is_telling = all(
            len(it.text) >= LAYOUT.shortest_close_running_text or is_page_number(it.text)
            for it in self.lines
        )
        return not self.is_in_step and (self.is_apart or (is_telling and len(self.lines) < 3))


@dataclass(eq=False)
class Edge:
    """The top or the bottom of a page."""

    rows: list[_OuterRow]
    """Outermost first."""
    index: int = 0
    offsets: frozenset[int] = frozenset()
    """By how much what may be the page's number, at either edge, exceeds its index."""

    @classmethod
    def both(cls, lines: list[Line], page: Extent) -> tuple["Edge", "Edge"]:
        height, size = page.height, usual_size(lines)
        largest = max(LAYOUT.largest_running_text * size, LAYOUT.largest_running_points)
        upper = rows_of([it for it in lines if it.top + it.bottom < height])
        lower = rows_of([it for it in lines if it.top + it.bottom > height])
        return cls._of(upper, page, largest, True), cls._of(lower[::-1], page, largest, False)

    @classmethod
    def _of(cls, rows: list[Row], page: Extent, largest: float, at_top: bool) -> "Edge":
        def depth(line: Line) -> float:
            return (line.centre_y if at_top else page.height - line.centre_y) / page.height

        outer = []
        for at, row in enumerate(rows[: LAYOUT.most_running_rows]):
            is_number = len(row) == 1 and is_page_number(row[0].text)
            inner = rows[at + 1 : at + 3]
            gap = -row[0].shared_height(inner[0][0]) if inner else page.height
            deepest = LAYOUT.margin_depth
            if is_number and not at_top:
                deepest = LAYOUT.deepest_page_number
            elif not at and inner and gap > LAYOUT.wide_margin_gap * row[0].size:
                deepest = LAYOUT.wide_margin_depth
            if depth(row[0]) > deepest:
                break
            if not (is_number or _is_artifact(row)) and max(it.size for it in row) > largest:
                break
            is_apart = (
                gap
                > (LAYOUT.page_number_gap if is_number else LAYOUT.running_text_gap) * row[0].size
            )
            above = _words_above(row[0], rows[max(at - 1, 0) : at + 2])
            is_in_step = _is_in_step(row, inner)
            outer.append(_OuterRow(row, above, is_apart or _is_artifact(row), is_in_step))
        return cls(outer)

    def running(self, neighbours: Iterable["Edge"]) -> list[Line]:
        others, count = list(neighbours), 0
        for at, row in enumerate(self.rows):
            if len(row.text) <= LAYOUT.longest_sum and _SUM.search(row.text):
                break
            numbers = self._page_numbers(row, others)
            own = [
                line
                for line in row.lines
                if self._following(row, line, others) is None
                and not (is_page_number(line.text) and any(it.line is line for it in numbers))
            ]
            is_furniture = _is_artifact(row.lines) or (
                len(row.lines) <= 3 and any(it.stands_apart or not it.after for it in numbers)
            )
            if own and not (is_furniture and row.is_apart and self._are_titles(row, own, others)):
                break
            count = at + 1 if row.may_be_innermost else count
        return [line for row in self.rows[:count] for line in row.lines]

    def counters(
        self, neighbours: Sequence["Edge"], running: set[Word]
    ) -> Iterator[tuple[Numeral, bool]]:
        """The numbers that follow the page's, each with whether it surely is that."""
        for row in self.rows:
            if not any(it.words[0] in running for it in row.lines):
                continue
            sure = self._page_numbers(row, neighbours)
            yield from ((it, True) for it in sure)
            for line in row.lines:
                following = self._following(row, line, neighbours) or ()
                yield from ((it, False) for it in following if it not in sure)

    def candidates(self) -> Iterator[Numeral]:
        numerals = (it for row in self.rows for some in row.numerals.values() for it in some)
        return (it for it in numerals if it.looks_like_a_page_number(self.index))

    def _page_numbers(self, row: _OuterRow, others: Sequence["Edge"]) -> list[Numeral]:
        """Those that say so, that go on from a neighbour's, or that could be nothing else."""
        offsets = {offset for other in others for offset in other.offsets}
        expected = ("1", str(self.index + 1)) if is_page_number(row.text) else ()
        return [
            it
            for line, numerals in row.numerals.items()
            for it in numerals
            if it.is_named_a_page
            or (
                it.looks_like_a_page_number(self.index)
                and (
                    it.value - self.index in offsets or (it is numerals[0] and it.text in expected)
                )
            )
            or (it.text == line.text and it.may_count and it.value - self.index in offsets)
        ]

    def _following(
        self, row: _OuterRow, line: Line, others: Sequence["Edge"]
    ) -> list[Numeral] | None:
        """The numbers by which it differs from its repeats. None if nothing repeats it."""
        found: list[Numeral] | None = None
        contradicted: set[bool] = set()
        for other in sorted(others, key=lambda it: abs(it.index - self.index)):
            distance = self.index - other.index
            # Facing pages differ, but not as two payslips with a third between them do.
            if (distance > 0) in contradicted:
                continue
            for theirs, twin in other._level_with(line):
                if row.wordings[line] == theirs.wordings[twin]:
                    rising = _rising(row.numerals[line], theirs.numerals[twin], distance)
                    if rising is not None:
                        found = found or rising
                        break
            else:
                if other._has_look_alike(row, line):
                    contradicted.add(distance > 0)
        return found

    def _are_titles(self, row: _OuterRow, own: list[Line], others: Sequence["Edge"]) -> bool:
        """As a chapter's is, and not facts such as an invoice's number."""
        return not labels_a_number(row.text) and not any(
            other._has_look_alike(row, line) for line in own for other in others
        )

    def _has_look_alike(self, row: _OuterRow, line: Line) -> bool:
        label, colon, _value = line.text.partition(":")
        return any(
            row.wordings[line] == theirs.wordings[twin]
            or (colon and twin.text.startswith(label + colon))
            for theirs, twin in self._level_with(line)
        )

    def _level_with(self, line: Line) -> Iterator[tuple[_OuterRow, Line]]:
        for row in self.rows:
            for twin in row.lines:
                if abs(twin.baseline - line.baseline) <= LAYOUT.same_running_height:
                    yield row, twin


def place_edges(edges: Sequence[Edge], index: int) -> None:
    """Tells a page's two edges which page it is."""
    for edge in edges:
        edge.index = index
    offsets = frozenset(it.value - index for edge in edges for it in edge.candidates())
    for edge in edges:
        edge.offsets = offsets


def number_page(
    page: PageLayout, edges: Sequence[Edge], neighbours: Sequence[Sequence[Edge]]
) -> None:
    """Of two counts, as in a merged file that was numbered again, the first is the page's own."""
    running = {word for it in (*page.header, *page.footer) for at in it.lines for word in at.words}
    for side, edge in enumerate(edges):
        for numeral, is_sure in edge.counters([it[side] for it in neighbours], running):
            if numeral.word in running:
                is_own = is_sure and page.number in (None, numeral.value)
                (page.numbers if is_own else page.counters).append(numeral)


def is_in_margin(extent: Extent, page: Extent) -> bool:
    return (
        extent.bottom < LAYOUT.margin_depth * page.height
        or extent.top > (1 - LAYOUT.margin_depth) * page.height
    )


def _rising(own: list[Numeral], theirs: list[Numeral], distance: int) -> list[Numeral] | None:
    """Those that are higher by the distance between the pages. None if any differs otherwise."""
    if len(own) != len(theirs):
        return None
    pairs = [(a, b) for a, b in zip(own, theirs, strict=True) if a.text != b.text]
    if all(a.value - b.value == distance and a.may_count for a, b in pairs):
        return [a for a, _b in pairs]
    return None


def _is_artifact(lines: list[Line]) -> bool:
    return len(lines) <= 4 and all(it.words[0].text_run.marking.is_artifact for it in lines)


def _words_above(line: Line, rows: list[Row]) -> str:
    return " ".join(
        it.text
        for row in rows
        for it in row
        if it.shared_width(line) > 0
        and 0 < line.baseline - it.baseline < LAYOUT.label_pitch * line.size
    )


def _is_in_step(row: Row, inner: list[Row]) -> bool:
    """A table's rows and a form letter's lines stand at the same place on every page, too."""
    if not inner:
        return False
    near, size = inner[0], row[0].size
    overlapping = sum(any(it.shared_width(other) > 0 for other in near) for it in row)
    if min(overlapping, len(near)) >= 3:
        return any(len(it.text) < LAYOUT.shortest_column_line for it in near)
    leading = abs(near[0].baseline - row[0].baseline)
    if len(inner) < 2 or leading > LAYOUT.widest_row_pitch * size:
        return False
    aligned = sum(any(_are_aligned(it, other, LAYOUT.same_margin) for other in near) for it in row)
    if aligned == len(row) == len(near) == len(inner[1]) == 2:
        return True
    return (
        abs(near[0].size - size) < LAYOUT.same_row_size * size
        and leading < (1 + LAYOUT.same_row_pitch) * abs(inner[1][0].baseline - near[0].baseline)
        and all(any(it.shared_width(other) > -size for other in near + inner[1]) for it in row)
        and any(_are_aligned(it, other, LAYOUT.deepest_body_indent) for it in row for other in near)
        and (aligned > 0 or not is_page_number(row[0].text))
    )


def _are_aligned(one: Line, other: Line, indent: float) -> bool:
    left, right = abs(one.left - other.left), abs(one.right - other.right)
    return left < indent * one.size or right < LAYOUT.same_margin * one.size
