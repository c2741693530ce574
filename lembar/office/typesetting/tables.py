"""Tables whose header repeats on each page, and whose rows may run over pages."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from lembar.office.typesetting.blocks import InlineText, TableBlock
from lembar.office.typesetting.flow import (
    RULE_COLOUR,
    SHADE,
    FlowColumn,
    LaidOutText,
    PageFlow,
    height_of,
)
from lembar.office.typesetting.struct_tree import StructElement
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.text import Align, CharacterStyle, lay_out
from lembar.pdf.graphics.text.fonts import missing_glyphs
from lembar.pdf.syntax.objects import Name

_PADDING = 0.45
_LONGEST_WORD = 12
_WIDEST_CELL = 40
"""In ems."""
_SMALLEST_SIZE = 7
_CELLS_MEASURED = 8
_BOLD_WIDENING = 1.1
_RULE = 0.5
_ROUNDING = 0.01
_LEAST_ROW_START = 3
"""In ems: a row does not begin in less room than this at the foot of a page."""
_TALLEST_REPEATED_HEADER, _TALLEST_UNBROKEN_ROW = 0.25, 0.5
"""As shares of a page's text area."""
_HEADER = {"/A": {"/O": Name.Table, "/Scope": Name.Column}}


class ColumnWidthRange(NamedTuple):
    """A column's width in ems: with each word on a line of its own, and with no line broken."""

    least: float
    most: float


def column_width_ranges(grid: TableBlock) -> list[ColumnWidthRange]:
    return [_width_range_of(cells) for cells in zip(*grid.rows, strict=True)]


def draw_table(
    flow: PageFlow,
    grid: TableBlock,
    column: FlowColumn,
    style: CharacterStyle,
    parent: StructElement,
) -> None:
    """One that is too wide gets smaller letters, and then goes on in further tables."""
    needs = column_width_ranges(grid)
    fitting_size = column.width / sum(width.least for width in needs)
    size = min(style.size, max(fitting_size, _SMALLEST_SIZE))
    for indices in _groups(needs, column.width / size):
        widths = [it * size for it in _widths([needs[at] for at in indices], column.width / size)]
        table = _TableDrawer(flow, column, widths, [grid.aligns[at] for at in indices], size)
        rows = [[row[at] for at in indices] for row in grid.rows]
        table.draw(rows, style._replace(size=size), flow.structure.add(parent, "Table"))
        if indices[-1] + 1 < len(needs):
            flow.skip(2 * size, column)


