"""Makes each cell's text fit it, as a reader's fonts need other room than the PDF's."""

from itertools import pairwise

from lembar.office.word.plan import TablePlan, extent_of, move
from lembar.office.word.planning.squeezing import squeeze

_USUAL_PADDING = 5.4
"""In points: Word's own."""


def fit_cells(table: TablePlan) -> None:
    fit_widths(table)
    _fit_heights(table)


def fit_widths(table: TablePlan) -> None:
    """No indent reaches out of a cell, so text is moved into it, and the padding gives way."""
    gaps: list[float] = []
    for cell in (it for it in table.cells if not it.is_turned):
        left, right = table.xs[cell.columns.start], table.xs[cell.columns.stop]
        for item in cell.items:
            own = extent_of([item])
            across = max(left - own.left, min(right - own.right, 0))
            move(item, across, 0)
            gaps += own.left + across - left, right - own.right - across
    padding = 0 if table.is_layout else min(max(min(gaps, default=0), 0), _USUAL_PADDING)
    table.padding = int(10 * padding) / 10


def _fit_heights(table: TablePlan) -> None:
    """Where text still does not fit, its row grows, and those below it move down."""
    borders = [0.0] * len(table.ys)
    for cell in table.cells:
        for at, border in ((cell.rows.start, cell.borders[1]), (cell.rows.stop, cell.borders[3])):
            borders[at] = max(borders[at], border.width if border else 0)
    table.borders_above = borders[:-1]
    heights = [lower - upper for upper, lower in pairwise(table.ys)]
    for cell in (it for it in table.cells if it.items and not it.is_turned):
        top, bottom = table.ys[cell.rows.start] + borders[cell.rows.start], table.ys[cell.rows.stop]
        lacking = squeeze(cell.items, top, bottom)
        last = cell.rows.stop - 1
        heights[last] = max(heights[last], table.ys[last + 1] - table.ys[last] + lacking)
    moves = [0.0]
    for height, (upper, lower) in zip(heights, pairwise(table.ys), strict=True):
        moves.append(moves[-1] + height - (lower - upper))
    for cell in table.cells if moves[-1] else ():
        for item in cell.items:
            move(item, 0, moves[cell.rows.start])
    table.ys = [y + down for y, down in zip(table.ys, moves, strict=True)]
    table.bottom = table.ys[-1] + borders[-1]
