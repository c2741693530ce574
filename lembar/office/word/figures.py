"""Figures, backdrops and turned text, as drawings. A figure's labels stay text."""

from itertools import count

from lembar.office.package import Relationships
from lembar.office.pictures import PictureRenderer
from lembar.office.word import drawings
from lembar.office.word.paragraphs import ParagraphPlacement, ParagraphWriter, bottom_of, top_of
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.blocks import Figure, PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame

_MOST_LABELS = 300
"""Word grows slow with more in one drawing, so a map keeps its names in its picture."""
_LEAST_LABELLED_SCALE = 0.9
"""Labels keep their size, so a figure that is shrunk further keeps them in its picture too."""


class FigureWriter:
    def __init__(
        self, pictures: PictureRenderer, paragraphs: ParagraphWriter, links: Relationships
    ) -> None:
        self._pictures, self._paragraphs, self._links = pictures, paragraphs, links
        self._numbers = count(1)
        self._asides: set[str] = set()
        self.drawn: list[int] = []
        self.without_artwork: list[int] = []
        self.without_asides: list[int] = []
        """The pages on which a drawing became a picture, and those that lost something."""

    async def inline(self, page: PageLayout, figure: Figure, shrink: float) -> str:
        box = Extent(0, 0, figure.width * shrink, figure.height * shrink)
        return drawings.inline(next(self._numbers), await self._graphic(page, figure, box), box)

    async def beside_text(self, page: PageLayout, figure: Figure, x: float, y: float) -> str:
        box = Extent(x, y, x + figure.width, y + figure.height)
        graphic = await self._graphic(page, figure, box)
        return drawings.floating(next(self._numbers), graphic, box, behind=False)

    async def on_page(self, page: PageLayout, figure: Figure) -> str:
        graphic = await self._graphic(page, figure, figure)
        return drawings.floating(next(self._numbers), graphic, figure, behind=True)

    async def behind_text(self, page: PageLayout, is_broken: bool) -> str:
        return await self._backdrop(page) + self._turned_text(page, is_broken)

    async def _backdrop(self, page: PageLayout) -> str:
        """Left out where it would repeat a table, a figure or a scan's words."""
        box = around(page.backdrops) if page.backdrops else None
        others = (it for it in page.blocks if not isinstance(it, Paragraph))
        if page.is_recognised or (box and any(it.is_near(box, 0) for it in others)):
            self.without_artwork.append(page.index)
        elif box:
            graphic = drawings.picture(await self._add(page, box, with_text=False), box)
            return drawings.floating(next(self._numbers), graphic, box, behind=True)
        return ""

    def _turned_text(self, page: PageLayout, is_broken: bool) -> str:
        """A watermark or a note up the margin stands once for pages that flow into each other."""
        boxes = []
        known = set() if is_broken else self._asides
        self._asides = {it.text for aside in page.asides for it in aside.paragraphs}
        for aside in page.asides:
            for paragraph in aside.paragraphs:
                if paragraph.text in known:
                    self.without_asides.append(page.index)
                    continue
                xml, box, degrees = self._label(paragraph, aside.frame, page.frame, Matrix())
                graphic = drawings.text_box(xml, Extent(0, 0, box.width, box.height), degrees)
                place = drawings.quarter_turned(box, degrees)
                boxes.append(drawings.floating(next(self._numbers), graphic, place, behind=True))
        return "".join(boxes)

    async def _graphic(self, page: PageLayout, figure: Figure, box: Extent) -> str:
        scale = box.width / figure.width
        is_labelled = (
            len(figure.lines) <= _MOST_LABELS
            and scale > _LEAST_LABELLED_SCALE
            and not page.is_recognised
        )
        to_box = Matrix.translation(-figure.left, -figure.top) @ Matrix.scaling(scale)
        labels = "".join(
            drawings.text_box(
                *self._label(
                    Paragraph.of_line(line), page.turned.get(line, page.frame), page.frame, to_box
                ),
                next(self._numbers),
            )
            for line in (figure.lines if is_labelled else [])
        )
        if figure.is_drawn or (figure.lines and not is_labelled):
            self.drawn.append(page.index)
        return drawings.picture(await self._add(page, figure, with_text=not labels), box, labels)

    def _label(
        self, paragraph: Paragraph, own: ReadingFrame, main: ReadingFrame, then: Matrix
    ) -> tuple[str, Extent, float]:
        room = Extent(
            paragraph.left,
            top_of(paragraph),
            paragraph.right + paragraph.size,
            bottom_of(paragraph) + 1,
        )
        x, y = (own.to_viewport @ main.from_viewport @ then).point(room.centre_x, room.centre_y)
        box = Extent(
            x - room.width / 2, y - room.height / 2, x + room.width / 2, y + room.height / 2
        )
        return (
            self._paragraphs.xml(paragraph, ParagraphPlacement(room), self._links),
            box,
            (own.degrees - main.degrees) % 360,
        )

    async def _add(self, page: PageLayout, part: Extent, *, with_text: bool) -> str:
        address = await self._pictures.add(page, part, with_text=with_text, turn=page.frame.degrees)
        return self._links.add("image", address)
