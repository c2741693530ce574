"""Checks Tesseract's lines against the ink. It joins cells that do not share a baseline.

Sizes are in pixels, and the page is black on white.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lembar.pdf.document.geometry import union
from lembar.pdf.graphics.pixels.arrays import Pixels
from lembar.pdf.operations.ocr.lettering import baseline_at, row_size
from lembar.pdf.operations.ocr.marks import cells_of
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex

_PHRASE_GAP, _REACH, _ASTRAY = 1.1, 0.3, 0.4
"""In ems: the gap that ends a phrase, how far off its true baseline is sought, and how far from
its line a word has strayed, which no descender does.
"""
_SAME_BASELINE = 3
_FEWEST_SIGNS = 4
"""Fewer do not show where their baseline is."""
_READ_TWICE = 0.3
"""So much of a word's box lies in that of a word on another line."""


def phrases_in(line: ScannedLine) -> Iterator[range]:
    """The indices of its words, parted at each wide gap."""
    start, reach = 0, _PHRASE_GAP * row_size(line)
    for at, (one, other) in enumerate(pairwise(it.rectangle for it in line.words), 1):
        if max(other[0] - one[2], one[0] - other[2]) > reach:
            yield range(start, at)
            start = at
    if line.words:
        yield range(start, len(line.words))


def on_its_ink(line: ScannedLine, page: Pixels) -> ScannedLine:
    """With a level baseline, where most of its ink ends."""
    left, _top, right, _bottom = union(it.rectangle for it in line.words)
    y, reach = baseline_at(line, (left + right) / 2), _REACH * row_size(line)
    rows, columns = cells_of((left, y - reach, right, y + reach), 1)
    profile = (255 - page[rows, columns]).sum(axis=1, dtype=np.int64)
    if len(falls := profile[:-1] - profile[1:]) and falls.max() > 0:
        y = rows.start + 1 + int(falls.argmax())
    return ScannedLine((left, y, right, y), line.height, line.words)


def refitted(line: ScannedLine, page: Pixels) -> list[ScannedLine]:
    """Each phrase as a line by itself, if they stand at different heights."""
    parts = [_part(line, line.words[it.start : it.stop]) for it in phrases_in(line)]
    if len(parts) <= 1:
        return [line]
    fitted = [on_its_ink(it, page) if _shows_baseline(it.words) else it for it in parts]
    heights = [it.baseline[1] for it in fitted if _shows_baseline(it.words)]
    return fitted if heights and max(heights) - min(heights) > _SAME_BASELINE else [line]


def misplaced_words(lines: list[ScannedLine]) -> list[ScannedWord]:
    """The phrases that lie off their line, or that two lines have each read a part of."""
    line_at = {Extent(*word.rectangle): line for line in lines for word in line.words}
    boxes, found = ExtentIndex(list(line_at)), []

    def is_read_twice(word: ScannedWord, line: ScannedLine) -> bool:
        box = Extent(*word.rectangle)
        return any(
            box.shared_width(it) * box.shared_height(it) > _READ_TWICE * min(box.area, it.area)
            for it in boxes.near(box)
            if line_at[it] is not line
        )

    for line in lines:
        for words in (line.words[it.start : it.stop] for it in phrases_in(line)):
            offsets = [
                abs(it.rectangle[3] - baseline_at(line, it.rectangle[0]))
                for it in words
                if any(map(str.isalnum, it.text))
            ]
            is_astray = min(offsets, default=0) > _ASTRAY * row_size(line)
            if is_astray or all(is_read_twice(it, line) for it in words):
                found += words
    return found


def _part(line: ScannedLine, words: list[ScannedWord]) -> ScannedLine:
    left, _top, right, _bottom = union(it.rectangle for it in words)
    ends = left, baseline_at(line, left), right, baseline_at(line, right)
    return ScannedLine(ends, line.height, words)


def _shows_baseline(words: list[ScannedWord]) -> bool:
    """Figures, and the scripts that have capitals, stand on theirs."""
    signs = (it for word in words for it in word.text)
    return sum(it.isdigit() or it.lower() != it.upper() for it in signs) >= _FEWEST_SIGNS
