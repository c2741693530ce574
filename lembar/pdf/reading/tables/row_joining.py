"""A row that runs over a page break is one row: what is left of it goes on from the cells above."""

from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.blocks import Cell, Paragraph, Table
from lembar.pdf.reading.grounds import Grounds
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import SENTENCE_END
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.tables.look_alikes import filled_rows
from lembar.pdf.reading.tables.records import Wrap, wrap_of


def join_split_row(earlier: Table, table: Table, artworks: tuple[Artwork, Artwork]) -> None:
    """`table` continues `earlier`. If its first row under the header only ends the last row of
    that, the row leaves its grid, and its paragraphs become parts of those above.
    """
    at, rows, earlier_rows = table.repeated_rows, filled_rows(table), filled_rows(earlier)
    if len(earlier_rows) <= earlier.header_rows or any(len(it.rows) > 1 for it in table.rows()[at]):
        return
    above = {cell.columns: cell for cell in earlier_rows[-1]}
    rest = rows[at]
    if not (rest and all(_may_go_on(above.get(cell.columns), cell) for cell in rest)):
        return
    shape = _shape(rest)
    # The page before may have begun with such a rest too.
    is_odd = (
        len(rest) < len(above)
        and shape not in map(_shape, rows[at + 1 :])
        and [*map(_shape, (earlier.carried_cells, *earlier_rows))].count(shape) <= 1
    )
    if not all(_goes_on(earlier, above[cell.columns], cell, is_odd) for cell in rest):
        return
    for part, artwork in zip((earlier, table), artworks, strict=True):
        Grounds(artwork).give_to_cells(part)
    # A section's heading is shaded in its own way.
    if all(it.shading is None or above[it.columns].shading is not None for it in rest):
        for cell in rest:
            _link(above[cell.columns].paragraphs[-1], cell.paragraphs)
        _remove_row(table, at)
        table.carried_cells = rest


def _shape(row: list[Cell]) -> list[range]:
    return [cell.columns for cell in row]


def _may_go_on(above: Cell | None, cell: Cell) -> bool:
    """A section's heading is set in its own way, and a number is a value of its own."""
    if not (above and above.paragraphs and cell.paragraphs):
        return False
    if any(it.is_turned for it in (*above.paragraphs, *cell.paragraphs)):
        return False
    upper, lower = above.paragraphs[-1].lines[-1], cell.paragraphs[0].lines[0]
    return (
        upper.is_bold == lower.is_bold
        and abs(upper.size - lower.size) < LAYOUT.split_row_size_slack
        and not is_numeric(lower)
    )


def _goes_on(earlier: Table, above: Cell, cell: Cell, is_odd: bool) -> bool:
    """`is_odd` says that the row leaves cells empty, as no other row does."""
    lines, lower = above.paragraphs[-1].lines, cell.paragraphs[0].lines[0]
    left, right = earlier.xs[above.columns.start], earlier.xs[above.columns.stop]
    padding = min(min(it.left - left, right - it.right) for it in lines)
    wrap = wrap_of(lines[-1], lower, right - left - 2 * max(padding, 0))
    if not is_odd:
        is_ended = SENTENCE_END.search(lines[-1].text)
        return wrap is Wrap.SURELY and len(above.lines) > 1 and not is_ended
    # Only a section's heading stands alone in the first column, and that is no sentence.
    if wrap is Wrap.SURELY or cell.columns.start or SENTENCE_END.search(cell.paragraphs[-1].text):
        return wrap > Wrap.NO or len(above.lines) > 1
    return wrap is Wrap.MAYBE and len(lines) > 1 and not SENTENCE_END.search(lines[-1].text)


def _link(last: Paragraph, rest: list[Paragraph]) -> None:
    for paragraph in rest:
        last.next_part, paragraph.is_continuation = paragraph, True
        paragraph.role, paragraph.marker = "body", None
        last = paragraph


def _remove_row(table: Table, at: int) -> None:
    """The row below takes its height."""
    table.cells = [cell for cell in table.cells if cell.rows.start != at]
    for cell in table.cells:
        start, stop = cell.rows.start, cell.rows.stop
        cell.rows = range(start - (start > at), stop - (stop > at))
    del table.ys[at + 1]
