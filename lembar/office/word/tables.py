"""Tables, with their merged cells, borders and shading: ECMA-376 part 1, 17.4."""

from itertools import pairwise

from lembar.office.package import Relationships, hex_colour
from lembar.office.word.markup import shading, spacer, twips, when
from lembar.office.word.paragraphs import ParagraphPlacement, ParagraphWriter, bottom_of, top_of
from lembar.pdf.reading.blocks import Cell, Table
from lembar.pdf.reading.extent import Extent

MOST_COLUMNS = 63
_MOST_REPEATED_ROWS = 3
_SLACK = 1.5
"""In points. A substitute font may need a little more room than the PDF's."""


def table_opening(xs: list[float], room: Extent) -> str:
    columns = "".join(f'<w:gridCol w:w="{twips(b - a)}"/>' for a, b in pairwise(xs))
    margins = "".join(f'<w:{side} w:w="0" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{twips(xs[-1] - xs[0])}" w:type="dxa"/>'
        f'<w:tblInd w:w="{twips(xs[0] - room.left)}" w:type="dxa"/><w:tblLayout '
        'w:type="fixed"/>'
        f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{columns}</w:tblGrid>"
    )


def table_rows(table: Table, first: int, paragraphs: ParagraphWriter, links: Relationships) -> str:
    rows: list[list[Cell]] = [[] for _top in table.ys[1:]]
    for cell in sorted(table.cells, key=lambda cell: cell.columns.start):
        for at in cell.rows:
            rows[at].append(cell)
    repeats_header = first == 0 and table.header_rows <= _MOST_REPEATED_ROWS
    return "".join(
        "<w:tr><w:trPr><w:trHeight "
        f'w:val="{twips(max(table.ys[at + 1] - table.ys[at] - 0.5, 1))}"/>'
        + when(repeats_header and at < table.header_rows, "<w:tblHeader/>")
        + (
            "</w:trPr>"
            f"{''.join(_cell(table, cell, at, paragraphs, links) for cell in rows[at])}</w:tr>"
        )
        for at in range(first, len(rows))
    )


def _cell(
    table: Table, cell: Cell, row: int, paragraphs: ParagraphWriter, links: Relationships
) -> str:
    room, is_first = table.extent_of(cell), row == cell.rows.start
    drawn = dict(zip(("left", "top", "right", "bottom"), cell.borders, strict=True))
    borders = "".join(
        f'<w:{side} w:val="single" w:sz="4" w:color="{hex_colour(colour)}"/>'
        for side in ("top", "left", "bottom", "right")
        if (colour := drawn[side])
    )
    properties = [
        f'<w:tcW w:w="{twips(room.width)}" w:type="dxa"/>',
        when(len(cell.columns) > 1, f'<w:gridSpan w:val="{len(cell.columns)}"/>'),
        when(len(cell.rows) > 1, '<w:vMerge w:val="restart"/>' if is_first else "<w:vMerge/>"),
        when(bool(borders), f"<w:tcBorders>{borders}</w:tcBorders>"),
        shading(hex_colour(cell.shading)) if cell.shading else "",
    ]
    content, reached = [], room.top + _SLACK / 2
    for paragraph in cell.paragraphs if is_first else ():
        if paragraph.is_turned:
            properties.append(when(len(cell.paragraphs) == 1, '<w:textDirection w:val="btLr"/>'))
            content.append(paragraphs.xml(paragraph, ParagraphPlacement(paragraph.room), links))
            continue
        before = min(
            top_of(paragraph) - reached,
            room.bottom - bottom_of(cell.paragraphs[-1]) + top_of(paragraph) - reached - _SLACK / 2,
        )
        content.append(paragraphs.xml(paragraph, ParagraphPlacement(room, before), links))
        reached = bottom_of(paragraph)
    return f"<w:tc><w:tcPr>{''.join(properties)}</w:tcPr>{''.join(content) or spacer(1)}</w:tc>"
