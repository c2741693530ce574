"""Tables that are drawn column by column, as spreadsheets do, put back into rows."""

from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.blocks import Block, Line, box_around

_FEWEST_ROWS = 5
_MOST_WORDS_IN_A_CELL = 4
_SHARE_IN_ROWS = 0.7


def in_rows(blocks: list[Block]) -> list[Block]:
    """One block of rows if the blocks are short cells on shared lines, or else the blocks."""
    cells = [line for block in blocks for line in block.lines]
    has_long_column = max(len(block.lines) for block in blocks) >= _FEWEST_ROWS
    short_count = sum(len(cell.words) <= _MOST_WORDS_IN_A_CELL for cell in cells)
    if not has_long_column or 2 * short_count < len(cells):
        return blocks
    rows: list[list[Line]] = []
    for cell in sorted(cells, key=lambda cell: cell.box.bottom):
        if not rows or cell.box.bottom - rows[-1][0].box.bottom > cell.style.size / 3:
            rows.append([])
        rows[-1].append(cell)
    if sum(len(row) for row in rows if len(row) > 1) < _SHARE_IN_ROWS * len(cells):
        return blocks
    return [Block([_joined(row) for row in rows], _around(cells))]


def _joined(cells: list[Line]) -> Line:
    words = [word for cell in cells for word in cell.words]
    return Line(sorted(words, key=cells[0].start_of), _around(cells), cells[0].style)


def _around(lines: list[Line]) -> Box:
    return box_around(line.box.edges for line in lines)
