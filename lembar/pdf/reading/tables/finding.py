"""Where a page's tables are: told by their tags, by a lattice of rules, or by their alignment."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.blocks import Table
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.tables.entries import CAPTION, entries_of, has_leader, is_figure
from lembar.pdf.reading.tables.grid import table_in
from lembar.pdf.reading.tables.rules import SAME_PLACE, Rulings
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.words import Line

# In ems.
_NARROWEST_GAP = 0.8
_WIDEST_ROW_GAP = 3.6
_PADDING = 0.3

Found = tuple[Table, list[Line]]
"""With the phrases that it was made of."""


class TableFinder:
    def __init__(self, artwork: Artwork, page: Extent, tags: PageTags) -> None:
        self.rules = Rulings.of(artwork, page)
        self._artwork, self._tags = artwork, tags

    def in_lattices(self, lines: list[Line]) -> Iterator[Found]:
        if not self.rules.upright:
            return
        lattices = [it for it in clusters(self.rules.extents(), SAME_PLACE) if len(it) >= 4]
        free = lines
        for box in sorted(filter(None, map(_lattice_box, lattices)), key=lambda box: box.area):
            inside = _without_titles(box, [it for it in free if box.holds(it)], self.rules)
            if len(inside) < 4 or self._is_chart(box, inside):
                continue
            table = table_in(box, inside, self.rules, self._tags)
            if table and _is_filled(table):
                yield table, inside
                taken = set(inside)
                free = [it for it in free if it not in taken]

    def tagged(self, lines: list[Line]) -> Iterator[Found]:
        groups: dict[int, list[Line]] = defaultdict(list)
        for line in lines:
            if (tag := self._tags.of_line(line)) and tag.cell:
                groups[tag.table].append(line)
        for group in groups.values():
            box = self._framed(around(group), group[0].size)
            inside = [it for it in lines if box.holds(it)]
            if (
                len(inside) < 1.3 * len(group)
                and (table := table_in(box, inside, self.rules, self._tags))
                and _is_filled(table)
            ):
                yield table, inside
                lines = [it for it in lines if not box.holds(it)]

    def aligned(self, rows: list[Row]) -> Iterator[tuple[Table, range]]:
        """Among the rows of one column of text. With each come the rows that it takes."""
        entries = [entries_of(row) if len(row) > 1 or has_leader(row) else row for row in rows]
        done = 0
        for run in self._runs(entries):
            run = self._extended(run, entries, done)
            lines = [line for row in rows[run.start : run.stop] for line in row]
            box = self._framed(around(lines), lines[0].size)
            table = table_in(box, lines, self.rules, self._tags)
            if table and self._is_tabular(table, entries[run.start : run.stop]):
                done = run.stop
                yield table, run

    def _runs(self, rows: list[Row]) -> Iterator[range]:
        """From a row with gaps to the last one that has gaps in the same places."""
        at = 0
        while at < len(rows):
            if not _gaps(rows[at]) or CAPTION.match(rows[at][0].text):
                at += 1
                continue
            last, gaps = at, _gaps(rows[at])
            for below in range(at + 1, len(rows)):
                row = rows[below]
                if not row:
                    continue
                if _is_far(rows[below - 1], row) or CAPTION.match(row[0].text):
                    break
                open_gaps = _left_open(gaps, row)
                if own := _gaps(row):
                    if not open_gaps and last - at > 1:
                        break
                    last, gaps = below, own if len(own) >= len(open_gaps) else open_gaps
                elif below - last > 8 or (
                    2 * len(open_gaps) <= len(gaps)
                    and not _is_subheading(row, rows[last], rows[below + 1 : below + 2])
                ):
                    break
            if last > at:
                yield range(at, last + 1)
            at = last + 1

    def _extended(self, run: range, rows: list[Row], done: int) -> range:
        """By the lone lines of its header, and those of its last row."""
        box = around(line for row in rows[run.start : run.stop] for line in row)
        second = min(row[1].left for row in rows[run.start : run.stop] if len(row) > 1)
        edges = [it.place for it in self.rules.level if it.covers(box.left, box.right, 0.9)]
        start, stop = max(run.start, done), run.stop
        while start > done and run.start - start < 4 and len(row := rows[start - 1]) == 1:
            line, below = row[0], rows[start][0]
            is_under_rule = any(0 < line.baseline - y < 3.2 * line.size for y in edges)
            is_parted = any(line.baseline < y < below.baseline for y in edges)
            is_over_columns = (
                line.left > second - 2 * line.size and line.right < box.right + line.size
            )
            is_near = (
                below.baseline - line.baseline < 2 * line.size and line.size < 1.1 * below.size
            )
            is_short = line.width < 0.6 * box.width
            if (
                CAPTION.match(line.text)
                or not is_near
                or not (
                    (is_over_columns and (is_under_rule or not is_parted))
                    or (is_under_rule and is_short and not is_parted)
                )
            ):
                break
            start -= 1
        while stop < len(rows) and stop - run.stop < 6 and len(row := rows[stop]) == 1:
            line, above = row[0], rows[stop - 1][0]
            is_parted = any(above.baseline < y < line.baseline for y in edges)
            is_tight = (
                line.baseline - above.baseline < 1.45 * line.size
                and abs(line.size - above.size) < 0.5
            )
            is_in_a_column = line.left > second - 1 or (
                line.right < second and line.text[0].islower()
            )
            if is_parted or not (is_tight and is_in_a_column):
                break
            stop += 1
        return range(start, stop)

    def _framed(self, text: Extent, size: float) -> Extent:
        """The text's box, out to the rules around it."""
        pad = _PADDING * size
        box = Extent(text.left - pad, text.top - pad, text.right + pad, text.bottom + pad)
        for y, start, end in self.rules.within(text, size).level:
            if min(end, text.right) - max(start, text.left) > 0.8 * max(
                text.width, 0.8 * (end - start)
            ):
                box.left, box.right = min(start, text.left), max(end, text.right)
                box.top = y if y < text.top else box.top
                box.bottom = y if y > text.bottom else box.bottom
        return box

    def _is_chart(self, box: Extent, lines: list[Line]) -> bool:
        shapes = [it for it in self._artwork.shapes if box.holds(it) and not it.encloses(box, 6)]
        is_sparse = sum(it.area for it in lines) < 0.08 * box.area
        return (
            is_sparse
            and len(shapes) > 0
            and around(shapes).area > 0.15 * box.area
            and (len(shapes) > len(lines) or max(it.area for it in shapes) > 0.05 * box.area)
        )

    def _is_tabular(self, table: Table, rows: list[Row]) -> bool:
        filled = [[cell for cell in row if cell.lines] for row in table.rows()]
        full = [row for row in filled if len(row) > 1]
        columns = len(table.xs) - 1
        is_ruled = (
            sum(it.covers(table.left, table.right, 0.8) for it in self.rules.within(table).level)
            > 1
        )
        figures = sum(is_figure(cell.lines[0]) for row in full for cell in row[1:])
        if columns < 2 or len(full) < (2 if is_ruled or (columns > 2 and figures > 1) else 3):
            return False
        plain = [cell for row in full for cell in row if len(cell.columns) == 1]
        if len(plain) < 0.6 * sum(map(len, full)) or not _is_filled(table):
            return False
        crossing = sum(len(cell.lines) for cell in table.cells if len(cell.columns) > 1)
        return crossing < 0.4 * sum(map(len, rows)) and (is_ruled or not _is_contents(full))


