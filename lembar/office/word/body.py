"""The flow of a Word file's text, page after page. A page break stays only where it was meant."""

from dataclasses import replace

from lembar.office.package import Relationships, escaped
from lembar.office.word.artwork import LooseArtwork, by_host
from lembar.office.word.figures import FigureWriter
from lembar.office.word.header_footer import HeaderFooter
from lembar.office.word.markup import spacer, twips
from lembar.office.word.paragraphs import (
    ParagraphPlacement,
    ParagraphWriter,
    bottom_of,
    line_leading,
    top_of,
)
from lembar.office.word.section_breaks import SectionPosition
from lembar.office.word.sections import PageSetup, Section, are_alike, columns_of, flows_in_columns
from lembar.office.word.tables import MOST_COLUMNS, table_opening, table_rows
from lembar.pdf.reading.blocks import Block, Column, Figure, PageLayout, Paragraph, Table, Zone
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.illustrations import as_figure
from lembar.pdf.reading.words import Line

_WIDOW_LINES = 4.5
"""A page may end this many lines early, only to keep lines together."""

_SLACK = 20.0
"""In points: what a wide gap or a large picture yields to text that takes more room in Word."""
_WIDE_GAP = 4 * _SLACK
_TALLEST_WIDOW_LINE, _ROOM_FOR_BLOCK = 16, 40
"""In points: the most that counts for a line, and what a table or a figure needs to begin."""
_HEADING_ROOM = 1.5
"""A heading needs so many times a paragraph's room, as it keeps with the text after it."""
_OPENING_BLOCKS = 4
"""Text that goes on from the page before is among a page's first few blocks."""
_FULL_WIDTH = 0.93
"""Text that fills this share of the text area shows where the page's margin is."""
_NESTED_WIDTH = 0.6
"""A paragraph whose own room is under this share of its column's is indented from that room."""
_WIDEST_PARAGRAPH_GAP = 1.5
"""In ems. A wider one is not the usual spacing between paragraphs."""
_TALLEST_BAND = 0.1
"""As a share of the paper's height."""
_LEAST_SHRINK_AT_FOOT, _LEAST_SHRINK = 0.93, 0.01
"""How small a figure may be made: to stay at the foot of its page, and to fit a page at all."""


