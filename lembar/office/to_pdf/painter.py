"""Has the browser draw a page, and replays what it recorded onto a PDF canvas."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby

import msgspec

from lembar.base.errors import DamagedFile, TooLarge
from lembar.base.services import call_service
from lembar.office.page_writer import OutlineHeading, PagePosition, PageWriter
from lembar.office.to_pdf.recording import (
    CellBlock,
    RecordedLink,
    RecordedPicture,
    RecordedShape,
    RecordedText,
    Recording,
)
from lembar.office.to_pdf.service import LayoutService
from lembar.office.to_pdf.shapes import clip, draw_shape
from lembar.office.to_pdf.text_painter import TextPainter
from lembar.pdf.document.geometry import Box, Matrix, union
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.images import EmbeddedImage, embed_image

_UNIT_SQUARE = Box(0, 0, 1, 1)
_LINK_GAP = 6
"""In points: words this close, that lead to the same place, are one link."""


class RecordingPainter:
    def __init__(self, writer: PageWriter, text_painter: TextPainter) -> None:
        self.writer = writer
        self.text_painter = text_painter
        self.substituted_fonts: set[str] = set()
        self.pictures_not_drawn = 0
        self.links_to_cells: list[tuple[int, Box, str]] = []
        """Each with the page that it is on. Their targets may be still to print."""
        self._pictures: list[EmbeddedImage | None] = []
        self._embedded: dict[bytes, EmbeddedImage | None] = {}

    async def record(self, page: int, cells: CellBlock | None = None) -> Recording:
        drawn = await call_service(LayoutService.draw, page=page, cells=cells)
        for file in drawn["pictures"]:
            digest = hashlib.sha256(file).digest()
            if digest not in self._embedded:
                self._embedded[digest] = await self._embed(file)
            self._pictures.append(self._embedded[digest])
        recording = msgspec.json.decode(drawn["recording"], type=Recording)
        self.substituted_fonts.update(recording.substituted_fonts)
        self.pictures_not_drawn += recording.pictures_not_drawn
        return recording

    def replay(self, canvas: Canvas, recording: Recording, box: Box) -> None:
        """Into a box on the writer's last page."""
        with canvas.saved(Matrix.between(Box.from_edges(recording.area), box)):
            for (clips, opacity), marks in groupby(
                recording.marks, lambda it: (it.clips, it.opacity)
            ):
                with canvas.saved():
                    for number in clips:
                        clip(canvas, recording.clips[number])
                    canvas.set_opacity(round(opacity, 3))
                    self._draw(canvas, marks)
        onto = Matrix.between(Box(0, 0, recording.width, recording.height), box)
        page = len(self.writer.pages) - 1
        for link in _joined(recording.links):
            target = PagePosition(link.target) if isinstance(link.target, int) else link.target
            area = onto.box(Box.from_edges(link.edges))
            if isinstance(target, str) and target.startswith("#"):
                self.links_to_cells.append((page, area, target[1:]))
            else:
                self.writer.add_link(self.writer.pages[page], area, target)
        self.writer.headings += [
            OutlineHeading(it.title, it.level, PagePosition(page, it.top))
            for it in recording.headings
        ]

    def _draw(
        self, canvas: Canvas, marks: Iterable[RecordedShape | RecordedText | RecordedPicture]
    ) -> None:
        words: list[RecordedText] = []
        for mark in marks:
            if isinstance(mark, RecordedText):
                words.append(mark)
                continue
            self.text_painter.draw(canvas, words)
            words.clear()
            if isinstance(mark, RecordedShape):
                draw_shape(canvas, mark, self.writer.document)
            elif picture := self._pictures[mark.picture]:
                canvas.place(picture.reference, picture.onto(_UNIT_SQUARE) @ Matrix(*mark.matrix))
        self.text_painter.draw(canvas, words)

    async def _embed(self, file: bytes) -> EmbeddedImage | None:
        try:
            return (await embed_image(self.writer.document, file))[0]
        except (DamagedFile, TooLarge):
            self.pictures_not_drawn += 1
            return None


def _joined(links: list[RecordedLink]) -> Iterator[RecordedLink]:
    if not links:
        return
    current = links[0]
    for link in links[1:]:
        is_beside = abs(link.edges[0] - current.edges[2]) < _LINK_GAP
        if link.target == current.target and link.edges[1] == current.edges[1] and is_beside:
            current = RecordedLink(union([current.edges, link.edges]), link.target)
        else:
            yield current
            current = link
    yield current
