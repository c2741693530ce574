"""The report: a sheet for each pair of pages that differ, the old one on the left."""

import math
from collections.abc import Sequence

from lembar.base.host import Track
from lembar.base.measures import BLACK, PAPERS, Colour, oriented
from lembar.base.messages import Message, _
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.images import encode_image
from lembar.pdf.graphics.page_xobject import page_as_form
from lembar.pdf.graphics.rendering import render_to_size
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import Typesetter, lay_out
from lembar.pdf.graphics.text.fonts import printable
from lembar.pdf.operations.comparison.differences import ComparedPage, Difference
from lembar.pdf.operations.comparison.version import ComparedDocument
from lembar.pdf.syntax.objects import as_name, dicts_in

_SHEET = Box(0, 0, *oriented(PAPERS["a4"], landscape=True))
_MARGIN, _LINE = 24, 18
_REMOVED, _ADDED, _AREA = Colour("#ffb0b0"), Colour("#a0e8b0"), Colour("#1860d0")
_EDGE = Colour("#b0b0b0")
_PIXELS_PER_POINT = 2.5
_QUALITY = 75
_VERDICT_SIZE, _CAPTION_SIZE, _KEY_SIZE = 14, 10, 8
_LONGEST_NAME = 50


async def write_report(
    old: ComparedDocument, new: ComparedDocument, differences: Sequence[Difference], track: Track
) -> Document:
    document = Document.blank()
    with Typesetter(document) as typesetter:
        report = _Report(document, typesetter, old, new)
        for difference in track(differences):
            await report.add_sheet(difference)
        if not differences:
            report.add_verdict()
    return document


class _Report:
    def __init__(
        self,
        document: Document,
        typesetter: Typesetter,
        old: ComparedDocument,
        new: ComparedDocument,
    ) -> None:
        self._document, self._typesetter = document, typesetter
        self._old, self._new = old, new
        self._stamper = Stamper(document)

    def add_verdict(self) -> None:
        with self._stamper.on(self._new_sheet()) as canvas:
            verdict = _(
                "No differences were found between {old} and {new}.",
                old=_printable(self._old.name),
                new=_printable(self._new.name),
            )
            self._write(canvas, verdict, _SHEET.inset(2 * _MARGIN), _VERDICT_SIZE)

    async def add_sheet(self, difference: Difference) -> None:
        room = _SHEET.inset(_MARGIN)
        width = (room.width - _MARGIN) / 2
        left = Box(room.left, room.top, width, room.height - _LINE)
        right = Box(room.right - width, room.top, width, room.height - _LINE)
        with self._stamper.on(self._new_sheet()) as canvas:
            await self._draw_side(canvas, self._old, difference.old, difference.areas, left)
            await self._draw_side(canvas, self._new, difference.new, difference.areas, right)
            key = _("Red: words removed. Green: words added. Blue frames: other changes.")
            self._write(
                canvas, key, Box(room.left, room.bottom - _LINE / 2, room.width, _LINE), _KEY_SIZE
            )

    def _new_sheet(self) -> Page:
        page = self._document.new_page(_SHEET.width, _SHEET.height)
        self._document.set_pages([*self._document.pages, page])
        return self._document.pages[-1]

    async def _draw_side(
        self,
        canvas: Canvas,
        version: ComparedDocument,
        side: ComparedPage | None,
        areas: list[Box],
        room: Box,
    ) -> None:
        self._write(canvas, self._caption(version, side), room, _CAPTION_SIZE)
        if side is None:
            return
        frame = Box(room.left, room.top + _LINE, room.width, room.height - _LINE)
        frame = frame.fit(side.width, side.height)
        await self._draw_page(canvas, version, side.page, frame)
        onto_frame = Matrix.between(Box(0, 0, 1, 1), frame)
        with canvas.saved():
            canvas.stroke_with(_EDGE, 0.5)
            canvas.rectangle(frame, "S")
            canvas.stroke_with(_AREA, 1)
            for area in areas:
                canvas.rectangle(onto_frame.box(area).inset(-1), "S")
            canvas.set_opacity(1, "/Multiply")
            canvas.fill_with(_REMOVED if version is self._old else _ADDED)
            for box in side.boxes:
                canvas.rectangle(onto_frame.box(box), "f")

    def _caption(self, version: ComparedDocument, side: ComparedPage | None) -> Message:
        name, is_old = _printable(version.name), version is self._old
        if side is None:
            return _("This page was added.") if is_old else _("This page was removed.")
        if is_old:
            return _("Old: {name}, page {page}", name=name, page=side.page + 1)
        return _("New: {name}, page {page}", name=name, page=side.page + 1)

    async def _draw_page(
        self, canvas: Canvas, version: ComparedDocument, index: int, frame: Box
    ) -> None:
        """As text and lines, unless it has annotations or layers, which a form would not show."""
        page, view = version.document.pages[index], version.views[index]
        kinds = {
            as_name(annotation.get("/Subtype")) for annotation in dicts_in(page.get("/Annots"))
        }
        if kinds - {"/Link"} or "/OCProperties" in version.document.catalog:
            width, height = (math.ceil(n * _PIXELS_PER_POINT) for n in (frame.width, frame.height))
            picture = render_to_size(version.pdf, index, (width, height))
            image = self._document.add(await encode_image(picture, quality=_QUALITY))
            canvas.place(image, Matrix.onto(frame))
        else:
            form = page_as_form(self._document, page)
            canvas.place(form, view.to_viewport @ Matrix.between(view.box, frame))

    def _write(self, canvas: Canvas, words: Message, box: Box, size: float) -> None:
        canvas.fill_with(BLACK)
        self._typesetter.draw(canvas, lay_out(words.translated(), size, max_width=box.width), box)


def _printable(name: str) -> str:
    ellipsis = "…" if len(name) > _LONGEST_NAME else ""
    return printable(name[:_LONGEST_NAME]) + ellipsis
