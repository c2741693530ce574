"""The pages of a workbook."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lembar.base.errors import Notice
from lembar.base.host import Track
from lembar.base.messages import _
from lembar.office.page_writer import OutlineHeading, PagePosition, check_printed_pages
from lembar.office.to_pdf.header_footer import codes_for, draw_header_footer, sections_of
from lembar.office.to_pdf.pagination import Band, SheetPage, length_of, paginate
from lembar.office.to_pdf.painter import RecordingPainter
from lembar.office.to_pdf.print_setup import PrintSetup, ranges_in
from lembar.office.to_pdf.recording import CellBlock, SheetGrid
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import as_dict

_BORDER_OVERHANG = 1.5
"""In points: a block's outer borders lie half outside it."""
_COLUMNS_SPLIT = Notice(
    "columns_split",
    _(
        "A sheet is wider than the paper, so its columns go on over further pages, as in Excel. "
        "To avoid that, undo and choose All columns on one page."
    ),
)


async def print_sheets(
    painter: RecordingPainter,
    sheets: Sequence[tuple[SheetGrid, PrintSetup]],
    choices: SheetPrintOptions,
    file_name: str,
    track: Track,
) -> None:
    planned = [(*sheet, page) for sheet in sheets for page in paginate(*sheet, choices)]
    check_printed_pages(len(planned))
    printed, cells_printed = [], []
    spans: set[tuple[int, object]] = set()
    for grid, setup, page in track(planned):
        if await _print_page(painter, grid, setup, page):
            printed.append((grid, setup))
            cells_printed.append((grid.name.lower(), page))
            spans.update((grid.index, it) for it in page.columns[-1:] if len(setup.areas) < 2)
    has_split_sheet = len(spans) > len({index for index, _columns in spans})
    if choices.fit == "auto" and has_split_sheet:
        painter.writer.document.notify(_COLUMNS_SPLIT)
    _add_running_text(painter, printed, file_name)
    _link_cells(painter, cells_printed)


def _link_cells(painter: RecordingPainter, printed: Sequence[tuple[str, SheetPage]]) -> None:
    """To the page that has the cell, or else to its sheet's first."""
    for source, box, place in painter.links_to_cells:
        name, _mark, address = place.rpartition("!")
        sheet = name.strip("'").replace("''", "'").lower() or printed[source][0]
        pages = [at for at, (own, _page) in enumerate(printed) if own == sheet]
        for rows, columns in ranges_in(f"!{address}")[:1] if pages else ():
            having = (
                at
                for at in pages
                if any(rows and rows[0] in it for it in printed[at][1].rows)
                and any(columns and columns[0] in it for it in printed[at][1].columns)
            )
            target = PagePosition(next(having, pages[0]))
            painter.writer.add_link(painter.writer.pages[source], box, target)


async def _print_page(
    painter: RecordingPainter, grid: SheetGrid, setup: PrintSetup, page: SheetPage
) -> bool:
    """A page on which nothing shows is left out, and gives False."""
    blocks = [(await painter.record(grid.index, it), box) for it, box in _blocks(grid, setup, page)]
    own_cells, _box = blocks[-1]
    if not own_cells.marks:
        return False
    canvas, made = Canvas(), painter.writer.add_page(*page.paper)
    for recording, box in blocks:
        with canvas.saved():
            canvas.rectangle(box.inset(-_BORDER_OVERHANG * page.scale / 2), "W n")
            painter.replay(canvas, recording, box)
    painter.writer.paint(made, canvas)
    return True


def _blocks(grid: SheetGrid, setup: PrintSetup, page: SheetPage) -> Iterator[tuple[CellBlock, Box]]:
    """The repeated titles, and last the page's own cells, each with its place on the paper."""
    room, scale = page.room, page.scale
    if grid.is_chart:
        yield CellBlock(1, 1, 1, 1, room.width, room.height), room
        return
    across = _spans(grid.column_widths, page.columns, scale, room.width, setup.is_centred[0])
    down = _spans(grid.row_heights, page.rows, scale, room.height, setup.is_centred[1])
    for rows, y, height in down:
        for columns, x, width in across:
            first, counts = (rows.start + 1, columns.start + 1), (len(rows), len(columns))
            block = CellBlock(*first, *counts, width, height)
            left = room.right - x - width * scale if grid.is_right_to_left else room.left + x
            yield block, Box(left, room.top + y, width * scale, height * scale)


def _spans(
    sizes: Sequence[float], band: Band, scale: float, room: float, is_centred: bool
) -> list[tuple[range, float, float]]:
    """Each part of the band, with where it starts on the paper and its length in the sheet."""
    lengths = [length_of(sizes, it) for it in band]
    first = max(room - sum(lengths) * scale, 0) / 2 if is_centred else 0.0
    starts = accumulate((length * scale for length in lengths), initial=first)
    parts = zip(band, starts, lengths, strict=False)
    return [(indices, start, length) for indices, start, length in parts if length]


def _add_running_text(
    painter: RecordingPainter, printed: Sequence[tuple[SheetGrid, PrintSetup]], file_name: str
) -> None:
    """Last, because a footer may count the pages."""
    writer, text_painter, now = painter.writer, painter.text_painter, datetime.datetime.now()
    style = text_painter.base._replace(family="Carlito", size=11)
    first_pages: dict[int, int] = {}
    for index, (page, (grid, setup)) in enumerate(zip(writer.pages, printed, strict=True)):
        if first_pages.setdefault(grid.index, index) == index:
            writer.headings.append(OutlineHeading(grid.name, 0, PagePosition(index)))
        fields = {"&P": str(index + 1), "&N": str(len(printed)), "&A": grid.name, "&F": file_name}
        fields |= {"&D": f"{now:%Y-%m-%d}", "&T": f"{now:%H:%M}"}
        number = index - first_pages[grid.index] + 1
        sections = {
            edge: sections_of(
                codes_for(setup.header_footer, edge, number),
                fields,
                style,
                text_painter.missing_glyphs,
            )
            for edge in ("Header", "Footer")
        }
        if any(sections.values()):
            canvas = Canvas(as_dict(page["/Resources"]))
            draw_header_footer(canvas, text_painter.typesetter, setup, PageView(page).box, sections)
            writer.paint(page, canvas)
