"""Cuts phrases into the entries of single cells, at rules, tags and dividers."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.dividers import columns_of
from lembar.pdf.reading.tables.entries import entries_of, is_numeric, split
from lembar.pdf.reading.tables.rules import Rulings, between
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line, Word


def rows_of_entries(lines: list[Line], rules: Rulings, tags: PageTags) -> list[Row]:
    pieces = [piece for line in lines for piece in _parted_by_rules(line, rules, tags)]
    rows = [entries for row in rows_of(pieces) if (entries := _entries(row, rules))]
    return rows if rules.upright else _parted_under_headings(rows)


def parted_by_dividers(rows: list[Row], dividers: list[float], drawn: list[float]) -> list[Row]:
    return [[it for line in row for it in _parted(line, dividers, drawn)] for row in rows]


def _parted_under_headings(rows: list[Row]) -> list[Row]:
    """Columns that stand only a space apart show in their headings: in row after row, a word
    begins just under the one, or ends just under the other.
    """
    top = rows[: LAYOUT.header_max_lines]
    heading = max(top, key=len, default=[])
    body = range(top.index(heading) + 1 if top else 0, len(rows))
    for left, right in pairwise(heading):
        across = [
            (at, line)
            for at in body
            for line in rows[at]
            if line.left < left.right and line.right > right.left
        ]
        if len(across) < LAYOUT.tight_column_min_rows or is_numeric(left) or is_numeric(right):
            continue
        for edge in (_Edge(right.left, is_start=True), _Edge(left.right, is_start=False)):
            cuts = [(at, line, split(line, edge.parts)) for at, line in across]
            if sum(len(it) == 2 for *_row, it in cuts) >= LAYOUT.tight_column_min_share * len(cuts):
                for at, line, pieces in cuts:
                    place = rows[at].index(line)
                    rows[at][place : place + 1] = pieces
                break
    return rows


class _Edge(NamedTuple):
    x: float
    is_start: bool

    def parts(self, left: Word, right: Word) -> bool:
        is_scanned = left.text_run.is_invisible
        slack = LAYOUT.scanned_edge_slack if is_scanned else LAYOUT.typed_edge_slack
        return abs((right.left if self.is_start else left.right) - self.x) <= slack


def _entries(row: Row, rules: Rulings) -> Row:
    """No rule runs through one."""
    y = row[0].centre_y

    def are_parted(left: Line, right: Line) -> bool:
        walls = between(rules.upright, left.centre_x, right.centre_x)
        return any(it.start <= y <= it.end for it in walls)

    return entries_of(row, are_parted)


def _parted_by_rules(line: Line, rules: Rulings, tags: PageTags) -> list[Line]:
    if len(line.words) == 1:
        return [line]
    y, graze = line.centre_y, LAYOUT.entry_graze
    crossing = between(rules.upright, line.left, line.right)
    walls = [x for x, top, bottom in crossing if top <= y <= bottom]

    def parts_at(left: Word, right: Word) -> bool:
        if tags and (one := tags.of_word(left)) and (other := tags.of_word(right)):
            return one.cell != other.cell
        is_wide = right.left - left.right > LAYOUT.number_max_space * line.size and is_proportional
        if is_wide and is_numeric(left) and is_numeric(right) and not rules.upright:
            return True
        return any(left.right - graze <= x <= right.left + graze for x in walls)

    is_proportional = line.words[0].text_run.typeface.generic_family != "mono"
    return split(line, parts_at)


def _parted(line: Line, dividers: list[float], drawn: list[float]) -> list[Line]:
    """Long numbers in narrow columns stand no farther apart than words. The dividers that the
    person has `drawn` part any words.
    """
    if len(line.words) == 1 or len(columns_of(line, dividers)) == 1:
        return [line]

    def parts_at(left: Word, right: Word) -> bool:
        if bisect_left(dividers, left.centre_x) == bisect_left(dividers, right.centre_x):
            return False
        are_numbers = is_numeric(left) and is_numeric(right)
        is_drawn = bisect_left(drawn, left.centre_x) != bisect_left(drawn, right.centre_x)
        return (
            is_drawn or are_numbers or right.left - left.right > LAYOUT.entry_max_space * line.size
        )

    return split(line, parts_at)