class BodyWriter:
    def __init__(
        self,
        paragraphs: ParagraphWriter,
        figures: FigureWriter,
        links: Relationships,
        samples: list[tuple[Extent, Extent]],
    ) -> None:
        self._paragraphs, self._figures = paragraphs, figures
        self._written: list[str] = []
        self._write = self._written.append
        self._links, self._samples = links, samples
        self.headers_footers: list[HeaderFooter] = []
        self.unshown_running_text: list[Line] = []
        """What the latest page's header and footer lack."""
        self._section: Section | None = None
        self._lefts: dict[int, float] = {}
        """Where the text of odd and of even pages starts."""
        self._reached = self._room_left = self._usual_gap = 0.0
        self._is_in_table = self._needs_new_page = False
        self._opening = ""
        """Drawings that wait for the next paragraph."""
        self._loose: dict[Block | None, list[LooseArtwork]] = {}
        """The page's, by the block that each moves with."""

    async def page(self, page: PageLayout, place: SectionPosition) -> str:
        """Gives its markup."""
        is_broken = place.begins_section or page.starts_afresh or self._ends_page_before(page)
        room = self._begin_page(page, place, is_broken)
        self._opening += await self._figures.behind_text(page, is_broken)
        loose = self._figures.account_for_artwork(page)
        self._loose = by_host(loose, page)
        if sum(map(len, self._loose.values())) < len(loose):
            self._figures.without_artwork.append(page.index)
        await self._anchor_loose(page, None, None)
        for zone in page.zones:
            columns = _flowing_columns(zone, room)
            if not are_alike(columns, self._current.columns):
                self._begin_section(
                    replace(self._current, columns=columns, is_continuous=True, first_number=None)
                )
            if len(columns) < len(zone):
                await self._add_side_by_side(page, zone, room)
                continue
            top = self._reached
            for column, own_room in zip(zone, columns, strict=True):
                self._reached = (
                    top if column is zone[0] else max(top, column.top - 2 * self._usual_gap - 6)
                )
                await self._add_column(page, column, own_room)
            self._reached = max(
                [self._reached, *(it.blocks[-1].bottom for it in zone if it.blocks)]
            )
        if self._needs_new_page or self._opening:
            self._add_spacer(1)
        notes = around(page.footnotes).height if page.footnotes else 0
        self._room_left = room.bottom - self._reached - notes
        return self._taken()

    def as_they_are(self, lines: list[Line]) -> str:
        """Gives a plain paragraph for each, to follow the page."""
        self._close_table()
        runs = (f'<w:r><w:t xml:space="preserve">{escaped(it.text)}</w:t></w:r>' for it in lines)
        return self._taken() + "".join(f"<w:p>{it}</w:p>" for it in runs)

    def finish(self) -> str:
        self._add_spacer(1)
        return self._taken() + self._current.properties(self._links)

    def _taken(self) -> str:
        xml = "".join(self._written)
        self._written.clear()
        return xml

    @property
    def _current(self) -> Section:
        assert self._section
        return self._section

    def _ends_page_before(self, page: PageLayout) -> bool:
        blocks = page.zones[0][0].blocks if page.zones else []
        if any(map(_is_continuation, blocks[:_OPENING_BLOCKS])):
            return False
        first = next(iter(blocks), None)
        if isinstance(first, Paragraph):
            needed = _WIDOW_LINES * min(line_leading(first), _TALLEST_WIDOW_LINE)
            if first.role == "heading":
                needed *= _HEADING_ROOM
        else:
            needed = _ROOM_FOR_BLOCK + (first.ys[1] - first.top if isinstance(first, Table) else 0)
        has_backdrop = bool(page.backdrops) and not page.is_recognised
        is_running_text = page.has_full_lines or any(page.tables())
        return first is None or self._room_left > needed or has_backdrop or not is_running_text

    def _begin_page(self, page: PageLayout, place: SectionPosition, is_broken: bool) -> Extent:
        """Gives the area of its text."""
        kept = (
            self._section.paper
            if self._section and self._section.paper.suits(page, is_broken)
            else None
        )
        paper = kept or PageSetup.for_page(page, self._samples)
        is_broken = is_broken or not kept
        side = 1 - place.number % 2
        if not kept:
            self._lefts.clear()
        room = self._room_on(page, paper.text, side)
        columns = _flowing_columns(page.zones[0], room) if page.zones else [room]
        needs_section = (
            not kept or place.begins_section or len(columns) > 1 or len(self._current.columns) > 1
        )
        if is_broken and needs_section:
            header, footer = (
                HeaderFooter(it, len(self.headers_footers) // 2 + 1, self._paragraphs)
                for it in ("header", "footer")
            )
            self.headers_footers += header, footer
            first = place.number if place.is_renumbered else None
            self._begin_section(
                Section(paper, columns, (header, footer), False, first, place.number_format)
            )
        else:
            self._needs_new_page = is_broken
        self._reached = room.top if is_broken else page.text_area.top - self._usual_gap
        self.unshown_running_text = [
            line for it in self._current.headers_footers for line in it.add(page, side, room)
        ]
        return room

    def _room_on(self, page: PageLayout, text: Extent, side: int) -> Extent:
        """Facing pages have their text at different places."""
        own = page.text_area
        if own.width > _FULL_WIDTH * text.width:
            self._lefts[side] = own.left
        left = min(max(self._lefts.get(side, text.left), own.right - text.width), own.left)
        return Extent(left, text.top, left + text.width, text.bottom)

    def _begin_section(self, section: Section) -> None:
        if self._section:
            self._close_table()
            self._write(
                spacer(1, self._section.properties(self._links), on_new_page=self._needs_new_page)
            )
        self._section, self._needs_new_page = section, False

    async def _add_side_by_side(self, page: PageLayout, zone: Zone, room: Extent) -> None:
        """As the cells of a table without borders, so that each part can grow by itself."""
        zone = sorted(zone, key=lambda column: column.left)
        xs = [room.left, *(column.left for column in zone[1:]), max(room.right, zone[-1].right)]
        top = around(zone).top - 2
        # Anchored in a cell, it would be kept within that cell.
        for block in (it for column in zone for it in column.blocks):
            await self._anchor_loose(page, block, (room.left, self._reached))
        self._add_spacer(top - self._reached)
        self._write(f"{table_opening(xs, room)}<w:tr>")
        for column, left, right, own_room in zip(
            zone, xs, xs[1:], columns_of(zone, room), strict=False
        ):
            margin = (
                f'<w:tcMar><w:right w:w="{twips(max(right - own_room.right - 2, 0))}" '
                'w:type="dxa"/></w:tcMar>'
            )
            self._write(
                f'<w:tc><w:tcPr><w:tcW w:w="{twips(right - left)}" w:type="dxa"/>{margin}</w:tcPr>'
            )
            self._reached = top
            await self._add_column(page, column, own_room)
            self._add_spacer(0)
            self._write("</w:tc>")
        self._write("</w:tr></w:tbl>")
        self._add_spacer(0)
        self._reached = max(it.blocks[-1].bottom if it.blocks else top for it in zone) + 3

    async def _add_column(self, page: PageLayout, column: Column, room: Extent) -> None:
        figures = (it for it in column.blocks if isinstance(it, Figure))
        beside = {it: host for it in figures if (host := _text_beside(it, column))}
        free = [it for it in column.blocks if isinstance(it, Figure) and it not in beside]
        in_row = {it: tall for it in free if (tall := _tallest_in_row(it, free)) is not it}
        for block in column.blocks:
            if block in self._loose:
                await self._anchor_loose(page, block, (room.left, self._anchor_top(block)))
            if isinstance(block, Paragraph) and (formula := as_figure(block, page)):
                if not block.is_continuation:
                    await self._add_figure(page, formula, room)
            elif isinstance(block, Paragraph):
                for figure in (it for it, host in beside.items() if host is block):
                    x, y = figure.left - room.left, figure.top - min(self._reached, top_of(block))
                    self._opening += await self._figures.beside_text(page, figure, x, y)
                is_nested = block.room.width < _NESTED_WIDTH * room.width and len(block.lines) > 2
                self._add_paragraph(block, block.room if is_nested else room)
            elif isinstance(block, Table):
                self._add_table(block, room)
            elif block not in beside and block not in in_row:
                for figure in (it for it, tall in in_row.items() if tall is block):
                    x, y = figure.left - room.left, figure.top - min(self._reached, block.top)
                    self._opening += await self._figures.beside_text(page, figure, x, y)
                await self._add_figure(page, block, room)

    async def _anchor_loose(
        self, page: PageLayout, host: Block | None, corner: tuple[float, float] | None
    ) -> None:
        for artwork in self._loose.pop(host, ()):
            self._opening += await self._figures.loose(page, artwork, corner)

    def _anchor_top(self, block: Block) -> float:
        """Where the paragraph that holds it begins, with the space before it."""
        if not isinstance(block, Paragraph):
            return min(self._reached, block.top)
        return top_of(block) - max(_less_slack(top_of(block) - self._reached), 0)

    def _add_paragraph(self, paragraph: Paragraph, room: Extent) -> None:
        gap = top_of(paragraph) - self._reached
        self._reached = bottom_of(paragraph)
        if paragraph.is_continuation:
            return
        if paragraph.rule_below:
            self._reached = max(self._reached, paragraph.rule_below.bottom)
        if 0 <= gap < _WIDEST_PARAGRAPH_GAP * paragraph.size and paragraph.role == "body":
            self._usual_gap = gap
        self._close_table()
        placement = ParagraphPlacement(room, _less_slack(gap), self._needs_new_page, self._opening)
        self._write(self._paragraphs.xml(paragraph, placement, self._links))
        self._needs_new_page, self._opening = False, ""

    def _add_table(self, table: Table, room: Extent) -> None:
        if len(table.xs) > MOST_COLUMNS + 1:
            for paragraph in (it for cell in table.cells for it in cell.paragraphs):
                self._add_paragraph(paragraph, room)
            return
        goes_on = table.is_continuation and self._is_in_table
        if not goes_on:
            gap = table.top - self._reached
            if gap > 1 or self._is_in_table or self._needs_new_page or self._opening:
                self._add_spacer(gap)
            self._write(table_opening(table.xs, room))
        first_row = table.repeated_rows if goes_on else 0
        self._write(table_rows(table, first_row, self._paragraphs, self._links))
        self._reached, self._is_in_table, self._needs_new_page = table.bottom, True, False

    async def _add_figure(self, page: PageLayout, figure: Figure, room: Extent) -> None:
        paper = page.frame.page
        if figure.bottom > paper.bottom - 2 and figure.height < _TALLEST_BAND * paper.height:
            # A band along the foot of the paper lies outside any margin.
            self._opening += await self._figures.on_page(page, figure)
            return
        # One that ended at the foot of its page would otherwise be pushed to the next.
        height = min(
            room.height - 4,
            max(room.bottom - figure.top - _SLACK, _LEAST_SHRINK_AT_FOOT * figure.height),
        )
        shrink = max(min(1, room.width / figure.width, height / figure.height), _LEAST_SHRINK)
        drawing = await self._figures.inline(page, figure, shrink)
        before = min(figure.top - self._reached - 1, room.height - figure.height * shrink - 4)
        indent = min(figure.left - room.left, room.width - figure.width * shrink)
        self._close_table()
        page_break = "<w:pageBreakBefore/>" if self._needs_new_page else ""
        self._write(
            f"<w:p><w:pPr>{page_break}"
            f'<w:spacing w:before="{twips(max(before, 0))}"/><w:ind '
            f'w:left="{twips(max(indent, 0))}"/>'
            f'<w:rPr><w:sz w:val="2"/></w:rPr></w:pPr>{self._opening}{drawing}</w:p>'
        )
        self._reached, self._needs_new_page, self._opening = figure.bottom, False, ""

    def _add_spacer(self, height: float) -> None:
        self._close_table()
        self._write(spacer(height, runs=self._opening, on_new_page=self._needs_new_page))
        self._needs_new_page, self._opening = False, ""

    def _close_table(self) -> None:
        if self._is_in_table:
            self._write("</w:tbl>")
        self._is_in_table = False


def _less_slack(gap: float) -> float:
    return gap - _SLACK if gap > _WIDE_GAP else gap


def _flowing_columns(zone: Zone, room: Extent) -> list[Extent]:
    return columns_of(zone, room) if len(zone) > 1 and flows_in_columns(zone, room) else [room]


def _is_continuation(block: Block) -> bool:
    return isinstance(block, Paragraph | Table) and block.is_continuation


def _text_beside(figure: Figure, column: Column) -> Paragraph | None:
    paragraphs = (
        it
        for it in column.blocks
        if isinstance(it, Paragraph) and not it.is_continuation and it.role != "formula"
    )
    return next((it for it in paragraphs if it.shared_height(figure) > it.size / 2), None)


def _tallest_in_row(figure: Figure, figures: list[Figure]) -> Figure:
    """Pictures side by side share the paragraph of the tallest, or they would stand in steps."""
    row = [it for it in figures if it is figure or it.shared_height(figure) > figure.height / 2]
    tallest = max(row, key=lambda it: it.height)
    return figure if tallest is figure else _tallest_in_row(tallest, figures)
