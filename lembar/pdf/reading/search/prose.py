"""A page's text with a stop wherever one cell or paragraph ends, so that no match joins two."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import isclose

from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.scripts import SENTENCE_END
from lembar.pdf.reading.search.passages import STOP, MappedText, Speller
from lembar.pdf.reading.search.word_edges import COLONS, TAB
from lembar.pdf.reading.tabs import between_tabs
from lembar.pdf.reading.words import Line

_WIDEST_LEADING = 1.5
"""In ems. Lines that are set closer may be one phrase, though no paragraph was seen in them."""
_FULL_LINE = 20
"""In ems. A line as long may run on into the next, even if they are double-spaced."""
_SAME_SIZE = 0.15
"""OCR gives each line a size of its own."""
_WORDS_OF_A_SENTENCE = 4
"""As many after a tab may wrap to the margin. Fewer are a value."""


@dataclass(slots=True)
class BlockText:
    text: MappedText
    wraps: MappedText
    """Lines outside the tables that stand close under one another."""
    head: MappedText
    tail: MappedText
    """The paragraphs that may come in from the page before, and run out to the next."""

    @classmethod
    def of(
        cls, layout: PageLayout, body: list[Block], stacks: list[list[Line]], speller: Speller
    ) -> "BlockText":
        """`body` is the layout's blocks, with the parts of each paragraph together."""
        around = [it for it in layout.in_order() if it not in layout.blocks]
        pieces = {block: _of_block(block, speller) for block in (*body, *around)}
        parts: list[MappedText] = []
        for block, piece in pieces.items():
            is_continuation = isinstance(block, Paragraph) and block.is_continuation
            parts += [piece] if is_continuation else [STOP, piece]
        written = [it for it in body if not isinstance(it, Figure)]
        head, tail = (
            pieces[some[0]] if some and isinstance(some[0], Paragraph) else MappedText()
            for some in (written[:1], written[-1:])
        )
        wraps = (it for lines in _wraps(layout, stacks) for it in (speller.passage(lines), STOP))
        return cls(MappedText.joining(parts), MappedText.joining(wraps), head, tail)


def _of_block(block: Block, speller: Speller) -> MappedText:
    if isinstance(block, Paragraph):
        return _of_paragraph(block, speller)
    if isinstance(block, Table):
        rows = (
            [
                MappedText.joining(_of_paragraph(it, speller) for it in cell.paragraphs)
                for cell in row
            ]
            for row in block.rows()
        )
        return _stopped([_side_by_side([it for it in cells if it.text]) for cells in rows])
    return _stopped([speller.passage([line]) for line in block.lines])


def _of_paragraph(paragraph: Paragraph, speller: Speller) -> MappedText:
    rows: list[MappedText] = []
    above: list[Line] = []
    for line in paragraph.lines:
        is_stretched = paragraph.alignment == "justify" and line is not paragraph.lines[-1]
        cells = between_tabs(line, is_stretched)
        is_numbered = not rows and (paragraph.role == "heading" or bool(paragraph.marker))
        row = _side_by_side([speller.passage([it]) for it in cells], is_numbered)
        rows += [STOP, row] if len(above) > 1 and not _runs_on(above[-1], cells) else [row]
        above = cells
    return MappedText.joining(rows)


def _runs_on(last_cell: Line, below: list[Line]) -> bool:
    is_sentence = len(last_cell.words) >= _WORDS_OF_A_SENTENCE
    return len(below) == 1 and (is_sentence or last_cell.shared_width(below[0]) > 0)


def _side_by_side(cells: list[MappedText], is_numbered: bool = False) -> MappedText:
    """A label and its value are read as one, and so are a heading and its number."""
    groups = [cells[:1]]
    for left, right in pairwise(cells):
        is_label = left.text[-1:] in COLONS or right.text[:1] in COLONS
        if not (is_label or (is_numbered and left is cells[0])):
            groups.append([])
        groups[-1].append(right)
    return _stopped([MappedText.joining(group, TAB) for group in groups])


def _stopped(passages: list[MappedText]) -> MappedText:
    return MappedText.joining([it for passage in passages for it in (STOP, passage)][1:])


def _may_wrap(upper: Line, lower: Line) -> bool:
    is_close = lower.baseline - upper.baseline <= _WIDEST_LEADING * upper.size
    is_running = upper.width > _FULL_LINE * upper.size and not SENTENCE_END.search(upper.text)
    return isclose(upper.size, lower.size, rel_tol=_SAME_SIZE) and (is_close or is_running)


def _wraps(layout: PageLayout, stacks: list[list[Line]]) -> Iterator[list[Line]]:
    """Under a row of cells, a row that is as full is the next row, and not more of the first."""
    lines = dict.fromkeys(line for stack in stacks for line in stack)
    cells_in_row = {line: len(row) for row in rows_of(lines) for line in row}
    in_tables = {it.words[0].letters[0] for table in layout.tables() for it in table.lines}
    for stack in stacks:
        run = stack[:1]
        for upper, lower in pairwise(stack):
            if not (
                _may_wrap(upper, lower)
                and cells_in_row[lower] < max(cells_in_row[upper], 2)
                and in_tables.isdisjoint((*upper.letters(), *lower.letters()))
            ):
                yield run
                run = []
            run.append(lower)
        yield run
