"""The cells of a table, from the phrases and the rules in its area."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import groupby, pairwise, product

from lembar.pdf.reading.blocks import Cell, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.dividers import columns_of, columns_under, dividers_of
from lembar.pdf.reading.tables.entries import is_numeric, is_year
from lembar.pdf.reading.tables.parting import parted_by_dividers, rows_of_entries
from lembar.pdf.reading.tables.records import Records
from lembar.pdf.reading.tables.rules import Ruling, Rulings, at_place, between, is_ruled
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line

SAME_DIVIDER = 0.05
"""In points. It allows for rounding: nobody moves a line by so little."""


def table_in(
    box: Extent,
    lines: list[Line],
    rules: Rulings,
    tags: PageTags,
    dividers: list[float] | None = None,
    *,
    is_guess: bool = False,
) -> Table | None:
    """None if the lines hold nothing, or a guess proves to be of scattered words. The dividers are
    found, unless they are given.
    """
    rules = rules.within(box)
    rows = rows_of_entries(lines, rules, tags)
    if not rows:
        return None
    found = dividers_of(rows, rules.upright)
    if is_guess and max(map(len, rows)) < LAYOUT.table_min_cell_share * len(found):
        return None
    parted = parted_by_dividers(rows, found, [])
    # Entries that ran together had no say in where their divider lies.
    if parted != rows and len(again := dividers_of(parted, rules.upright)) == len(found):
        found = again
    if dividers is not None:
        drawn = [x for x in dividers if all(abs(x - it) > SAME_DIVIDER for it in found)]
        parted = parted_by_dividers(rows, dividers, drawn)
    places = found if dividers is None else dividers
    return _Grid(box, parted, places, rules, tags).table()


class _Grid:
    def __init__(
        self, box: Extent, rows: list[Row], dividers: list[float], rules: Rulings, tags: PageTags
    ) -> None:
        self._box, self._rows, self._rules, self._tags = box, rows, rules, tags
        self._dividers = dividers
        self._xs = [box.left, *dividers, box.right]
        self._records = Records(rows, dividers)
        self._walls = [at_place(rules.upright, x) for x in self._xs]
        self._is_lattice = 2 * sum(map(bool, self._walls[1:-1])) >= len(dividers) > 0
        self._floors = self._level_places()

    def table(self) -> Table:
        bands = self._bands()
        header = self._header(bands)
        records = [[row] for band in header for row in band]
        header_rows = len(records)
        is_ruled_by_row = len(bands) > 2 and 2 * max(map(len, bands)) <= len(self._rows) + 2
        for band in bands:
            records += self._records_in(band, is_ruled_by_row)
        ys = [
            self._box.top,
            *(self._between(*pair) for pair in pairwise(records)),
            self._box.bottom,
        ]
        cells = [cell for at, record in enumerate(records) for cell in self._cells(record, at, ys)]
        self._merge_down(cells, ys, header_rows)
        return _tidied(Table(*self._box.edges, self._xs, ys, cells, header_rows))

    def _level_places(self) -> list[float]:
        """Of the rules that part rows, and do not just underline a word."""
        places = []
        for y, pieces in groupby(self._rules.level, lambda rule: rule.place):
            rules = list(pieces)
            covered = sum(map(self._columns_covered, rules))
            if covered > 1 or (covered and self._is_lattice and self._ends_at_walls(rules[0])):
                places.append(y)
        return places

    def _columns_covered(self, rule: Ruling) -> int:
        xs = self._xs
        near = xs[max(bisect_right(xs, rule.start) - 1, 0) : bisect_left(xs, rule.end) + 1]
        return sum(rule.covers(*ends) for ends in pairwise(near))

    def _ends_at_walls(self, rule: Ruling) -> bool:
        reach = 2 * LAYOUT.ruling_same_place
        return all(any(abs(x - end) <= reach for x in self._xs) for end in rule[1:])

    def _bands(self) -> list[list[Row]]:
        bands: dict[int, list[Line]] = defaultdict(list)
        for line in (line for row in self._rows for line in row):
            bands[bisect_right(self._floors, line.centre_y)].append(line)
        return [rows_of(bands[at]) for at in sorted(bands)]

    def _header(self, bands: list[list[Row]]) -> list[list[Row]]:
        """Takes the lines that head the columns out of the bands."""
        rows = [row for band in bands for row in band]
        first_data = next((at for at, row in enumerate(rows) if self._records.has_data(row)), None)
        count = 0
        for band, below in pairwise(bands):
            count += len(band)
            if count > LAYOUT.header_max_lines:
                break
            is_whole = is_ruled(self._rules.level, self._between(band, below), *self._xs[:2])
            is_short = count == len(band) <= LAYOUT.header_max_ruled_lines
            if is_whole and (count <= (first_data or count) or is_short):
                if self._is_lattice and len(band) == count and self._records.are_several(band):
                    break
                taken = bands[: bands.index(below)]
                del bands[: len(taken)]
                return taken
        if not first_data or first_data > LAYOUT.header_max_lines:
            return []
        while (
            first_data
            and len(rows[first_data - 1]) == 1
            and columns_of(rows[first_data - 1][0], self._dividers).start == 0
        ):
            first_data -= 1
        taken = []
        while first_data >= len(bands[0]) and not self._is_lattice:
            first_data -= len(bands[0])
            taken.append(bands.pop(0))
        if first_data < len(bands[0]):
            taken.append(bands[0][:first_data])
            del bands[0][:first_data]
        return taken

    def _records_in(self, band: list[Row], is_ruled_by_row: bool) -> list[list[Row]]:
        widest = (max(row, key=lambda it: it.width) for row in band)
        tags = list(map(self._tags.of_line, widest)) if self._tags else [None]
        if all(tag and tag.row for tag in tags):
            rows = groupby(zip(tags, band, strict=True), lambda pair: pair[0] and pair[0].row)
            return [[row for _tag, row in group] for _row, group in rows]
        is_boxed = is_ruled_by_row or (self._is_lattice and len(band) <= LAYOUT.boxed_row_max_lines)
        if len(band) == 1 or (is_boxed and not self._records.are_several(band)):
            return [band]
        return self._records.of(band)

    def _between(self, upper: list[Row], lower: list[Row]) -> float:
        above, below = max(it.centre_y for it in upper[-1]), min(it.centre_y for it in lower[0])
        middle = (above + below) / 2
        ruled = self._floors[bisect_left(self._floors, above) : bisect_right(self._floors, below)]
        return min(ruled, key=lambda y: abs(y - middle), default=middle)

    def _cells(self, record: list[Row], at: int, ys: list[float]) -> list[Cell]:
        spans = [(self._span(line, row), line) for row in record for line in row]
        cells: list[Cell] = []
        for columns, line in sorted(spans, key=lambda span: span[0].start):
            if cells and columns.start < cells[-1].columns.stop:
                last = cells[-1]
                last.columns = range(last.columns.start, max(last.columns.stop, columns.stop))
                last.lines.append(line)
            else:
                cells.append(Cell(range(at, at + 1), columns, [line]))
        self._widen(cells, ys[at], ys[at + 1])
        return cells

    def _span(self, line: Line, row: Row) -> range:
        """A heading over several columns is often told only by the rule under it."""
        own = columns_of(line, self._dividers)
        if self._is_lattice or (is_numeric(line) and not is_year(line)):
            return own
        lowest = line.baseline + LAYOUT.spanner_rule_reach * line.size
        for _y, start, end in between(self._rules.level, line.baseline, lowest):
            offset = abs((start + end) / 2 - line.centre_x)
            if (
                offset < LAYOUT.spanner_max_offset * line.size
                and start > self._xs[1] - line.size
                and sum(start < it.centre_x < end for it in row) == 1
            ):
                overhang = LAYOUT.spanner_rule_overhang * line.size
                under = columns_under(start, end, overhang, self._dividers)
                return range(min(own.start, under.start), max(own.stop, under.stop))
        return own

    def _widen(self, cells: list[Cell], top: float, bottom: float) -> None:
        """Over the empty places that no rule parts from a cell, where other rows have that rule."""
        if not self._is_lattice:
            return
        xs, share = self._xs, LAYOUT.wall_min_cover

        def is_open(at: int) -> bool:
            walls = self._walls[at]
            return bool(walls) and not any(it.covers(top, bottom, share) for it in walls)

        if len(cells) > 1 and all(map(is_open, range(1, len(xs) - 1))):
            return
        for at, cell in enumerate(cells):
            start, stop = cell.columns.start, cell.columns.stop
            while start > (cells[at - 1].columns.stop if at else 0) and is_open(start):
                start -= 1
            limit = cells[at + 1].columns.start if at + 1 < len(cells) else len(xs) - 1
            while stop < limit and is_open(stop):
                stop += 1
            cell.columns = range(start, stop)

    def _merge_down(self, cells: list[Cell], ys: list[float], header_rows: int) -> None:
        """Joins what no rule parts: in the header, and in a lattice where a rule stops short."""
        owners = {(cell.rows.start, column): cell for cell in cells for column in cell.columns}
        floors = set(self._floors)
        body = range(header_rows, len(ys) - 1)
        has_labels = len(body) >= LAYOUT.open_column_min_rows and all(
            (row, 0) in owners for row in body
        )

        def is_open(row: int, columns: range) -> bool:
            """Whether that row's upper edge is."""
            start, end = self._xs[columns.start], self._xs[columns.stop]
            is_cut_short = (
                self._is_lattice and ys[row] in floors and not (has_labels and columns.start == 0)
            )
            return (row < header_rows or is_cut_short) and not is_ruled(
                self._rules.level, ys[row], start, end
            )

        for cell in list(cells):
            if not cell.lines:
                continue
            columns, start, stop = cell.columns, cell.rows.start, cell.rows.stop
            while (
                start
                and is_open(start, columns)
                and not any((start - 1, it) in owners for it in columns)
            ):
                start -= 1
            while stop < len(ys) - 1 and is_open(stop, columns):
                below = {owners.get((stop, column)) for column in columns}
                other = below.pop()
                if below or (
                    other
                    and (
                        other.columns != columns
                        or (stop >= header_rows and is_numeric(other.lines[0]))
                    )
                ):
                    break
                if other:
                    cell.lines, other.lines = cell.lines + other.lines, []
                stop += 1
            cell.rows = range(start, stop)
            owners |= dict.fromkeys(product(cell.rows, columns), cell)
        cells[:] = [cell for cell in cells if cell.lines]


def _tidied(table: Table) -> Table:
    """Without the rows and columns in which no cell begins, and with a cell in every place."""
    tops = sorted({0, *(cell.rows.start for cell in table.cells)})
    lefts = list(range(len(table.xs) - 1))
    for cell in table.cells:
        cell.rows = range(bisect_left(tops, cell.rows.start), bisect_left(tops, cell.rows.stop))
    table.header_rows = bisect_left(tops, table.header_rows)
    table.ys = [*(table.ys[at] for at in tops), table.ys[-1]]
    taken = {place for cell in table.cells for place in product(cell.rows, cell.columns)}
    table.cells += [
        Cell(range(row, row + 1), range(column, column + 1), [])
        for row, column in product(range(len(tops)), lefts)
        if (row, column) not in taken
    ]
    table.cells.sort(key=lambda cell: (cell.rows.start, cell.columns.start))
    return table
