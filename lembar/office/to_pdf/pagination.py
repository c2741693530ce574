"""Which rows and columns of a sheet go on each page, and at what scale."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from lembar.base.measures import PAPERS, oriented
from lembar.office.to_pdf.print_setup import CellRange, PrintSetup
from lembar.office.to_pdf.recording import SheetGrid
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.pdf.document.geometry import Box

_SMALLEST_SCALE = 0.1
"""Excel's own limit."""
_SLIGHT_SCALE = 0.8
"""A sheet is shrunk so far unasked. One that must fit is turned rather than shrunk further."""
_SCALE_STEP = 0.01
_ROUNDING = 0.01
_NARROWEST_ROOM = 36

Band = list[range]
"""The rows or the columns of one page: those that repeat, if any, and then its own."""


class SheetPage(NamedTuple):
    paper: tuple[float, float]
    room: Box
    scale: float
    rows: Band
    columns: Band


@dataclass(frozen=True)
class _SheetAxis:
    sizes: Sequence[float]
    printed: range
    titles: range
    breaks: Collection[int]

    @property
    def length(self) -> float:
        return length_of(self.sizes, self.printed)

    def bands(self, room: float) -> list[Band]:
        # Titles that take most of a page would leave no room for anything else.
        titles = self.titles if length_of(self.sizes, self.titles) < room / 2 else range(0)
        bands: list[Band] = []
        left = 0.0
        for index in (it for it in self.printed if self.sizes[it]):
            if not bands or self.sizes[index] > left + _ROUNDING or index in self.breaks:
                repeated = [titles] if titles and index >= titles.stop else []
                bands.append([*repeated, range(index, index)])
                left = room - sum(length_of(self.sizes, it) for it in repeated)
            bands[-1][-1] = range(bands[-1][-1].start, index + 1)
            left -= self.sizes[index]
        return bands

    def scale_for(self, pages: int, room: float) -> float:
        """The largest, up to 1, at which it takes no more than so many pages."""
        if not pages or not self.length:
            return 1
        unbroken = replace(self, breaks=())
        scale = min(pages * room / self.length, 1)
        while scale > _SMALLEST_SCALE and len(unbroken.bands(room / scale)) > pages:
            scale -= _SCALE_STEP
        return max(scale, _SMALLEST_SCALE)


def length_of(sizes: Sequence[float], indices: range) -> float:
    return sum(sizes[indices.start : indices.stop])


def paginate(grid: SheetGrid, setup: PrintSetup, choices: SheetPrintOptions) -> list[SheetPage]:
    setup = _as_chosen(setup, choices)
    if grid.is_chart:
        paper, room = _paper_and_room(setup, is_landscape=setup.is_landscape is not False)
        return [SheetPage(paper, room, 1, [], [])]
    is_free = choices.fit == "auto" and _states_no_scale(setup)
    areas = setup.areas or [CellRange()]
    return [page for area in areas for page in _pages_of(grid, area, setup, is_free=is_free)]


def _pages_of(
    grid: SheetGrid, area: CellRange, setup: PrintSetup, *, is_free: bool
) -> list[SheetPage]:
    rows, columns = (
        _SheetAxis(sizes, _within(printed or range(used), sizes), _within(titles, sizes), breaks)
        for sizes, printed, used, titles, breaks in (
            (grid.row_heights, area.rows, grid.used_rows, setup.title_rows, setup.row_breaks),
            (
                grid.column_widths,
                area.columns,
                grid.used_columns,
                setup.title_columns,
                setup.column_breaks,
            ),
        )
    )
    paper, room = _paper_and_room(setup, is_landscape=bool(setup.is_landscape))
    may_turn = setup.is_landscape is None and setup.pages_across == 1
    if may_turn and columns.length * _SLIGHT_SCALE > room.width:
        paper, room = _paper_and_room(setup, is_landscape=True)
    is_shrunk = is_free and columns.length * _SLIGHT_SCALE <= room.width
    across = 1 if is_shrunk else setup.pages_across
    fitted = columns.scale_for(across, room.width), rows.scale_for(setup.pages_down, room.height)
    scale = setup.scale * min(fitted)
    row_bands = replace(rows, breaks=() if setup.pages_down else rows.breaks).bands(
        room.height / scale
    )
    column_bands = replace(columns, breaks=() if across else columns.breaks).bands(
        room.width / scale
    )
    if setup.is_across_first:
        return [SheetPage(paper, room, scale, *it) for it in product(row_bands, column_bands)]
    return [
        SheetPage(paper, room, scale, row_band, column_band)
        for column_band, row_band in product(column_bands, row_bands)
    ]


def _as_chosen(setup: PrintSetup, choices: SheetPrintOptions) -> PrintSetup:
    setup = replace(setup, paper=PAPERS.get(choices.paper, setup.paper))
    if choices.fit == "auto":
        return setup
    across, down = choices.fit != "actual", choices.fit == "page"
    return replace(setup, scale=1, pages_across=int(across), pages_down=int(down))


def _states_no_scale(setup: PrintSetup) -> bool:
    return setup.scale == 1 and not (setup.pages_across or setup.pages_down or setup.column_breaks)


def _paper_and_room(setup: PrintSetup, *, is_landscape: bool) -> tuple[tuple[float, float], Box]:
    width, height = oriented(setup.paper, landscape=is_landscape)
    left, top, right, bottom = (setup.margins[it] for it in ("left", "top", "right", "bottom"))
    size = (max(side, _NARROWEST_ROOM) for side in (width - left - right, height - top - bottom))
    return (width, height), Box(left, top, *size)


def _within(indices: range, sizes: Sequence[float]) -> range:
    return range(indices.start, min(indices.stop, len(sizes)))
