"""Reads the print that Tesseract passed over: a number alone in its cell or margin, a pale line.

Such scraps are cut out, darkened, and set one under another, so that one short reading takes all.
Sizes are in pixels at 300 dpi.
"""

from collections.abc import Iterator

import numpy as np

from lembar.pdf.document.geometry import Box, Matrix, grown, union
from lembar.pdf.graphics.pixels.arrays import LEVELS, Pixels, mapped, size_of
from lembar.pdf.graphics.pixels.resampling import resized, scaled_size
from lembar.pdf.operations.ocr.baselines import misplaced_words, refitted
from lembar.pdf.operations.ocr.lettering import BULLET, BULLET_SIZES, row_size
from lembar.pdf.operations.ocr.marks import CELL, Marks, cells_of
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord
from lembar.pdf.operations.ocr.workers import OcrWorker
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.words import is_right_to_left

_LOWEST, _TALLEST = 16, 150
"""Of a scrap."""
_WIDEST_MARK = 400
_WORD_GAP, _LETTER_GAP = 1.0, 0.3
"""Of a mark's height."""
_LOWEST_LETTER, _DOT_REACH = 13, 0.15
"""A lower mark is a dot, a comma or a dash. It may lie so much of a row's height outside it."""
_MOST_SCRAPS = 200
_MOST_MARKS = 3000
"""More are a halftone or an engraving."""
_BLUR, _SPACING = 2, 30
_ROW_HEIGHT = 40
"""All scraps are made as tall, or Tesseract would take the small ones for noise."""
_CONFIDENT = 75
_LEAST_INK, _MOST_INK = 0.12, 0.8
"""The share of a scrap that is dark. A line through it has less, and a bullet or a bar more."""
_SOLID, _BULLET_INDENT = 0.7, 4
"""The share of its square that a bullet fills, and how many ems before its line it may be."""
_LONE_SIGNS = "0123456789"
"""Any other single letter is more likely a tick, a box or a piece of a drawing."""


async def gleaned(page: Pixels, lines: list[ScannedLine], worker: OcrWorker) -> list[ScannedLine]:
    """The lines, with the new ones in their places. The page is black on white."""
    marks = Marks(page)
    _add_bullets(marks, lines)
    misplaced = misplaced_words(lines)
    unsure = set(map(id, misplaced))
    words = [word for line in lines for word in line.words if id(word) not in unsure]
    scraps = [(it, cut) for it in _scraps(marks, words) if (cut := _cut(page, it)) is not None]
    found = await _read(scraps[:_MOST_SCRAPS], worker) if scraps else []
    places = ExtentIndex([place for place, _line in found])
    replaced = {
        id(it) for it in misplaced if places.near(Extent(*grown(it.rectangle, -_BLUR, -_BLUR)))
    }
    for line in lines:
        line.words = [it for it in line.words if id(it) not in replaced]
    result = [part for line in lines if line.words for part in refitted(line, page)]
    for _place, line in found:
        _insert(line, result)
    return result


async def _read(
    scraps: list[tuple[Extent, Pixels]], worker: OcrWorker
) -> list[tuple[Extent, ScannedLine]]:
    """Those that were read with confidence."""
    tops = np.cumsum([_SPACING, *(len(cut) + _SPACING for _place, cut in scraps)]).tolist()
    width = max(cut.shape[1] for _place, cut in scraps) + 2 * _SPACING
    sheet = np.full((tops[-1], width), 255, np.uint8)
    for top, (_place, cut) in zip(tops, scraps, strict=False):
        sheet[top : top + len(cut), _SPACING : _SPACING + cut.shape[1]] = cut
    found = []
    for line in await worker.read(sheet, "block"):
        middle = sum(line.words[0].rectangle[1::2]) / 2 if line.words else 0
        at = int(np.searchsorted(tops, middle)) - 1
        if 0 <= at < len(scraps) and _is_sure(line):
            place, cut = scraps[at]
            back = Matrix.between(
                Box(_SPACING, tops[at], *size_of(cut)), Box.from_edges(place.edges)
            )
            found.append((place, _moved(line, back)))
    return found


