"""Figures, backdrops and turned text, as drawings. A figure's labels stay text."""

from itertools import count

from lembar.office.package import Relationships
from lembar.office.pictures import PictureRenderer
from lembar.office.word import drawings
from lembar.office.word.artwork import LooseArtwork, ground_light_words, loose_artwork, uncover
from lembar.office.word.paragraphs import ParagraphPlacement, ParagraphWriter, bottom_of, top_of
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.reading.blocks import Figure, PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.illustrations import alternative_text, as_figure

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
        self.repeated_asides: list[Paragraph] = []
        """Those of the latest page that are not written again."""
        self.drawn: list[int] = []
        self.without_artwork: list[int] = []
        self.without_asides: list[int] = []
        """The pages on which a drawing became a picture, and those that lost something."""

    async def inline(self, page: PageLayout, figure: Figure, shrink: float) -> str:
        box = Extent(0, 0, figure.width * shrink, figure.height * shrink)
        graphic, description = await self._graphic(page, figure, box)
        return drawings.inline(next(self._numbers), graphic, box, description)

    async def beside_text(self, page: PageLayout, figure: Figure, x: float, y: float) -> str:
        box = Extent(x, y, x + figure.width, y + figure.height)
        graphic, description = await self._graphic(page, figure, box)
        return drawings.floating(next(self._numbers), graphic, box, "beside_paragraph", description)

    async def on_page(self, page: PageLayout, figure: Figure) -> str:
        graphic, description = await self._graphic(page, figure, figure)
        return drawings.floating(next(self._numbers), graphic, figure, "page", description)

    async def behind_text(self, page: PageLayout, is_broken: bool) -> str:
        backdrop = ""
        if box := _backdrop_of(page):
            backdrop = await self.loose(page, LooseArtwork(*box.edges, None), None)
        return backdrop + self._turned_text(page, is_broken)

    def account_for_artwork(self, page: PageLayout) -> list[LooseArtwork]:
        """Gives light words their ground, and gives back what is still to be placed."""
        parts = [_backdrop_of(page), *(as_figure(it, page) for it in page.blocks)]
        pictured = [it for it in parts if it]
        ground_light_words(page, pictured)
        loose, is_all = ([], False) if page.is_recognised else loose_artwork(page, pictured)
        if backdrop := parts[0]:
            uncover(backdrop, page)
        if not is_all:
            self.without_artwork.append(page.index)
        return loose

    async def loose(
        self, page: PageLayout, artwork: LooseArtwork, corner: tuple[float, float] | None
    ) -> str:
        """It moves with the paragraph that has that top left corner, or else stays on the page."""
        if artwork.colour:
            graphic = drawings.rectangle(artwork, artwork.colour)
        else:
            graphic = drawings.picture(await self._add(page, artwork, with_text=False), artwork)
        x, y = corner or (0, 0)
        box = Extent(artwork.left - x, artwork.top - y, artwork.right - x, artwork.bottom - y)
        anchor: drawings.Anchor = "behind_paragraph" if corner else "page"
        return drawings.floating(next(self._numbers), graphic, box, anchor)

    def _turned_text(self, page: PageLayout, is_broken: bool) -> str:
        """A watermark or a note up the margin stands once for pages that flow into each other."""
        boxes, self.repeated_asides = [], []
        known = set() if is_broken else self._asides
        self._asides = {it.text for aside in page.asides for it in aside.paragraphs}
        for aside in page.asides:
            for paragraph in aside.paragraphs:
                if paragraph.text in known:
                    self.without_asides.append(page.index)
                    self.repeated_asides.append(paragraph)
                    continue
                xml, box, degrees = self._label(paragraph, aside.frame, page.frame, Matrix())
                graphic = drawings.text_box(xml, Extent(0, 0, box.width, box.height), degrees)
                place = drawings.quarter_turned(box, degrees)
                boxes.append(drawings.floating(next(self._numbers), graphic, place, "page"))
        return "".join(boxes)

    async def _graphic(self, page: PageLayout, figure: Figure, box: Extent) -> tuple[str, str]:
        """With its alternative text."""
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
        graphic = drawings.picture(await self._add(page, figure, with_text=not labels), box, labels)
        return graphic, figure.description if labels else alternative_text(figure)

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


def _backdrop_of(page: PageLayout) -> Extent | None:
    """None where it would repeat a table, a figure or a scan's words."""
    if not page.backdrops or page.is_recognised:
        return None
    box, others = (
        around(page.backdrops),
        (it for it in page.blocks if not isinstance(it, Paragraph)),
    )
    return None if any(it.is_near(box, 0) for it in others) else box
