"""Lines gathered into blocks: runs of lines in one style, each just under the last."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.reading.words import PageText, Style, Word
from lembar.pdf.syntax.objects import Rectangle

# Distances are in ems.
_GUTTER = 1.2
_LINE_GAP = 0.65
_SIZE_TOLERANCE = 0.12
_PROSE_WORDS = 4
_RECENT_BLOCKS = 6
_UPRIGHT = [Matrix.rotation(-90 * turns) @ Matrix.scaling(1, -1) for turns in range(4)]


@dataclass(frozen=True)
class Line:
    words: list[Word]
    box: Box
    """With the page turned so that the line is upright, and y down."""
    style: Style

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def start_of(self, word: Word) -> float:
        return _UPRIGHT[self.style.quarter_turns].rectangle(word.rectangle)[0]


@dataclass
class Block:
    lines: list[Line]
    box: Box

    @property
    def style(self) -> Style:
        return self.lines[0].style

    def is_continued_by(self, line: Line) -> bool:
        last = self.lines[-1]
        size = last.style.size
        return (
            line.style.quarter_turns == last.style.quarter_turns
            and abs(line.style.size - size) <= _SIZE_TOLERANCE * size
            and line.box.top > last.box.top + size / 2
            and line.box.top - last.box.bottom < _LINE_GAP * size
            and line.box.left < last.box.right
            and line.box.right > last.box.left
            and line.box.right < self.box.right + max(self.box.width / 2, 8 * size)
        )

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.box = box_around([self.box.edges, line.box.edges])


def blocks_of(text: PageText) -> list[Block]:
    """In the order in which they begin to be drawn."""
    blocks: list[Block] = []
    for line in _lines(text):
        recent = reversed(blocks[-_RECENT_BLOCKS:])
        above = next((block for block in recent if block.is_continued_by(line)), None)
        # Only prose may join an earlier block: a table's cells stay in their rows.
        if above and (above is blocks[-1] or len(line.words) >= _PROSE_WORDS):
            above.add(line)
        else:
            blocks.append(Block([line], line.box))
    return blocks


def _lines(text: PageText) -> Iterator[Line]:
    for drawn, style in _rows(text):
        pieces = _split_at_gutters(drawn, style)
        for words in pieces:
            if len(pieces) > 1:
                style = text.style_of(words[len(words) // 2])
            is_bold = style.is_bold and all(text.style_of(words[end]).is_bold for end in (0, -1))
            box = _UPRIGHT[style.quarter_turns].box(box_around(word.rectangle for word in words))
            yield Line(words, box, style._replace(is_bold=is_bold))


def _rows(text: PageText) -> list[tuple[list[Word], Style]]:
    """PDFium breaks some lines at a wide gap or a superscript, and they are joined again."""
    rows: list[tuple[list[Word], Style]] = []
    for words in text.lines():
        style = text.style_of(words[len(words) // 2])
        if rows and _carries_on(rows[-1][0][-1], words[0], style):
            rows[-1][0].extend(words)
        else:
            rows.append((words, style))
    return rows


def _carries_on(last: Word, word: Word, style: Style) -> bool:
    upright = _UPRIGHT[style.quarter_turns]
    one, other = upright.rectangle(last.rectangle), upright.rectangle(word.rectangle)
    shared = min(one[3], other[3]) - max(one[1], other[1])
    return other[0] >= one[2] - 1 and shared > max(one[3] - one[1], other[3] - other[1]) / 2


def _split_at_gutters(words: list[Word], style: Style) -> list[list[Word]]:
    """Some programs draw across columns. A wide gap with prose on both sides parts them."""
    along, across = (1, 0) if style.quarter_turns % 2 else (0, 1)
    pieces = [[words[0]]]
    for position, (before, word) in enumerate(pairwise(words), 1):
        has_prose = min(len(pieces[-1]), len(words) - position) >= _PROSE_WORDS
        is_apart = has_prose and _gap(before, word, along) > _GUTTER * style.size
        if is_apart or _gap(before, word, across) > style.size / 2:
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _gap(one: Word, other: Word, axis: int) -> float:
    first, second = one.rectangle, other.rectangle
    return max(first[axis] - second[axis + 2], second[axis] - first[axis + 2])


def box_around(rectangles: Iterable[Rectangle]) -> Box:
    lefts, tops, rights, bottoms = zip(*rectangles, strict=True)
    return Box.around([(min(lefts), min(tops)), (max(rights), max(bottoms))])
