"""Tables (17.4), with their merged cells, borders and shading."""

from itertools import pairwise
from typing import TYPE_CHECKING

from lembar.office.word.markup.elements import border_sides, shading, twips, when, wrapped
from lembar.office.word.plan import CellPlan, Gap, TablePlan
from lembar.office.word.stacking import Placement, closed, stacked
from lembar.pdf.reading.extent import Extent, around

if TYPE_CHECKING:
    from lembar.office.word.markup.stories import Story


def table_xml(placement: Placement, table: TablePlan, story: "Story") -> str:
    """Or the rows of one that the placement is."""
    rows: list[list[CellPlan]] = [[] for _top in table.ys[1:]]
    for cell in sorted(table.cells, key=lambda it: it.columns.start):
        for at in cell.rows:
            rows[at].append(cell)
    first = table.repeated_rows if placement.begun_in else 0
    header_rows = 0 if placement.begun_in else table.header_rows
    return "".join(
        (
            story.marks(placement),
            "" if placement.begun_in else _opening(table, placement.room),
            *(_row(table, at, rows[at], at < header_rows, story) for at in range(first, len(rows))),
            when(not placement.rest, "</w:tbl>"),
        )
    )


def _opening(table: TablePlan, room: Extent) -> str:
    edges = [twips(x - table.xs[0]) for x in table.xs]
    columns = "".join(f'<w:gridCol w:w="{b - a}"/>' for a, b in pairwise(edges))
    padding = twips(table.padding)
    margins = "".join(f'<w:{side} w:w="{padding}" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:tbl><w:tblPr><w:bidiVisual w:val="off"/><w:tblW w:w="{edges[-1]}" w:type="dxa"/>'
        f'<w:tblInd w:w="{twips(table.xs[0] - room.left)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>"
    )


def _row(table: TablePlan, at: int, cells: list[CellPlan], is_header: bool, story: "Story") -> str:
    """Word adds a row's border to its stated height, and LibreOffice only to that of its text. So
    one cell's text fills the height, and both give the same.
    """
    top, bottom = table.ys[at] + table.borders_above[at], table.ys[at + 1]
    may_split = table.is_layout or (table.ends_in_split_row and at + 2 == len(table.ys))
    contents = {it: _content(table, it, top) for it in cells if it.rows.start == at}
    single = [own for it, own in contents.items() if len(it.rows) == 1 and not it.is_turned]
    if single and table.borders_above[at] and not may_split:
        last = max((it[-1] for it in single), key=lambda it: it.bottom)
        last.space_after = max(bottom - last.bottom, 0)
    properties = (
        when(not may_split, "<w:cantSplit/>")
        + when(not may_split, f'<w:trHeight w:val="{max(twips(bottom) - twips(top), 1)}"/>')
        + when(is_header, "<w:tblHeader/>")
    )
    written = (_cell(table, it, at, story.xml(contents.get(it) or _empty(top))) for it in cells)
    return f"<w:tr>{wrapped('trPr', properties)}{''.join(written)}</w:tr>"


def _content(table: TablePlan, cell: CellPlan, top: float) -> list[Placement]:
    left, right = table.xs[cell.columns.start], table.xs[cell.columns.stop]
    room = Extent(left + table.padding, top, right - table.padding, table.ys[cell.rows.stop])
    if cell.is_turned:
        room = around(cell.items)
    placements = stacked(cell.items, room, room.top, is_exact=not table.is_layout)
    for placement in placements:
        placement.stands_free = True  # A heading would else hold its whole row to the next.
    return closed(placements, room, top)


def _empty(top: float) -> list[Placement]:
    return [Placement(Gap.at(top), Extent(0, top, 0, top), top)]


def _cell(table: TablePlan, cell: CellPlan, row: int, content: str) -> str:
    left, right = (
        twips(table.xs[it] - table.xs[0]) for it in (cell.columns.start, cell.columns.stop)
    )
    merging = '<w:vMerge w:val="restart"/>' if row == cell.rows.start else "<w:vMerge/>"
    properties = (
        f'<w:tcW w:w="{right - left}" w:type="dxa"/>'
        + when(len(cell.columns) > 1, f'<w:gridSpan w:val="{len(cell.columns)}"/>')
        + when(len(cell.rows) > 1, merging)
        + wrapped("tcBorders", border_sides(cell.borders))
        + shading(cell.shading)
        + when(cell.is_turned, '<w:textDirection w:val="btLr"/><w:vAlign w:val="center"/>')
    )
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"
