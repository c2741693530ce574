"""Checks, by counting, that every glyph of a frame that shows is in a word."""

import numpy as np

from lembar.pdf.reading.letter_table import LetterTable
from lembar.pdf.reading.word_breaks import lines_of
from lembar.pdf.reading.words import Line


def dropped_phrases(table: LetterTable, phrases: list[Line]) -> list[Line]:
    """Of the glyphs that the phrases lack, as drawn. An accent or a copy counts with its letter."""
    in_words = sum([word.glyph_count for line in phrases for word in line.words])
    if in_words == len(table.rows):
        return []
    merged = [part.row for letter in table.values() for it in letter.also for part in it.parts()]
    due = np.setdiff1d(table.rows, merged)
    if in_words >= len(due):
        return []
    rows = np.setdiff1d(due, [letter.row for line in phrases for letter in line.letters()])
    is_apart = (np.diff(rows) > 1) | (abs(np.diff(table.baseline[rows])) > table.size[rows[1:]] / 2)
    return lines_of(table, np.split(rows, is_apart.nonzero()[0] + 1))
