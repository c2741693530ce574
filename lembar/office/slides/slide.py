"""One page as a slide, which needs nothing of the others and can be made in any worker."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.artwork.drawingml import solid_fill
from lembar.office.artwork.drawings import Drawing, Fill, Picture, Shape
from lembar.office.artwork.drawn_bullets import make_items_of_drawn_bullets
from lembar.office.artwork.replaced import underlines
from lembar.office.losses import is_illegible
from lembar.office.package import texts_in_markup
from lembar.office.slides.master import EMPTY_GROUP, NAMESPACES, Layout
from lembar.office.slides.runs import RunMaker
from lembar.office.slides.shape_tree import PLACEHOLDERS, Fit, ShapeTree, Target
from lembar.office.slides.tables import TableWriter, loose_paragraphs, parts_of, uncover
from lembar.office.slides.text_body import BOUNDLESS, TextWriter
from lembar.office.slides.text_boxes import (
    TextBox,
    boxes_of,
    labels_of,
    mark_centred,
    title_among,
)
from lembar.pdf.document.geometry import Box, Matrix, PageView, intersection
from lembar.pdf.reading.accounting import missing_lines, paragraphs_in
from lembar.pdf.reading.annotations import Link
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.illustrations import as_figure
from lembar.pdf.reading.words import Line

_MOST_TILT = 20
"""In degrees. A scan that is tilted by less is levelled."""
_SHRINKING_SLACK = 0.4
"""In ems. A box whose text shrinks to fit has this under its last line."""
_PLACEHOLDER_SPARE = 0.15
"""A share of its width. A placeholder wraps whatever it is told, so single lines get room."""
_SAME_PLACE = 2.0
"""In points."""
_CLEAR = Fill((1, 1, 1), 0)
"""A shape without a fill could not be clicked."""


class Slide(NamedTuple):
    xml: str
    layout: Layout
    targets: list[Target]
    """Those of `rId1`, `rId2` and so on."""


class SlideWriter:
    def __init__(self, page: PageLayout, maker: RunMaker, size: Box, links: Iterable[Link]) -> None:
        """The links are in the page's own frame."""
        is_levelled = (
            page.is_recognised and abs((page.frame.degrees + 180) % 360 - 180) < _MOST_TILT
        )
        self._page, self._links, view = page, list(links), page.view
        self._frame = page.frame if is_levelled or page.scan else ReadingFrame.turned(0, view)
        view = PageView(page.scan.artwork) if page.scan else view
        paper, (x, y) = self._frame.page, view.box.centre
        centred = Matrix.translation(x - paper.centre_x, y - paper.centre_y)
        placing = centred @ Matrix.between(view.box, size.fit(view.width, view.height))
        self._tree = ShapeTree(self._frame, placing)
        self._text = TextWriter(maker, page.vocabulary, placing.a, self._tree.word_link)
        self._table_writer = TableWriter(page, self._text, placing)
        self.has_restored_text = self.has_pictured_text = False

    async def slide(self, collector: ArtworkCollector) -> Slide:
        page, frame = self._page, self._frame
        if is_illegible("".join([line.text for line in page.lines()])):
            self.has_pictured_text = True
            whole = await collector.snapshot(page, frame.page, with_text=True, frame=frame)
            return self._finished("", self._drawing(whole) + self._hot_spots())
        bullets = make_items_of_drawn_bullets(page)
        self._link_words()
        tables, snapshots = self._tables(), await self._snapshots(collector)
        due = [*paragraphs_in(page.in_order()), *map(Paragraph.of_line, page.line_numbers)]
        parts = [it for some in tables.values() for it in some]
        replaced = [
            *parts,
            *bullets,
            *snapshots,
            *underlines(page, (it for own in due for it in own.lines)),
        ]
        drawings = await collector.drawings(page, replaced, frame)
        _describe(drawings, page)
        background = _take_background(drawings, frame.page)
        shapes = "".join(
            [
                *(self._drawing(it) for it in drawings if not it.is_over_text),
                *(
                    self._drawing(it, "Formula")
                    for own, it in snapshots.items()
                    if own.role == "formula"
                ),
                *self._texts(tables, snapshots),
                *(self._drawing(it) for own, it in snapshots.items() if own.role != "formula"),
                *(self._drawing(it) for it in drawings if it.is_over_text),
                self._hot_spots(),
            ]
        )
        missing = missing_lines(
            (it for own in due for it in labels_of(own)), texts_in_markup(shapes)
        )
        shapes += "".join(map(self._as_it_is, missing))
        self.has_restored_text = bool(missing)
        return self._finished(background, shapes)

    def _finished(self, background: str, shapes: str) -> Slide:
        xml = (
            f"<p:sld {NAMESPACES}><p:cSld>{background}<p:spTree>{EMPTY_GROUP}{shapes}</p:spTree>"
            "</p:cSld><p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sld>"
        )
        return Slide(xml, self._tree.layout, list(self._tree.targets))

    def _tables(self) -> dict[Table, list[Table]]:
        """PowerPoint cannot turn a table."""
        tables = self._page.tables() if self._page.frame.degrees == self._frame.degrees else []
        for table in tables:
            uncover(table, self._page)
        return {it: parts for it in tables if (parts := parts_of(it))}

    async def _snapshots(self, collector: ArtworkCollector) -> dict[Paragraph, Picture]:
        """Of the formulas, and of the paragraphs that cannot be read."""
        page, pictures = self._page, dict[Paragraph, Picture]()
        for paragraph in paragraphs_in(it for it in self._blocks() if not isinstance(it, Figure)):
            box: Extent | None = as_figure(paragraph, page)
            if not (box or paragraph.is_turned) and is_illegible(paragraph.text):
                box, self.has_pictured_text = paragraph, True
            if box and (edges := intersection(self._in_frame(box).edges, self._frame.page.edges)):
                picture = await collector.snapshot(
                    page, Extent(*edges), with_text=True, frame=self._frame
                )
                picture.description, pictures[paragraph] = paragraph.text, picture
        return pictures

    def _blocks(self) -> list[Block]:
        page = self._page
        return [*page.header, *page.blocks, *page.footnotes, *page.footer]

    def _texts(
        self, tables: dict[Table, list[Table]], pictured: Collection[Paragraph]
    ) -> list[str]:
        """In the order of reading, from the title on. A watermark lies under all of them."""
        page, frame = self._page, self._page.frame
        blocks = [it for it in self._blocks() if it not in pictured]
        mark_centred([it for it in blocks if isinstance(it, Paragraph)], frame.page)
        free = paragraphs_in(it for it in blocks if not isinstance(it, Table))
        title = title_among(
            [it for it in free if it.lines[0] not in page.turned], frame.page.height
        )
        elsewhere = {it.lines[0] for it in (*pictured, title) if it}.union(page.turned)
        items = list(self._items(blocks, tables, elsewhere))
        lists = [it for it in items if isinstance(it, TextBox) and it.item_count > 1]
        content = max(lists, key=lambda it: it.item_count, default=None)
        asides = (box for it in page.asides for box in boxes_of(it.paragraphs, it.frame))
        return [
            *map(self._box, asides),
            self._box(TextBox([title], frame), "Title") if title else "",
            *(
                self._box(it, "Content" if it is content else "Text")
                if isinstance(it, TextBox)
                else self._tree.table(self._table_writer.graphic(it))
                for it in items
            ),
        ]

    def _items(
        self, blocks: list[Block], tables: dict[Table, list[Table]], elsewhere: set[Line]
    ) -> Iterator[TextBox | Table]:
        page, frame = self._page, self._page.frame
        for is_prose, run in groupby(blocks, lambda it: isinstance(it, Paragraph)):
            paragraphs: list[Paragraph] = []
            for block in run:
                if isinstance(block, Table) and block in tables:
                    yield from tables[block]
                    paragraphs += loose_paragraphs(block)
                else:
                    paragraphs += paragraphs_in([block])
            level = [it for it in paragraphs if it.lines[0] not in elsewhere]
            yield from (
                boxes_of(level, frame)
                if is_prose
                else (box for it in level for box in boxes_of([it], frame))
            )
        yield from (TextBox([Paragraph.of_line(it)], frame) for it in page.line_numbers)
        yield from (TextBox([Paragraph.of_line(it)], own) for it, own in page.turned.items())

    def _box(self, box: TextBox, name: str = "Text") -> str:
        wraps = box.wraps or name in PLACEHOLDERS
        left, right = box.sides() if wraps == box.wraps else box.widened(_PLACEHOLDER_SPARE)
        body = self._text.body(
            box.paragraphs, Extent(left, -BOUNDLESS, right, BOUNDLESS), wraps=wraps
        )
        fit: Fit = "none" if not wraps else "wrap" if body.is_measured else "shrink"
        foot = _SHRINKING_SLACK * box.paragraphs[-1].size if fit == "shrink" else 0
        room = Extent(left, body.top, right, body.bottom + foot)
        is_vertical = box.frame is self._page.frame and self._page.is_vertical
        return self._tree.text_box(name, body.xml, room, box.frame, fit, is_vertical=is_vertical)

    def _as_it_is(self, line: Line) -> str:
        page = self._page
        asides = (it.frame for it in page.asides if any(line in at.lines for at in it.paragraphs))
        frame = page.turned.get(line) or next(asides, page.frame)
        return self._tree.text_box("Text", self._text.plain(line), line, frame, "none")

    def _in_frame(self, box: Extent) -> Extent:
        matrix = self._page.frame.to_viewport @ self._frame.from_viewport
        return Extent(*matrix.rectangle(box.edges))

    def _link_words(self) -> None:
        """The links that lie on no word are left for the drawings."""
        lines = ExtentIndex([it for it in self._page.lines() if it not in self._page.turned])
        for link in list(self._links):
            words = [it for line in lines.near(link) for it in line.words if link.holds(it)]
            for word in words:
                word.link = link.address
            if words:
                self._links.remove(link)

    def _drawing(self, drawing: Drawing, name: str = "") -> str:
        for link in self._links:
            box = self._in_frame(link)
            if box.encloses(drawing, _SAME_PLACE) and drawing.encloses(box, _SAME_PLACE):
                self._links.remove(link)
                return self._tree.drawing(drawing, name, link.address)
        return self._tree.drawing(drawing, name)

    def _hot_spots(self) -> str:
        """For the links that lie on neither a word nor a drawing."""
        return "".join(
            self._tree.drawing(Shape(*self._in_frame(it).edges, "rect", _CLEAR), "Link", it.address)
            for it in self._links
        )


def _describe(drawings: list[Drawing], page: PageLayout) -> None:
    """A figure's caption goes to its largest part."""
    for at, block in enumerate(page.blocks):
        own = [it for it in drawings if it.figure == at]
        if isinstance(block, Figure) and own and not any(it.description for it in own):
            max(own, key=lambda it: it.area).description = block.description


def _take_background(drawings: list[Drawing], paper: Extent) -> str:
    """The plain fills of the whole page."""
    xml = ""
    while drawings and isinstance(first := drawings[0], Shape) and first.encloses(paper, 1):
        if first.geometry != "rect" or first.outline or not first.fill or first.fill.opacity < 1:
            break
        xml = f"<p:bg><p:bgPr>{solid_fill(first.fill.colour)}<a:effectLst/></p:bgPr></p:bg>"
        del drawings[0]
    return xml
