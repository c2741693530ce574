"""Cuts all the phrases of a frame into words at once."""

import re
from itertools import pairwise, repeat

import numpy as np

from lembar.pdf.reading.bidi import in_logical_order
from lembar.pdf.reading.glyph_columns import Flags, Indices, Numbers
from lembar.pdf.reading.letter_table import LetterTable
from lembar.pdf.reading.letters import ASCENT, DESCENT
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import RIGHT_TO_LEFT, is_unspaced
from lembar.pdf.reading.words import Line, Word, is_right_to_left

_LEADER = re.compile(r"[.·][.·]{3,}|……+")
_LENGTH_WEIGHT = 0.1
"""The power of a word's length by which it counts for its line's size: little but a tie-break."""


def lines_of(table: LetterTable, phrases: list[Indices]) -> list[Line]:
    """Each phrase is its rows of the table, from left to right."""
    rows = np.concatenate(phrases)
    limits = np.array([0, *map(len, phrases)]).cumsum()
    firsts = limits[:-1]
    text = _spelt(table.texts, table.text[rows])
    follows_space, is_shifted = _breaks(table, rows)
    follows_space[firsts], is_shifted[firsts] = True, False
    begins_word = follows_space | is_shifted
    is_dot = np.zeros(len(rows), bool)
    if "...." in text or (not text.isascii() and _LEADER.search(text)):
        is_dot = _leaders(table, rows, limits, begins_word, follows_space)
    starts = begins_word.nonzero()[0]
    words = _words(table, rows, starts, text, follows_space)
    for at in is_dot[starts].nonzero()[0].tolist():
        words[at].is_leader = True
    lines = [words[start:stop] for start, stop in pairwise(starts.searchsorted(limits).tolist())]
    for at in np.logical_or.reduceat(is_shifted, firsts).nonzero()[0].tolist():
        _mark_shifted(lines[at])
    if RIGHT_TO_LEFT.search("".join(table.texts)):
        lines = list(map(_in_reading_order, lines))
    return list(map(Line.of, lines))


def _spelt(texts: list[str], indices: Indices) -> str:
    return "".join(np.array(texts, object)[indices].tolist())


def _breaks(table: LetterTable, rows: Indices) -> tuple[Flags, Flags]:
    """Whether each letter stands apart from the one before it, and whether higher or lower."""
    before = np.concatenate((rows[:1], rows[:-1]))
    size, size_before = table.size[rows], table.size[before]
    gap = (table.left[rows] - table.right[before]) / np.maximum(size, size_before)
    is_apart = gap > LAYOUT.word_gap
    if is_unspaced("".join(table.texts)):
        unspaced = np.array(list(map(is_unspaced, table.texts)))[table.text]
        is_apart = np.where(unspaced[rows] & unspaced[before], gap > LAYOUT.unspaced_gap, is_apart)
    # Some programs kern with a space that they squeeze to nothing.
    is_real_space = gap > LAYOUT.space_min_width
    is_real_space |= table.is_invisible[rows] & (table.run[rows] >= table.run[before])
    step = abs(table.baseline[rows] - table.baseline[before])
    is_shifted = (size != size_before) & (step > LAYOUT.subscript_min_drop * size)
    return np.where(table.follows_space[rows], is_real_space, is_apart), is_shifted


def _leaders(
    table: LetterTable, rows: Indices, limits: Indices, begins_word: Flags, follows_space: Flags
) -> Flags:
    """Makes each leader one word, however its dots are spaced. Gives which letters are in one."""
    initials = _spelt([it[:1] for it in table.texts], table.text[rows])
    is_dot = np.zeros(len(rows), bool)
    for first, stop in pairwise(limits.tolist()):
        for found in _LEADER.finditer(initials, first, stop):
            if RIGHT_TO_LEFT.search(initials, first, stop):
                break
            start, end = found.span()
            is_dot[start:end], begins_word[start:end] = True, False
            for edge in (start, end) if end < stop else (start,):
                follows_space[edge] |= edge == start or not begins_word[edge]
                begins_word[edge] = True
    return is_dot


def _words(
    table: LetterTable, rows: Indices, starts: Indices, text: str, follows_space: Flags
) -> list[Word]:
    stops = np.concatenate((starts[1:], [len(rows)]))
    first, last = rows[starts], rows[stops - 1]
    ends = np.array(list(map(len, table.texts)))[table.text[rows]].cumsum()[stops - 1].tolist()
    size, baseline = table.size[last], table.baseline[last]
    heights = baseline - ASCENT * size, baseline + DESCENT * size
    top, bottom, *levels = _shared(
        *heights, table.size[first], table.baseline[first], size, baseline
    )
    return list(
        map(
            Word,
            table.left[first].tolist(),
            top,
            np.maximum(table.right[first], table.right[last]).tolist(),
            bottom,
            [text[start:end] for start, end in pairwise([0, *ends])],
            follows_space[starts].tolist(),
            map(table.text_runs.__getitem__, table.run[first].tolist()),
            *levels[:2],
            map(table.text_runs.__getitem__, table.run[last].tolist()),
            *levels[2:],
            (stops - starts).tolist(),
            repeat(table),
            repeat(rows),
            starts.tolist(),
        )
    )


def _shared(*columns: Numbers) -> list[list[float]]:
    """As lists in which equal rows that follow one another are the same objects, not new ones."""
    numbers = np.array(columns)
    is_new = np.ones(numbers.shape[1], bool)
    is_new[1:] = (numbers[:, 1:] != numbers[:, :-1]).any(axis=0)
    lists: list[list[float]] = numbers[:, is_new].astype(object)[:, is_new.cumsum() - 1].tolist()
    return lists


def _in_reading_order(words: list[Word]) -> list[Word]:
    text = "".join([word.text for word in words])
    return in_logical_order(words, is_right_to_left(text)) if RIGHT_TO_LEFT.search(text) else words


def _mark_shifted(words: list[Word]) -> None:
    """Each is held against its nearest neighbour of full size, as the line may be tilted."""
    size = max(words, key=lambda word: word.size * word.glyph_count**_LENGTH_WEIGHT).size
    largest_script = LAYOUT.script_max_size * size
    full = [word for word in words if word.size > largest_script]
    for word in words:
        if word.size <= largest_script and not word.is_leader:
            rise = (max(full, key=word.shared_width).baseline - word.baseline) / size
            word.shift = (rise > LAYOUT.superscript_min_rise) - (-rise > LAYOUT.subscript_min_drop)
