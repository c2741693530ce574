"""Where a page's tables are: told by their tags, by a lattice of rules, or by their alignment."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.blocks import Table
from lembar.pdf.reading.charts import plots_among
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables import look_alikes
from lembar.pdf.reading.tables.alignment import aligned_runs, extended
from lembar.pdf.reading.tables.entries import entries_of, has_leader, is_numeric
from lembar.pdf.reading.tables.grid import table_in
from lembar.pdf.reading.tables.lattices import has_curves, lattice_boxes, without_titles
from lembar.pdf.reading.tables.rules import Rulings, between
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line

Found = tuple[Table, list[Line]]
"""With the phrases that it was made of."""


class TableFinder:
    def __init__(self, artwork: Artwork, page: Extent, tags: PageTags) -> None:
        self._artwork, self._page, self._tags = artwork, page, tags

    @cached_property
    def rules(self) -> Rulings:
        return Rulings.of(self._artwork, self._page)

    def in_lattices(self, lines: list[Line]) -> Iterator[Found]:
        if len(lines) < LAYOUT.lattice_min_lines or not (boxes := lattice_boxes(self.rules)):
            return
        index, shapes = ExtentIndex(lines), ExtentIndex(self._artwork.shapes)
        plots = ExtentIndex(plots_among(self._artwork, lines))
        taken: set[Line] = set()
        for box in boxes:
            inside = [it for it in index.held_by(box) if it not in taken]
            if len(inside) < LAYOUT.lattice_min_lines:
                continue
            inside = without_titles(box, inside, self.rules)
            in_plots = sum(it.area for it in plots.near(box) if box.holds(it) or it.holds(box))
            if (
                len(inside) < LAYOUT.lattice_min_lines
                or in_plots > LAYOUT.chart_min_plot_share * box.area
                or has_curves(box, inside, shapes.held_by(box))
                or self._frames_prose(box, inside)
            ):
                continue
            table = table_in(box, inside, self.rules, self._tags, is_guess=True)
            if table and look_alikes.is_filled(table):
                yield table, inside
                taken.update(inside)

    def tagged(self, lines: list[Line]) -> Iterator[Found]:
        groups: dict[int, list[Line]] = defaultdict(list)
        for line in lines if self._tags else ():
            if (tag := self._tags.of_line(line)) and tag.cell:
                groups[tag.table].append(line)
        index, taken = ExtentIndex(lines), set[Line]()
        for group in groups.values():
            box = self._framed(around(group), group[0].size)
            inside = [it for it in index.held_by(box) if it not in taken]
            if (
                len(inside) < LAYOUT.tagged_table_max_lines * len(group)
                and (table := table_in(box, inside, self.rules, self._tags, is_guess=True))
                and look_alikes.is_filled(table)
            ):
                yield table, inside
                taken.update(inside)

    def aligned(self, rows: list[Row]) -> Iterator[tuple[Table, range]]:
        """Among the rows of one column of text. With each come the rows that it takes."""
        entries = [entries_of(row) if len(row) > 1 or has_leader(row) else row for row in rows]
        done = 0
        for run in aligned_runs(entries):
            run = extended(run, entries, done, self.rules)
            lines = [line for row in rows[run.start : run.stop] for line in row]
            box, own = self._framed(around(lines), lines[0].size), entries[run.start : run.stop]
            is_ruled = self._rules_across(box, LAYOUT.ruling_same_place) > 1
            if not _may_be_table(own, is_ruled):
                continue
            table = table_in(box, lines, self.rules, self._tags, is_guess=True)
            if table and _is_tabular(table, own, is_ruled):
                done = run.stop
                yield table, run

    def _framed(self, text: Extent, size: float) -> Extent:
        """The text's box, out to the rules around it."""
        pad, share = LAYOUT.table_padding * size, LAYOUT.table_rule_min_cover
        box = Extent(text.left - pad, text.top - pad, text.right + pad, text.bottom + pad)
        for y, start, end in between(self.rules.level, text.top - size, text.bottom + size):
            shared = min(end, text.right) - max(start, text.left)
            if shared > share * max(text.width, share * (end - start)):
                box.left, box.right = min(start, text.left), max(end, text.right)
                box.top = y if y < text.top else box.top
                box.bottom = y if y > text.bottom else box.bottom
        return box

    def _rules_across(self, box: Extent, margin: float) -> int:
        level = between(self.rules.level, box.top - margin, box.bottom + margin)
        return sum(it.covers(box.left, box.right, LAYOUT.table_rule_min_cover) for it in level)

    def _frames_prose(self, box: Extent, lines: list[Line]) -> bool:
        inner = self._rules_across(box, -LAYOUT.lattice_wall_inset)
        return not inner and look_alikes.are_prose_columns(rows_of(lines))


def _may_be_table(rows: list[Row], is_ruled: bool) -> bool:
    """What can be told without the cells, which take long to make."""
    if look_alikes.is_listing(rows):
        return False
    if is_ruled:
        return True
    full = [row for row in rows if len(row) > 1]
    has_numbers = any(is_numeric(word) for row in full for line in row[1:] for word in line.words)
    is_long = len(full) >= LAYOUT.table_min_rows
    return (is_long or has_numbers) and not look_alikes.are_equations(rows)


def _is_tabular(table: Table, rows: list[Row], is_ruled: bool) -> bool:
    full = [row for row in look_alikes.filled_rows(table) if len(row) > 1]
    numbers = sum(is_numeric(cell.lines[0]) for row in full for cell in row[1:])
    has_values = len(table.xs[1:-1]) > 1 and numbers > 1
    if len(full) < LAYOUT.table_min_rows - (is_ruled or has_values):
        return False
    plain = sum(len(cell.columns) == 1 for row in full for cell in row)
    crossing = sum(len(cell.lines) for cell in table.cells if len(cell.columns) > 1)
    return (
        plain >= LAYOUT.table_min_plain_share * sum(map(len, full))
        and crossing < LAYOUT.table_max_crossing_share * sum(map(len, rows))
        and look_alikes.is_filled(table)
        and (is_ruled or not (look_alikes.is_contents(full) or look_alikes.is_list(full)))
    )
