"""Plans tables: rows as high as the PDF's, with their text made to fit them."""

from bisect import bisect_left
from dataclasses import replace

from lembar.office.package import hex_colour
from lembar.office.word.plan import Border, CellPlan, Item, TablePlan, extent_of
from lembar.office.word.planning.cell_fitting import fit_cells, fit_widths
from lembar.office.word.planning.paragraphs import ParagraphPlanner
from lembar.office.word.stacking import bottom_of
from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.blocks import Cell, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import around
from lembar.pdf.reading.extent_index import ExtentIndex

MOST_COLUMNS = 63
"""Word opens no table with more."""
_MOST_REPEATED_ROWS = 3
_USUAL_BORDER, _THINNEST_BORDER, _ON_EDGE, _SPARE_WIDTH = 0.5, 0.25, 2.5, 0.1
"""In points."""


class TablePlanner:
    """For one page."""

    def __init__(self, paragraphs: ParagraphPlanner, page: PageLayout) -> None:
        self._paragraphs, self._rules = paragraphs, ExtentIndex(page.artwork.rules)
        self.left_over: list[Paragraph] = []
        """Turned text that shares its cell with level text, which Word cannot set there."""
        self.has_split = False

    def plan(self, table: Table) -> TablePlan:
        has_split_row = bool(table.carried_cells)
        table = with_carried_row(table)
        widths = self._border_widths(table)
        plan = TablePlan(
            *(table.xs[0], table.ys[0], table.xs[-1], table.ys[-1]),
            xs=list(table.xs),
            ys=list(table.ys),
            cells=[self._cell(table, it, widths) for it in table.cells],
            header_rows=table.header_rows if table.header_rows <= _MOST_REPEATED_ROWS else 0,
            is_continuation=table.is_continuation,
            repeated_rows=table.repeated_rows,
            has_split_row=has_split_row,
        )
        fit_cells(plan)
        if len(plan.xs) - 1 <= MOST_COLUMNS:
            return plan
        self.has_split = True
        starts = range(0, len(plan.xs) - 1, MOST_COLUMNS)
        return side_by_side([[_slice(plan, it, it + MOST_COLUMNS)] for it in starts])

    def _cell(self, table: Table, cell: Cell, widths: dict[tuple[bool, int], float]) -> CellPlan:
        def border(colour: Rgb | None, is_level: bool, edge: int) -> Border | None:
            width = widths.get((is_level, edge), _USUAL_BORDER)
            return Border(hex_colour(colour), width) if colour else None

        level = [it for it in cell.paragraphs if not it.is_turned]
        turned = [it for it in cell.paragraphs if it.is_turned]
        self.left_over += turned if level else ()
        limit = around(turned) if turned and not level else table.extent_of(cell)
        left, top, right, bottom = cell.borders or (None,) * 4
        return CellPlan(
            cell.columns,
            cell.rows,
            [*self._paragraphs.stack(level or turned, limit, "TableText")]
            if cell.paragraphs
            else [],
            hex_colour(cell.shading) if cell.shading else "",
            (
                border(left, False, cell.columns.start),
                border(top, True, cell.rows.start),
                border(right, False, cell.columns.stop),
                border(bottom, True, cell.rows.stop),
            ),
            is_turned=bool(turned and not level),
        )

    def _border_widths(self, table: Table) -> dict[tuple[bool, int], float]:
        """By whether the edge is level, and its number: the width of its longest rule."""
        widths = {}
        for rule in sorted(self._rules.near(table, _ON_EDGE), key=lambda it: it.width + it.height):
            is_level = rule.width > rule.height
            middle, edges = (rule.centre_y, table.ys) if is_level else (rule.centre_x, table.xs)
            at = bisect_left(edges, middle - _ON_EDGE)
            if at < len(edges) and edges[at] < middle + _ON_EDGE:
                eighths = round(8 * min(rule.width, rule.height))
                widths[is_level, at] = max(eighths / 8, _THINNEST_BORDER)
        return widths


def side_by_side(stacks: list[list[Item]]) -> TablePlan:
    """As the cells of a table without borders, so that each part can grow by itself."""
    stacks = sorted(stacks, key=lambda it: extent_of(it).left)
    boxes = list(map(extent_of, stacks))
    xs, top = [boxes[0].left], min(it.top for it in boxes)
    for box, following in zip(boxes, [*boxes[1:], boxes[-1]], strict=True):
        xs.append(max(xs[-1] + box.width + _SPARE_WIDTH, following.left))
    bottom = max(bottom_of(it, top) for it in stacks)
    cells = [CellPlan(range(at, at + 1), range(1), it) for at, it in enumerate(stacks)]
    table = TablePlan(xs[0], top, xs[-1], bottom, xs, [top, bottom], cells, is_layout=True)
    fit_widths(table)
    return table


def with_carried_row(table: Table) -> Table:
    """The end of the row that began on the page before, as a row of its own."""
    if not table.carried_cells:
        return table
    at, carried = table.repeated_rows, {it.columns.start: it for it in table.carried_cells}
    below = [it for it in table.cells if it.rows.start == at]
    end = max(it.bottom for cell in carried.values() for it in cell.paragraphs)
    start = min((it.top for cell in below for it in cell.lines), default=end)
    y = min(max((start + end) / 2, end), table.ys[min(at + 1, len(table.ys) - 1)])
    row, covered = [], 0
    for column in range(len(table.xs) - 1):
        if column >= covered:
            cell = carried.get(column) or Cell(range(1), range(column, column + 1), [])
            borders = cell.borders or next(iter(carried.values())).borders
            row.append(replace(cell, rows=range(at, at + 1), borders=borders))
            covered = cell.columns.stop
    if not below:
        return replace(table, ys=[*table.ys, max(y, table.bottom)], cells=[*table.cells, *row])
    above = [it for it in table.cells if it.rows.start < at]
    later = [
        replace(it, rows=range(it.rows.start + 1, it.rows.stop + 1))
        for it in table.cells
        if it.rows.start >= at
    ]
    return replace(
        table, ys=[*table.ys[: at + 1], y, *table.ys[at + 1 :]], cells=[*above, *row, *later]
    )


def _slice(table: TablePlan, start: int, stop: int) -> TablePlan:
    """A merged cell that is cut keeps its text in its first part."""
    cells = [
        replace(
            it,
            columns=range(max(it.columns.start, start) - start, min(it.columns.stop, stop) - start),
            items=it.items if it.columns.start >= start else [],
        )
        for it in table.cells
        if it.columns.start < stop and it.columns.stop > start
    ]
    xs = table.xs[start : stop + 1]
    return replace(table, left=xs[0], right=xs[-1], xs=xs, cells=cells, is_continuation=False)
