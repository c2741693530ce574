"""A page's tables as PowerPoint's, with each row as high as it was."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from lembar.office.artwork.drawingml import line_properties, solid_fill
from lembar.office.artwork.drawings import Outline
from lembar.office.artwork.replaced import cell_paint
from lembar.office.artwork.shapes import HAIRLINE
from lembar.office.losses import is_illegible
from lembar.office.package import DRAWING, emus
from lembar.office.slides.text_body import TextWriter
from lembar.office.slides.text_boxes import alignment_of
from lembar.pdf.content.colours import Rgb
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.blocks import Alignment, Cell, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.grounds import STAND_IN
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import usual_size

_MOST_ROWS = _MOST_COLUMNS = 75
"""As many as PowerPoint makes a table with."""
_LOWEST_ROW = 2.0
_OFF_CENTRE = 3.0
_MOST_ODD_CELLS = 0.1
"""The share of cells that are merged or too small for their text. An unruled table with more is a
form, whose labels only happen to line up.
"""
_USUAL_BORDER = 0.5
_INSET = 2.0
"""In points. What reaches no farther into a cell belongs to its border."""
_OVERHANG = 0.35
"""In ems. A paragraph that sticks out of its cell by more gets a box of its own."""
_SINGLE_SPACING = 1.25
_BORDERS = (("lnL", 0), ("lnR", 2), ("lnT", 1), ("lnB", 3))
"""In the schema's order, each with its place in a cell's borders."""


def parts_of(table: Table) -> list[Table] | None:
    """A long one is cut between rows. None if PowerPoint cannot hold it."""
    heights = [bottom - top for top, bottom in pairwise(table.ys)]
    if len(table.xs) - 1 > _MOST_COLUMNS or min(heights) < _LOWEST_ROW or _is_irregular(table):
        return None
    crossed = {row for it in table.cells for row in it.rows[1:]}
    parts, first = [], 0
    while first < len(heights):
        last = min(first + _MOST_ROWS, len(heights))
        if (stop := max(set(range(first + 1, last + 1)) - crossed, default=None)) is None:
            return None
        cells = [
            replace(it, rows=range(it.rows.start - first, it.rows.stop - first))
            for cell in table.cells
            for it in _unmerged(table, cell)
            if first <= it.rows.start < stop
        ]
        ys, header_rows = table.ys[first : stop + 1], 0 if first else table.header_rows
        parts.append(
            replace(table, top=ys[0], bottom=ys[-1], ys=ys, cells=cells, header_rows=header_rows)
        )
        first = stop
    return parts


def uncover(table: Table, page: PageLayout) -> None:
    """Shading would hide what is drawn in a cell, as drawings lie under the table. So a table with
    any leaves its fills to be shapes.
    """
    shaded = ExtentIndex([table.extent_of(it) for it in table.cells if it.shading])
    if not shaded.items:
        return
    artwork, own = (
        page.artwork,
        set(cell_paint(table, ExtentIndex([*page.artwork.rules, *page.artwork.fills]))),
    )
    first = min((it.order for it in own if it in artwork.fills), default=0)
    to_frame = page.view.to_viewport @ page.frame.from_viewport
    drawn = (*artwork.pictures, *artwork.shapes, *artwork.fills, *artwork.rules)
    others: list[Extent] = [it for it in drawn if it.order > first and it not in own]
    others += [
        Extent(*to_frame.rectangle(it.bounds)) for it in page.annotation_objects if it.bounds
    ]
    if any(it.shading == STAND_IN for it in table.cells) or any(
        shaded.near(it, -_INSET) for it in others
    ):
        for cell in table.cells:
            cell.shading = None


def loose_paragraphs(table: Table) -> Iterator[Paragraph]:
    """Those that no cell can hold where they stand."""
    for cell in table.cells:
        held = _held(table, cell)
        yield from (it for it in cell.paragraphs if it not in held)


class TableWriter:
    def __init__(self, page: PageLayout, text: TextWriter, placing: Matrix) -> None:
        self._text, self._placing = text, placing
        self._rules = ExtentIndex(page.artwork.rules)

    def graphic(self, table: Table) -> str:
        """The children of a `graphicFrame` after its properties."""
        xs = [emus(self._placing.point(it, 0)[0]) for it in table.xs]
        ys = [emus(self._placing.point(0, it)[1]) for it in table.ys]
        owners = {(y, x): it for it in table.cells for y in it.rows for x in it.columns}
        size = usual_size(table.lines)
        grid = "".join(f'<a:gridCol w="{right - left}"/>' for left, right in pairwise(xs))
        rows = "".join(
            f'<a:tr h="{bottom - top}">'
            + "".join(self._cell(table, owners.get((y, x)), y, x, size) for x in range(len(xs) - 1))
            + "</a:tr>"
            for y, (top, bottom) in enumerate(pairwise(ys))
        )
        return (
            f'<p:xfrm><a:off x="{xs[0]}" y="{ys[0]}"/><a:ext cx="{xs[-1] - xs[0]}" '
            f'cy="{ys[-1] - ys[0]}"/></p:xfrm><a:graphic><a:graphicData uri="{DRAWING}/table">'
            f'<a:tbl><a:tblPr firstRow="{int(table.header_rows > 0)}"/>'
            f"<a:tblGrid>{grid}</a:tblGrid>{rows}</a:tbl></a:graphicData></a:graphic>"
        )

    def _cell(self, table: Table, cell: Cell | None, y: int, x: int, size: float) -> str:
        cell = cell or Cell(range(y, y + 1), range(x, x + 1), [])
        box, is_first = table.extent_of(cell), (y, x) == (cell.rows.start, cell.columns.start)
        spans = {
            "rowSpan": len(cell.rows) if y == cell.rows.start and len(cell.rows) > 1 else 0,
            "gridSpan": len(cell.columns) if x == cell.columns.start and cell.columns[1:] else 0,
            "hMerge": int(x > cell.columns.start),
            "vMerge": int(y > cell.rows.start),
        }
        margins, anchor = (0.0, 0.0, 0.0, 0.0), "t"
        if is_first and (paragraphs := _held(table, cell)):
            for it in paragraphs:
                if all(len(line.words) == 1 for line in it.lines):
                    it.forced_lines = frozenset(it.lines[1:])
            room = _room(box, paragraphs)
            if len(cell.columns) > 1:
                # LibreOffice widens one column to hold the margins of a merged cell.
                most = min(table.xs[it + 1] - table.xs[it] for it in cell.columns) / 3
                room.left = min(room.left, box.left + most)
                room.right = max(room.right, box.right - most)
            body = self._text.body(paragraphs, room, align=partial(_alignment, room))
            anchor, above, below = _anchored(body.top - box.top, box.bottom - body.bottom)
            text, margins = body.xml, (room.left - box.left, box.right - room.right, above, below)
        else:
            height = table.ys[y + 1] - table.ys[y]
            text = self._text.empty_paragraph(min(size, height / _SINGLE_SPACING))
        sides = " ".join(
            f'mar{side}="{emus(max(it, 0) * self._placing.a)}"'
            for side, it in zip("LRTB", margins, strict=True)
        )
        colours = cell.borders or (None,) * 4
        borders = "".join(
            line_properties(self._border(box, side, colours[side]), self._placing.a, tag)
            for tag, side in _BORDERS
        )
        attributes = "".join(f' {name}="{value}"' for name, value in spans.items() if value)
        return (
            f"<a:tc{attributes}><a:txBody><a:bodyPr/>{text}</a:txBody>"
            f'<a:tcPr {sides} anchor="{anchor}">{borders}'
            f"{solid_fill(cell.shading) if cell.shading else '<a:noFill/>'}</a:tcPr></a:tc>"
        )

    def _border(self, box: Extent, side: int, colour: Rgb | None) -> Outline | None:
        if colour is None:
            return None
        is_level, edge = side % 2, box.edges[side]
        x, y = (box.centre_x, edge) if is_level else (edge, box.centre_y)
        near = self._rules.near(Extent(x, y, x, y), LAYOUT.ruling_same_place)
        widths = (min(it.width, it.height) for it in near if (it.width > it.height) == is_level)
        return Outline(colour, max(max(widths, default=_USUAL_BORDER), HAIRLINE))


def _is_irregular(table: Table) -> bool:
    if any(any(it.borders[::2]) for it in table.cells):
        return False
    body = [it for it in table.cells if it.paragraphs and it.rows.start >= table.header_rows]
    odd = [
        it
        for it in body
        if it.rows[1:]
        or _held(table, it) != it.paragraphs
        or 1 < len(it.columns) < len(table.xs) - 1
    ]
    return len(odd) > max(_MOST_ODD_CELLS * len(body), 1)


def _unmerged(table: Table, cell: Cell) -> list[Cell]:
    """LibreOffice gives all the height of a cell that is merged from the first row to its last row.
    So one with a line in each of its rows is a cell for each.
    """
    lines = [line for it in _held(table, cell) for line in it.lines]
    if cell.rows.start or not 1 < len(lines) == len(cell.rows) or lines != cell.lines:
        return [cell]
    left, top, right, bottom = cell.borders or (None,) * 4
    cells = []
    for row, line in zip(cell.rows, lines, strict=True):
        borders = left, None if row else top, right, bottom if row == cell.rows[-1] else None
        paragraph = replace(Paragraph.of_line(line), alignment=cell.paragraphs[0].alignment)
        cells.append(
            Cell(range(row, row + 1), cell.columns, [line], [paragraph], cell.shading, borders)
        )
    return cells if all(_held(table, it) for it in cells) else [cell]


def _held(table: Table, cell: Cell) -> list[Paragraph]:
    """Those that lie in it, each under the last."""
    box, bottom, held = table.extent_of(cell), -math.inf, []
    for paragraph in cell.paragraphs:
        slack = _OVERHANG * paragraph.size
        is_inside = (
            box.holds(paragraph)
            and paragraph.width < box.width + slack
            and box.shared_height(paragraph) > paragraph.height - 2 * slack
        )
        is_plain = not (
            paragraph.is_turned or paragraph.role == "code" or is_illegible(paragraph.text)
        )
        if is_plain and is_inside and paragraph.top > bottom - slack:
            held.append(paragraph)
            bottom = paragraph.bottom
    return held


def _anchored(above: float, below: float) -> tuple[str, float, float]:
    """The anchor that needs the least margin, with the margins at the top and the bottom."""
    if abs(above - below) < _OFF_CENTRE:
        return "ctr", 0, 0
    return ("t", above, 0) if above < below else ("b", 0, below)


def _room(box: Extent, paragraphs: list[Paragraph]) -> Extent:
    """The cell without its margins."""
    text, first = around(paragraphs), paragraphs[0]
    left, right = max(text.left - box.left, 0), max(box.right - text.right, 0)
    wraps = any(len(it.lines) > 1 + len(it.forced_lines) for it in paragraphs)
    alignments = {it.alignment for it in paragraphs}
    if "justify" in alignments and wraps:
        return Extent(box.left + left, box.top, box.right - right, box.bottom)
    padding = min(left, right)
    spare = padding if not wraps else min(padding, first.size / 2)
    if alignments == {"center"}:
        left, right = left - padding, right - padding
    elif alignments == {"right"} or first.is_right_to_left:
        left = padding - spare
    else:
        right = padding - spare
    return Extent(box.left + left, box.top, box.right - right, box.bottom)


def _alignment(room: Extent, paragraph: Paragraph) -> Alignment:
    """Its own, if that puts it where it was."""
    offsets = {"right": paragraph.right - room.right, "center": paragraph.centre_x - room.centre_x}
    if paragraph.alignment == "justify" and paragraph.forced_lines:
        return "left"
    offset = offsets.get(paragraph.alignment)
    if offset is None or paragraph.marker:
        return alignment_of(paragraph)
    if abs(offset) < _OVERHANG * paragraph.size:
        return paragraph.alignment
    return "right" if paragraph.is_right_to_left else "left"
