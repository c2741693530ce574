"""Letters gathered into phrases, which end at any gap wider than a space.

Whether such a gap parts columns, cells or only words is for the later steps to say.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.glyph_columns import Indices
from lembar.pdf.reading.letter_table import LetterTable
from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.overlaps import is_mark, merged
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.word_breaks import lines_of
from lembar.pdf.reading.words import Line

_BAND = 8.0
"""In points. Open phrases are filed by bands of this height."""
_MOST_BANDS = 12
_OPEN_IN_A_BAND = 3
_ROUNDING = 0.01
"""In points."""


class _Places(NamedTuple):
    """Arrays, for which the rules of neighbours below hold as they do for a letter's numbers."""

    left: Any
    right: Any
    baseline: Any
    size: Any


@dataclass(slots=True, eq=False)
class _Strip:
    """Letters that follow one another on a line. Most lines are drawn as just one."""

    pieces: list[Indices]
    """Its rows of the table."""
    left: float
    baseline: float
    size: float
    """These three are those of its first letter."""
    right: float
    last_baseline: float
    highest: float
    lowest: float
    """Of its baselines."""
    largest: float

    @property
    def rows(self) -> Indices:
        if len(self.pieces) > 1:
            self.pieces = [np.concatenate(self.pieces)]
        return self.pieces[0]


def phrases_of(table: LetterTable) -> list[Line]:
    """Whatever the order of drawing."""
    if not len(table.rows):
        return []
    with np.errstate(all="ignore"):
        return lines_of(table, [it.rows for it in _joined(table, _strips(table))])


def _strips(table: LetterTable) -> list[_Strip]:
    """Of letters that are drawn one after another."""
    rows = table.rows
    left, right, baseline, size = columns = [
        it[rows] for it in (table.left, table.right, table.baseline, table.size)
    ]
    gap = left[1:] - right[:-1] + LAYOUT.plain_kern
    is_plain = (baseline[1:] == baseline[:-1]) & (size[1:] == size[:-1])
    others = (~(is_plain & (gap >= 0) & (gap < size[1:] / 2))).nonzero()[0]
    follows = _follows(
        _Places(*[it[others] for it in columns]),
        _Places(*[it[others + 1] for it in columns]),
        np.array(list(map(_widest_space, table.text_runs)))[table.run[rows[others]]],
        table.is_invisible[rows[others + 1]],
    )
    limits = np.concatenate(([0], others[~follows] + 1, [len(rows)]))
    first, last = limits[:-1], limits[1:] - 1
    return list(
        map(
            _Strip,
            [[rows[start:stop]] for start, stop in pairwise(limits.tolist())],
            # Lines that begin together keep the order drawn, whatever the errors of rounding.
            *[it[first].tolist() for it in (left.round(6), baseline, size)],
            *[it[last].tolist() for it in (right, baseline)],
            np.minimum.reduceat(baseline, first).tolist(),
            *[np.maximum.reduceat(it, first).tolist() for it in (baseline, size)],
        )
    )


def _joined(table: LetterTable, strips: list[_Strip]) -> list[_Strip]:
    """From the left, each strip goes on the nearest phrase that takes it, or begins one."""
    phrases: list[_Strip] = []
    by_band: dict[float, list[_Strip]] = defaultdict(list)
    most_rise = max(LAYOUT.mark_max_rise, LAYOUT.superscript_max_rise)
    for strip in sorted(strips, key=attrgetter("left")):
        left, baseline, size = strip.left, strip.baseline, strip.size
        band, reach = int(baseline // _BAND), min(int(size / _BAND) + 1, _MOST_BANDS)
        nearby: list[tuple[float, int, _Strip]] = []
        for at in range(band - reach, band + reach + 1):
            for it in by_band[at][-_OPEN_IN_A_BAND:]:
                em = it.largest if it.largest > size else size
                rise = most_rise * em
                if left - it.right <= em and it.highest - rise <= baseline <= it.lowest + rise:
                    nearby.append((abs(it.last_baseline - baseline), len(nearby), it))
        for _distance, _number, phrase in sorted(nearby):
            if _takes(table, phrase, strip):
                break
        else:
            phrases.append(phrase := strip)
        filed = by_band[phrase.last_baseline // _BAND]
        if not filed or filed[-1] is not phrase:
            filed.append(phrase)
    return phrases


def _follows(
    last: Letter | _Places, letter: Letter | _Places, widest_space: Any, is_invisible: Any
) -> Any:
    gap, size = letter.left - last.right, _larger(letter.size, last.size)
    overlap = -gap - _ROUNDING
    is_kerned = (overlap <= LAYOUT.kern_max * size) & (
        overlap <= LAYOUT.kern_max_width_share * (last.right - last.left)
    )
    is_recognised = is_invisible & (letter.left > last.left) & (-gap <= size)
    return (is_kerned | is_recognised) & (gap <= widest_space * size) & _share_a_line(last, letter)


def _widest_space(text_run: TextRun) -> float:
    is_wide = text_run.is_invisible or text_run.typeface.generic_family == "mono"
    return LAYOUT.monospaced_space_max if is_wide else LAYOUT.space_max_width


def _share_a_line(one: Letter | _Places, other: Letter | _Places) -> Any:
    large = _larger(one.size, other.size)
    ratio = (one.size + other.size - large) / large
    # Of the smaller one.
    rise = (other.baseline - one.baseline) / large * (2 * (one.size < other.size) - 1)
    least, most = LAYOUT.script_size_range
    is_script = (ratio > least) & (ratio <= most)
    return (
        ((ratio > most) & (abs(rise) <= LAYOUT.baseline_tolerance))
        | (is_script & (rise >= -LAYOUT.subscript_max_drop) & (rise <= LAYOUT.superscript_max_rise))
        | ((ratio > LAYOUT.small_capital_min_size) & (abs(rise) < LAYOUT.exact_baseline_tolerance))
    )


def _larger(one: Any, other: Any) -> Any:
    """Of numbers or of arrays. On numbers, numpy's `maximum` takes ten times as long."""
    return one * (one >= other) + other * (one < other)


def _takes(table: LetterTable, phrase: _Strip, strip: _Strip) -> bool:
    """Adds the strip to the phrase, if it belongs there."""
    last, first = table[phrase.pieces[-1].item(-1)], table[strip.rows.item(0)]
    if _follows(last, first, _widest_space(last.text_run), first.text_run.is_invisible):
        phrase.pieces += strip.pieces
    elif first.left > last.right or not _overprint(table, phrase, strip):
        return False
    last = table[phrase.pieces[-1].item(-1)]
    phrase.right, phrase.last_baseline = last.right, last.baseline
    phrase.highest = min(phrase.highest, strip.highest)
    phrase.lowest = max(phrase.lowest, strip.lowest)
    phrase.largest = max(phrase.largest, strip.largest)
    return True


def _overprint(table: LetterTable, phrase: _Strip, strip: _Strip) -> bool:
    """Merges in a strip that begins inside the phrase, unless their letters collide."""
    own, added = phrase.rows.tolist(), strip.rows.tolist()
    first, left_of = table[added[0]], table.left.item
    rows = (it for it in reversed(own) if left_of(it) <= first.left + _ROUNDING)
    under = table[next(rows, own[-1])]
    is_near = abs(first.baseline - under.baseline) < under.size * LAYOUT.mark_max_rise
    if not ((is_near and is_mark(first)) or _share_a_line(under, first)):
        return False
    if not (both := merged(table.letters(own), table.letters(added))):
        return False
    phrase.pieces = [np.array([it.row for it in both], np.intp)]
    for letter in both:
        if letter.also:
            table.store(letter)
    return True