def _add_bullets(marks: Marks, lines: list[ScannedLine]) -> None:
    """Tesseract often takes one for a speck."""
    parts = marks.parts
    is_dot = marks.besides(word for line in lines for word in line.words)
    is_dot &= abs(parts.width - parts.height) <= 1 + parts.height // 4
    is_dot &= parts.area >= _SOLID * parts.width * parts.height
    dots = ExtentIndex(marks.extents(is_dot))
    for line in lines if dots.items else ():
        if line.words and not is_right_to_left(line.words[0].text):
            left, y, em = line.words[0].rectangle[0], line.baseline[1], row_size(line)
            before = Extent(left - _BULLET_INDENT * em, y - em / 2, left, y - em / 6)
            least, most = (it * em for it in BULLET_SIZES)
            if len(near := dots.held_by(before)) == 1 and least <= near[0].width <= most:
                line.words.insert(0, ScannedWord(BULLET, near[0].edges, _CONFIDENT))


def _scraps(marks: Marks, words: list[ScannedWord]) -> list[Extent]:
    """Rows of marks of a letter's size, clear of all words and of any larger mark."""
    parts, is_spare = marks.parts, marks.besides(words)
    is_small = (parts.height * CELL <= _TALLEST) & (parts.width * CELL <= _WIDEST_MARK)
    if not 0 < np.count_nonzero(is_spare & is_small) <= _MOST_MARKS:
        return []
    written, drawn = marks.under(words), parts.mask_of(is_spare & ~is_small)
    rows = _rows_of(marks.extents(is_spare & is_small))
    return [
        Extent(max(it.left - _BLUR, 0), max(it.top - _BLUR, 0), it.right + _BLUR, it.bottom + _BLUR)
        for it in rows
        if _LOWEST <= it.height <= _TALLEST
        and written[cells_of(it.edges)].mean() < _LEAST_INK
        and not drawn[cells_of(grown(it.edges, _LETTER_GAP * it.height, 0))].any()
    ]


def _rows_of(marks: list[Extent]) -> Iterator[Extent]:
    """Letters are joined by their middles, as the rows of a table may touch."""
    middles = {
        Extent(
            it.left,
            it.top + it.height / 4,
            it.right + _WORD_GAP * max(it.height, _SPACING),
            it.bottom - it.height / 4,
        ): it
        for it in marks
        if it.height >= _LOWEST_LETTER
    }
    dots = ExtentIndex([it for it in marks if it.height < _LOWEST_LETTER])
    for group in clusters(list(middles), 0):
        row = around(map(middles.__getitem__, group))
        reach = Extent(*grown(row.edges, 2 * _LETTER_GAP * row.height, _DOT_REACH * row.height))
        yield around([row, *dots.held_by(reach)])


def _cut(page: Pixels, place: Extent) -> Pixels | None:
    cut = page[cells_of(place.edges, 1)]
    darkened = mapped(cut, 255 - (255 - LEVELS) * 255 / max(255 - int(cut.min()), 1))
    core = darkened[_BLUR:-_BLUR, _BLUR:-_BLUR]
    ink = np.count_nonzero(core < 128) / max(core.size, 1)
    if not _LEAST_INK <= ink <= _MOST_INK:
        return None
    return resized(darkened, scaled_size(size_of(cut), _ROW_HEIGHT / len(cut)))


def _is_sure(line: ScannedLine) -> bool:
    text = "".join(word.text for word in line.words)
    has_signs = sum(map(str.isalnum, text)) > 1 or any(it in _LONE_SIGNS for it in text)
    weighted = sum(word.confidence * len(word.text) for word in line.words)
    return has_signs and weighted >= _CONFIDENT * len(text)


def _moved(line: ScannedLine, matrix: Matrix) -> ScannedLine:
    words = [
        ScannedWord(it.text, matrix.rectangle(it.rectangle), it.confidence) for it in line.words
    ]
    left, top, right, bottom = union(it.rectangle for it in words)
    baseline = (*matrix.point(*line.baseline[:2]), *matrix.point(*line.baseline[2:]))
    # A letter or two give Tesseract too little to fit a baseline to.
    is_sound = all(top + (bottom - top) / 2 < y <= bottom + _BLUR for y in baseline[1::2])
    return ScannedLine(
        baseline if is_sound else (left, bottom, right, bottom), line.height * matrix.d, words
    )


def _insert(line: ScannedLine, lines: list[ScannedLine]) -> None:
    """Beside the nearest line on its level, as viewers copy text in the order of the layer."""
    left, y, right, _end = line.baseline

    def distance(at: int) -> tuple[float, float]:
        start, own_y, end, _own_end = lines[at].baseline
        return max(abs(own_y - y), line.height / 2), max(start - right, left - end)

    if (at := min(range(len(lines)), key=distance, default=None)) is None:
        lines.append(line)
        return
    start, own_y = lines[at].baseline[:2]
    is_level = abs(own_y - y) <= line.height / 2
    lines.insert(at + (start < left if is_level else own_y < y), line)