class _TableDrawer:
    def __init__(
        self,
        flow: PageFlow,
        column: FlowColumn,
        widths: list[float],
        aligns: list[Align],
        size: float,
    ) -> None:
        self._flow, self._column, self._widths, self._aligns = flow, column, widths, aligns
        self._lefts = list(accumulate(widths, initial=column.left))
        self._padding = _PADDING * size
        self._header: list[LaidOutText] = []

    def draw(
        self, rows: list[list[list[InlineText]]], style: CharacterStyle, table: StructElement
    ) -> None:
        flow = self._flow
        header = self._set(rows[0], style._replace(is_bold=True))
        flow.ensure_space(self._height(header) + _LEAST_ROW_START * style.size)
        self._draw_row(header, self._elements(table, "TH"), is_header=True)
        if self._height(header) < _TALLEST_REPEATED_HEADER * flow.room.height:
            self._header = header
        for row in rows[1:]:
            cells = self._set(row, style)
            is_kept_whole = self._height(cells) < _TALLEST_UNBROKEN_ROW * flow.room.height
            if not flow.fits(
                self._height(cells) if is_kept_whole else _LEAST_ROW_START * style.size
            ):
                self._turn_page()
            self._draw_row(cells, self._elements(table, "TD"))

    def _set(self, row: list[list[InlineText]], style: CharacterStyle) -> list[LaidOutText]:
        rooms = (max(width - 2 * self._padding, 1) for width in self._widths)
        return [self._flow.set(cell, style, room) for cell, room in zip(row, rooms, strict=True)]

    def _height(self, cells: Sequence[LaidOutText]) -> float:
        return max(cell.height for cell in cells) + self._padding

    def _elements(self, table: StructElement, role: str) -> list[StructElement]:
        add = self._flow.structure.add
        row = add(table, "TR")
        return [add(row, role, _HEADER if role == "TH" else {}) for _width in self._widths]

    def _turn_page(self) -> None:
        self._flow.new_page()
        if self._header:
            self._draw_row(self._header, [None] * len(self._header), is_header=True)

    def _draw_row(
        self,
        cells: list[LaidOutText],
        elements: Sequence[StructElement | None],
        *,
        is_header: bool = False,
    ) -> None:
        flow, (left, *_, right) = self._flow, self._lefts
        while True:
            room = flow.room.bottom - flow.y - self._padding
            shown = [_as_much_as_fits(cell, room) for cell in cells]
            height = self._height(shown)
            if is_header:
                flow.shade(Box(left, flow.y, right - left, height), SHADE)
            for index, cell in enumerate(shown):
                self._draw_cell(cell, index, elements[index])
            flow.advance(height, self._column)
            flow.shade(Box(left, flow.y - _RULE, right - left, _RULE), RULE_COLOUR)
            cells = [
                cell._replace(lines=cell.lines[len(part.lines) :])
                for cell, part in zip(cells, shown, strict=True)
            ]
            if not any(cell.lines for cell in cells):
                return
            self._turn_page()

    def _draw_cell(self, cell: LaidOutText, index: int, element: StructElement | None) -> None:
        left, width = self._lefts[index] + self._padding, self._widths[index] - 2 * self._padding
        top = self._flow.y + self._padding / 2
        for line in cell.lines:
            box = Box(left, top, width, 0)
            self._flow.draw_line(line, cell.spans, box, self._aligns[index], element)
            top += height_of(line)


def _as_much_as_fits(cell: LaidOutText, room: float) -> LaidOutText:
    bottoms = takewhile(
        lambda bottom: bottom <= room + _ROUNDING, accumulate(map(height_of, cell.lines))
    )
    return cell._replace(lines=cell.lines[: max(len(list(bottoms)), 1)])


def _width_range_of(cells: Sequence[list[InlineText]]) -> ColumnWidthRange:
    """Only the header and the longest are measured, as a column may have thousands."""
    header, *others = ("".join(span.text for span in cell) for cell in cells)

    def widest(split: str | None) -> float:
        pieces = dict.fromkeys(it for cell in others for it in cell.split(split))
        longest = sorted(pieces, key=len)[-_CELLS_MEASURED:]
        return max(_width(it) for it in ["", *header.split(split), *longest]) + 2 * _PADDING

    return ColumnWidthRange(min(widest(None), _LONGEST_WORD), min(widest("\n"), _WIDEST_CELL))


def _width(text: str) -> float:
    shown = text[: 4 * _WIDEST_CELL]
    return len(shown) if missing_glyphs(shown) else lay_out(shown, 1).width * _BOLD_WIDENING


def _groups(needs: list[ColumnWidthRange], room: float) -> Iterator[list[int]]:
    """The columns that go side by side. The first is repeated, as it usually names the row."""
    group = [0]
    for index in range(1, len(needs)):
        if len(group) > 1 and sum(needs[at].least for at in (*group, index)) > room + _ROUNDING:
            yield group
            group = [0]
        group.append(index)
    yield group


def _widths(needs: list[ColumnWidthRange], room: float) -> list[float]:
    least, most = sum(it.least for it in needs), sum(it.most for it in needs)
    if most <= room:
        return [it.most for it in needs]
    if least >= room:
        return [it.least * room / least for it in needs]
    return [it.least + (it.most - it.least) * (room - least) / (most - least) for it in needs]