def _lattice_box(rules: list[Extent]) -> Extent | None:
    """None for a mere frame."""
    box = around(rules)
    walls = [it for it in rules if it.height and box.left + 6 < it.left < box.right - 6]
    floors = {it.top for it in rules if it.width}
    # The boxes of a diagram are joined by lines too, but few of those run far across it.
    long = [it for it in rules if it.width > 0.45 * box.width]
    if sum(it.width for it in long) < 0.35 * sum(it.width for it in rules):
        return None
    return (
        box
        if walls and len(floors) >= 2 and sum(it.height for it in walls) > 0.3 * box.height
        else None
    )


def _without_titles(box: Extent, lines: list[Line], rules: Rulings) -> list[Line]:
    """A frame may hold a table's caption and notes too. It shrinks the box to what is left."""
    walls = [it for it in rules.within(box).upright if box.left + 6 < it.place < box.right - 6]
    top, bottom = min(it.start for it in walls), max(it.end for it in walls)
    above = rows_of(it for it in lines if it.centre_y < top)
    below = rows_of(it for it in lines if it.centre_y > bottom)
    if above and (
        CAPTION.match(above[0][0].text) or (len(above) > 1 and not any(map(_gaps, above)))
    ):
        box.top = top
    is_note = len(below) > 1 or any(len(row[0].text) > 60 or ":" in row[0].text for row in below)
    if is_note and 2 * sum(bool(_gaps(entries_of(row))) for row in below) < len(below):
        box.bottom = bottom
    return [it for it in lines if box.holds(it)]


def _is_filled(table: Table) -> bool:
    rows = [[cell for cell in row if cell.lines] for row in table.rows()]
    filled = sum(len(cell.rows) * len(cell.columns) for row in rows for cell in row)
    places = (len(table.xs) - 1) * len(rows)
    return len(rows) > 1 and any(len(row) > 1 for row in rows) and filled >= 0.3 * places


def _is_contents(rows: list[list]) -> bool:  # type: ignore[type-arg]
    """A table of contents: titles, each with a page number that is no lower than the last."""
    pages = [
        int(text) for row in rows if (text := row[-1].lines[0].text).isdecimal() and len(text) < 5
    ]
    has_titles = all(len(row) <= 3 and not is_figure(row[-2].lines[0]) for row in rows)
    return has_titles and len(pages) >= max(4, 0.8 * len(rows)) and pages == sorted(pages)


def _gaps(row: Row) -> list[tuple[float, float]]:
    return [
        (a.right, b.left) for a, b in pairwise(row) if b.left - a.right >= _NARROWEST_GAP * b.size
    ]


def _left_open(gaps: list[tuple[float, float]], row: Row) -> list[tuple[float, float]]:
    return [
        it
        for it in gaps
        if not any(line.left <= it[0] + 1 and line.right >= it[1] - 1 for line in row)
    ]


def _is_far(upper: Row, lower: Row) -> bool:
    return bool(upper) and lower[0].baseline - upper[0].baseline > _WIDEST_ROW_GAP * lower[0].size


def _is_subheading(row: Row, last: Row, following: list[Row]) -> bool:
    """One line across the columns, between rows that are alike."""
    is_short = row[-1].right - row[0].left < 0.7 * (last[-1].right - last[0].left)
    return is_short and any(
        len(it) > 2 and len(_left_open(_gaps(last), it)) >= 2 for it in following
    )
