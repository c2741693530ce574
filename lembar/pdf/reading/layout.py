"""Reads one page, step by step: margins, tables, figures, columns, paragraphs, and their roles."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from lembar.pdf.document.geometry import PageView
from lembar.pdf.reading.blocks import (
    Aside,
    Block,
    Column,
    Figure,
    PageLayout,
    Paragraph,
    Table,
    Zone,
)
from lembar.pdf.reading.columns import Band, Region, bands_of
from lembar.pdf.reading.decoration import align_columns, mark_words
from lembar.pdf.reading.displays import with_displays
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.figures import figures_among, is_ornament, is_part_of
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.footnotes import take_footnotes
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.headings import join_title_lines
from lembar.pdf.reading.line_numbers import line_numbers_among
from lembar.pdf.reading.lines import Row, rows_of
from lembar.pdf.reading.page_numbers import is_page_number
from lembar.pdf.reading.paragraphs import paragraphs_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.roles import give_roles
from lembar.pdf.reading.tables.areas import TableArea, dividers_in, extent_of
from lembar.pdf.reading.tables.finding import Found, TableFinder
from lembar.pdf.reading.tables.grid import table_in
from lembar.pdf.reading.tags import PageTags
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line
from lembar.pdf.reading.wrapping import joined_across


class LayoutAnalyser:
    def __init__(
        self, text_page: TextPage, tags: PageTags, areas: Sequence[TableArea] | None
    ) -> None:
        """With `areas`, those are the page's tables, and no others are looked for."""
        self._text_page, self._tags, self._areas = text_page, tags, areas
        self._finder = TableFinder(text_page.artwork, text_page.frame.page, tags)
        self._free = text_page.phrases
        self._placed_turned: dict[Line, ReadingFrame] = {}
        self._turned = {
            line: (frame, text_page.in_main_frame(line, frame))
            for frame, lines in text_page.turned
            for line in lines
        }

    def layout(self, neighbours: Sequence[TextPage], scale: FontSizeStats) -> PageLayout:
        text_page = self._text_page
        line_numbers = self._take(set(line_numbers_among(self._free))) if not self._areas else []
        mark_words(text_page.phrases, text_page.links, text_page.artwork)
        tables = self._taken(
            self._marked_tables() if self._areas is not None else self._evident_tables()
        )
        ends = [
            set(edge.running(it.edges[side] for it in neighbours))
            for side, edge in enumerate(text_page.edges)
        ]
        # A page that holds nothing else has no running text.
        is_bare = not (tables or text_page.artwork.pictures) and ends[0].union(ends[1]).issuperset(
            self._free
        )
        has_none = is_bare and not any(is_page_number(it.text) for it in self._free)
        header, footer = ([], []) if has_none else map(self._take, ends)
        figures, backdrops = figures_among(
            text_page.artwork, self._free, list(tables), text_page.frame.page
        )
        self._take({line for figure in figures for line in figure.lines})
        figures += map(self._as_figure, self._take(set(filter(is_ornament, self._free))))
        for figure in figures:
            for table in [it for it in tables if self._areas is None and is_part_of(it, figure)]:
                tables.remove(table)
                figure.lines += table.lines
            figure.lines = [line for row in rows_of(figure.lines) for line in row]
            figure.lines += self._turned_in(figure, figure.is_drawn * LAYOUT.chart_label_reach)
        items: Region = [*joined_across(figures, self._free), *tables, *figures]
        text_area = around([*items, *header, *footer] or [text_page.frame.page])
        body_area = around(items or [text_page.frame.page])
        zones = [self._zone(band, body_area, scale) for band in bands_of(items)]
        columns = [column for zone in zones for column in zone]
        give_roles([block for column in columns for block in column.blocks], scale)
        footnotes = take_footnotes(columns, scale.body)
        blocks = [block for column in columns for block in column.blocks]
        running = [paragraphs_of(rows_of(it), text_area, self._tags) for it in (header, footer)]
        return PageLayout(
            text_page.index,
            text_page.frame,
            zones,
            _in_order_of_tags(blocks) if self._tags else blocks,
            running[0],
            running[1],
            footnotes,
            list(self._asides()),
            backdrops,
            text_page.artwork.pictures,
            self._placed_turned,
            text_page.has_unseen_words,
            PageView(text_page.page),
            [it for it in text_page.display_list.graphics_objects if it.annotation],
            line_numbers=line_numbers,
        )

    def _as_figure(self, line: Line) -> Figure:
        page = self._text_page.frame.page
        right, bottom = min(line.right, page.right), min(line.bottom, page.bottom)
        return Figure(max(line.left, 0), max(line.top, 0), right, bottom, is_drawn=True)

    def _take(self, lines: set[Line]) -> list[Line]:
        if not lines:
            return []
        taken = [it for it in self._free if it in lines]
        self._free = [it for it in self._free if it not in lines]
        return taken

    def _taken(self, found: Iterable[Found]) -> list[Table]:
        tables = []
        for table, lines in found:
            self._take(set(lines))
            tables.append(self._filled(table))
        return tables

    def _evident_tables(self) -> Iterator[Found]:
        yield from self._finder.in_lattices(self._free)
        yield from self._finder.tagged(self._free)

    def _marked_tables(self) -> Iterator[Found]:
        for area in self._areas or ():
            box = extent_of(area, self._text_page.frame)
            lines = [it for it in self._free if box.holds(it)]
            dividers = dividers_in(area, box)
            if table := table_in(box, lines, self._finder.rules, self._tags, dividers):
                yield table, lines

    def _filled(self, table: Table) -> Table:
        for cell in table.cells:
            if not (cell.lines or self._turned):
                continue
            room = table.extent_of(cell)
            if cell.lines:
                left, _top, right, _bottom = edges_around(cell.lines)
                padding = min(left - room.left, room.right - right)
                inner = Extent(room.left + padding, room.top, room.right - padding, room.bottom)
                cell.paragraphs = paragraphs_of(rows_of(cell.lines), inner, self._tags)
                give_roles(cell.paragraphs, None)
            if self._turned and (turned := self._turned_in(room, 0)):
                cell.lines += turned
                cell.paragraphs.append(
                    Paragraph(*edges_around(turned), turned, around(turned), is_turned=True)
                )
        align_columns(table)
        return table

    def _turned_in(self, box: Extent, margin: float) -> list[Line]:
        """Takes the text that runs up or down in a cell or a figure."""
        inside = [
            line
            for line, (_frame, place) in self._turned.items()
            if box.encloses(place, margin + LAYOUT.turned_text_slack)
        ]
        self._placed_turned |= {line: self._turned.pop(line)[0] for line in inside}
        return sorted(inside, key=lambda line: line.order)

    def _zone(self, band: Band, text_area: Extent, scale: FontSizeStats) -> Zone:
        zone = []
        for regions in band:
            box = around(item for region in regions for item in region)
            if len(band) == 1:
                box.left, box.right = text_area.left, text_area.right
            rooms = [box] if len(regions) == 1 else list(map(around, regions))
            blocks: list[Block] = []
            for region, room in zip(regions, rooms, strict=True):
                blocks += join_title_lines(self._blocks(region, room, scale), scale)
            zone.append(Column(*box.edges, blocks))
        return zone

    def _blocks(self, region: Region, room: Extent, scale: FontSizeStats) -> list[Block]:
        """A picture that text flows beside goes between two paragraphs, and cuts none."""
        rows = rows_of(it for it in region if isinstance(it, Line))
        boxes = sorted((it for it in region if isinstance(it, Table | Figure)), key=_entry_height)
        tops = list(accumulate((row[0].top for row in rows), max))
        blocks: list[Block] = []
        floats, done = [], 0
        for box in boxes:
            at = bisect_right(tops, _entry_height(box))
            if isinstance(box, Figure) and 0 < at < len(rows) and _is_beside(box, rows[at]):
                floats.append(box)
            else:
                blocks += [*self._text_blocks(rows[done:at], room, scale), box]
                done = at
        blocks += self._text_blocks(rows[done:], room, scale)
        for box in floats:
            later = (at for at, it in enumerate(blocks) if it.top > _entry_height(box))
            blocks.insert(next(later, len(blocks)), box)
        return blocks

    def _text_blocks(self, rows: list[Row], room: Extent, scale: FontSizeStats) -> Iterator[Block]:
        for part in with_displays(rows, room, self._tags, scale.is_typewritten):
            if isinstance(part, Paragraph):
                yield part
            elif part:
                yield from self._tables_and_paragraphs(part, room)

    def _tables_and_paragraphs(self, rows: list[Row], room: Extent) -> Iterator[Block]:
        done = 0
        for table, taken in self._finder.aligned(rows) if self._areas is None else ():
            yield from paragraphs_of(rows[done : taken.start], room, self._tags)
            yield self._filled(table)
            done = taken.stop
        yield from paragraphs_of(rows[done:], room, self._tags)

    def _asides(self) -> Iterator[Aside]:
        by_frame: dict[float, tuple[ReadingFrame, Region]] = {}
        for line, (frame, _place) in self._turned.items():
            by_frame.setdefault(frame.degrees, (frame, []))[1].append(line)
        for frame, lines in by_frame.values():
            regions = (it for band in bands_of(lines) for column in band for it in column)
            rows = (
                (rows_of(it for it in region if isinstance(it, Line)), region) for region in regions
            )
            yield Aside(
                frame,
                [
                    it
                    for some, region in rows
                    for it in paragraphs_of(some, around(region), self._tags)
                ],
            )


def _entry_height(box: Table | Figure) -> float:
    return box.top - (box.height <= LAYOUT.tallest_inline_box) * LAYOUT.inline_box_lead


def _is_beside(figure: Figure, row: Row) -> bool:
    return row[0].centre_y < figure.bottom


def _in_order_of_tags(blocks: list[Block]) -> list[Block]:
    """A block without a tag stays after the one that it follows on the page."""
    paths: list[tuple[int, ...]] = []
    for block in blocks:
        tag = block.tag if isinstance(block, Paragraph) else None
        if isinstance(block, Table):
            tag = next((it.tag for cell in block.cells for it in cell.paragraphs if it.tag), None)
        paths.append(tag.path if tag else paths[-1] if paths else ())
    return [blocks[at] for at in sorted(range(len(blocks)), key=paths.__getitem__)]
